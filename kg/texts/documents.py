"""An analysis as the rows that store it. This runs in the workers, so that the one writer has little to do."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import TYPE_CHECKING, Any, NamedTuple

from kg.focus.stored import WordGraphRows, word_graph_rows
from kg.knowledge.lexicon import Lexicon
from kg.reports.digest import digest
from kg.text.results import Negation
from kg.texts.identity import LONGEST_NAME
from kg.texts.staleness import words_of

if TYPE_CHECKING:
    from kg.text.analyzer import Analyzer, Reading

MENTIONS_KEPT = 16


class Job(NamedTuple):
    """A text to analyse and store."""

    key: str
    text: str
    properties: dict[str, Any]  # those that analysis does not give
    source: str | None = None  # the element id of the user's node


class Batch(NamedTuple):
    jobs: list[Job]
    link_budget: int  # for word graphs


@dataclass
class Document:
    """Links start with the number of their sentence."""

    key: str
    properties: dict[str, Any]
    sentences: list[tuple[int, int, str, float, str]]  # start, end, text, polarity, label
    mentions: list[tuple[int, str, int, int, float]]  # sentence, concept, start, end, contribution
    aspects: list[tuple[int, str, int, int, float, str]]  # sentence, name, start, end, polarity, label
    negations: list[tuple[int, dict[str, Any]]]
    source: str | None
    word_graph: WordGraphRows | None = None


def analyse_batch(analyzer: "Analyzer", batch: Batch) -> list[Document]:
    documents, budget = [], batch.link_budget
    for job, reading in zip(batch.jobs, analyzer.read([job.text for job in batch.jobs]), strict=True):
        document = _document(job, reading, analyzer.lexicon)
        if budget > 0:
            document.word_graph = word_graph_rows(reading, analyzer.focus_finder)
            document.properties["wordless"] = None if document.word_graph.lemmas else True
            budget -= document.word_graph.links
        documents.append(document)
    return documents


def _document(job: Job, reading: "Reading", lexicon: Lexicon) -> Document:
    analysis = reading.analysis
    starts = [sentence.span.start for sentence in analysis.sentences]
    known = (item for item in analysis.evidence if lexicon.entries(item.concept))
    properties = job.properties | digest(reading, lexicon)
    properties |= {"label": analysis.label, "score": analysis.score, "polarity": analysis.polarity}
    properties |= {"words": words_of(reading), "wordless": None}
    return Document(
        job.key,
        properties,
        [(s.span.start, s.span.end, s.span.text, s.polarity, s.label) for s in analysis.sentences],
        [
            (_sentence(starts, e.span.start), e.concept, e.span.start, e.span.end, e.contribution)
            for e in nlargest(MENTIONS_KEPT, known, key=lambda item: abs(item.contribution))
        ],
        [
            (_sentence(starts, a.span.start), a.name[:LONGEST_NAME], a.span.start, a.span.end, a.polarity, a.label)
            for a in analysis.aspects
        ],
        [
            (_sentence(starts, negation.cue.start), _negation(job.key, number, negation, reading))
            for number, negation in enumerate(analysis.negations)
        ],
        job.source,
    )


def _sentence(starts: Sequence[int], offset: int) -> int:
    return max(bisect_right(starts, offset) - 1, 0)


def _negation(document: str, number: int, negation: Negation, reading: "Reading") -> dict[str, Any]:
    event = reading.denials[number].event
    properties = {
        "kg_id": f"{document}:n{number}",
        "number": number,
        "cue": negation.cue.text,
        "start": negation.cue.start,
        "end": negation.cue.end,
        "scope": [offset for span in negation.scope for offset in (span.start, span.end)],
        "event": None if event is None else reading.parse.lemma[event],
        "candidates": [candidate.span.text for candidate in negation.candidates],
        "roles": [candidate.role for candidate in negation.candidates],
        "scores": [candidate.score for candidate in negation.candidates],
    }
    if focus := negation.focus:
        span = focus.span
        properties |= {"focus": span.text, "focus_start": span.start, "focus_end": span.end, "role": focus.role}
    return properties
