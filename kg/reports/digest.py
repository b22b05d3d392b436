"""The digest: all that a report counts in one document, as two properties of its node.

A report over 100,000 reviews would have to walk some five million links. It reads one string a document in their place.
`digest` has a line for each item: a letter for its kind, then its name. `digest_spans` has four offsets for each line
(the sentence's start and end, then the item's), and is read only for the documents that are quoted.
"""

import tomllib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from kg.home import DATA
from kg.knowledge.lexicon import Lexicon
from kg.text.parse import Parse
from kg.text.results import Analysis, Span

if TYPE_CHECKING:
    from kg.text.analyzer import Reading


class Kind(StrEnum):
    VERDICT = "v"  # the sentence that best stands for the document's label; it has no name
    COMPLAINT = "c"
    PRAISE = "p"
    DENIAL = "d"  # named by its focus, a tab, and what is denied
    PRIMITIVE = "m"
    UNKNOWN = "u"  # a word that the lexicon lacks, then a tab and its lemma if that differs


Item = tuple[Kind, str, Span]
_OPINIONS = {"negative": Kind.COMPLAINT, "positive": Kind.PRAISE}
_PARTS_OF_SPEECH = frozenset({"NOUN", "VERB", "ADJ", "ADV", "INTJ"})
_SHORTEST_WORD = 3
_WORDS = tomllib.loads((DATA / "reports.toml").read_text("utf-8"))
_COMPLEMENTS = frozenset({"acomp", "attr", "dobj", "oprd"})


def digest(reading: "Reading", lexicon: Lexicon) -> dict[str, Any]:
    """The properties `digest` and `digest_spans`."""
    analysis = reading.analysis
    starts = [sentence.span.start for sentence in analysis.sentences]
    lines: list[str] = []
    spans: list[int] = []
    for kind, name, span in _items(reading, lexicon) if starts else ():
        sentence = analysis.sentences[max(bisect_right(starts, span.start) - 1, 0)]
        lines.append(kind.value + name.replace("\n", " "))
        spans += (sentence.span.start, sentence.span.end, span.start, span.end)
    return {"digest": "\n".join(lines), "digest_spans": spans}


def _items(reading: "Reading", lexicon: Lexicon) -> Iterator[Item]:
    analysis = reading.analysis
    yield Kind.VERDICT, "", _verdict(analysis)
    if analysis.label == "unscored":
        return
    for aspect in analysis.aspects:
        if aspect.label in _OPINIONS:
            yield _OPINIONS[aspect.label], aspect.name, aspect.span
    for evidence in analysis.evidence:
        if evidence.primitive and evidence.contribution * evidence.polarity > 0:  # "not happy" shows no joy
            yield Kind.PRIMITIVE, evidence.primitive, evidence.span
    yield from _denials(reading)
    yield from _unknown_words(reading.parse, lexicon)


def _verdict(analysis: Analysis) -> Span:
    sign = -1 if analysis.polarity < 0 else 1
    span = max(analysis.sentences, key=lambda sentence: sign * sentence.polarity).span
    return Span(span.start, span.start, "")


def _denials(reading: "Reading") -> Iterator[Item]:
    parse = reading.parse
    terms = sorted((evidence.span.start, evidence.contribution) for evidence in reading.analysis.evidence)
    for denial, negation in zip(reading.denials, reading.analysis.negations, strict=True):
        if negation.focus is None or denial.affix:
            continue
        reach = (negation.cue, *negation.scope)
        first, last = min(span.start for span in reach), max(span.end for span in reach)
        if sum(term for _, term in terms[bisect_left(terms, (first,)) : bisect_left(terms, (last,))]) >= 0:
            continue  # "no problems at all" faults nothing
        span = negation.focus.span
        tokens = range(bisect_left(parse.start, span.start), bisect_left(parse.start, span.end))
        head = next((token for token in tokens if parse.head[token] not in tokens or parse.head[token] == token), None)
        if head is None:
            continue
        if parse.pos[head] in ("PRON", "DET") and denial.event is not None:  # "it" would group unrelated faults
            head = denial.event
        denied = "" if denial.event in (None, head) else parse.lemma[denial.event]
        if parse.lemma[head] not in _WORDS["hedges"] and denied not in _WORDS["hedges"]:
            yield Kind.DENIAL, f"{_phrase(parse, head)}\t{'' if denied == 'be' else denied}", span


def _phrase(parse: Parse, head: int, depth: int = 2) -> str:
    """A phrase cut down to what its variants share: "on my old tablets" gives "on tablet"."""
    words = [parse.lemma[child] for child in parse.children[head] if parse.dep[child] == "compound"]
    words.append(parse.lemma[head])
    objects = _COMPLEMENTS if parse.lemma[head] in _WORDS["light_verbs"] else {"pobj"}
    for child in parse.children[head]:
        if parse.dep[child] == "prt":
            words.append(parse.lemma[child])
        elif parse.dep[child] in objects and depth:
            words.append(_phrase(parse, child, depth - 1))
    return " ".join(words)


def _unknown_words(parse: Parse, lexicon: Lexicon) -> Iterator[Item]:
    for token, (word, lemma, pos) in enumerate(zip(parse.word, parse.lemma, parse.pos, strict=True)):
        if (
            pos in _PARTS_OF_SPEECH
            and not lexicon.entries(lemma)
            and len(word) >= _SHORTEST_WORD
            and word.isalpha()
            and not lexicon.entries(word)
            and word not in _WORDS["function_words"]
        ):
            yield Kind.UNKNOWN, word if word == lemma else f"{word}\t{lemma}", parse.span(token, token)
