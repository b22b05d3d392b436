"""Labelled negations as choices to rank: among the gold roles, or among those found in raw text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from kg.focus.candidates import Choice, find_candidates
from kg.focus.finder import FocusFinder, ranking
from kg.text.negation import find_denials
from kg.text.parse import Parse
from kg.text.parser import parse, parse_tokens
from loaders.focus_corpus import LabelledNegation

_JOINS_LEFT = re.compile(r"[.,;:!?)%]+|n['’]?t|['’](s|m|d|re|ve|ll)", re.IGNORECASE)
Offsets = tuple[int, int]


@dataclass(frozen=True)
class Trials:
    parses: list[Parse]
    choices: list[Choice]  # one for each labelled negation; without candidates where its cue was not found
    right: list[list[bool]]  # which of its candidates count as the focus

    def hits(self, scores: Sequence[Sequence[float]]) -> list[float]:
        """1 for each negation whose best candidate is right, else 0."""
        return [float(bool(own) and right[ranking(own)[0]]) for own, right in zip(scores, self.right, strict=True)]


def with_gold_roles(negations: Sequence[LabelledNegation]) -> Trials:
    documents = _documents(negations)
    numbers = {name: number for number, name in enumerate(documents)}
    return Trials(
        [parse_tokens(sentences) for sentences in documents.values()],
        [Choice(numbers[gold.document], gold.verb, gold.candidates) for gold in negations],
        [[at == gold.focus for at in range(len(gold.candidates))] for gold in negations],
    )


def from_raw_text(negations: Sequence[LabelledNegation], finder: FocusFinder) -> Trials:
    """Tokens, sentences, cues and roles are found. A span is right if it shares over half of its union with gold."""
    written = {name: _write_out(sentences) for name, sentences in _documents(negations).items()}
    numbers = {name: number for number, name in enumerate(written)}
    parses = parse([text for text, _ in written.values()], finder.home)
    denials = [find_denials(read) for read in parses]
    found = iter(find_candidates(parses, denials, finder.labeller, finder.lexicon))
    by_cue: dict[tuple[int, int], Choice] = {}
    for text, (read, own) in enumerate(zip(parses, denials, strict=True)):
        for denial, choice in zip(own, found, strict=False):
            by_cue |= {(text, read.end[token]): choice for token in denial.cue}
    choices, right = [], []
    for gold in negations:
        text, offsets = numbers[gold.document], written[gold.document][1]
        choice = by_cue.get((text, offsets[gold.cue][1]), Choice(text, None, []))
        spans = [(parses[text].start[start], parses[text].end[stop - 1]) for _, start, stop in choice.candidates]
        wanted = [] if gold.focus is None else [gold.candidates[gold.focus]]
        choices.append(choice)
        right.append([any(_overlaps(s, (offsets[w.start][0], offsets[w.stop - 1][1])) for w in wanted) for s in spans])
    return Trials(parses, choices, right)


def _documents(negations: Sequence[LabelledNegation]) -> dict[str, list[list[str]]]:
    return {negation.document: negation.sentences for negation in negations}


def _write_out(sentences: list[list[str]]) -> tuple[str, list[Offsets]]:
    """Tokens as a person would type them, with their offsets. A sentence without a final mark ends its line."""
    text, offsets = "", []
    for sentence in sentences:
        for place, word in enumerate(sentence):
            if text and not place:
                text += " " if text[-1] in ".!?" else "\n"
            elif place and not _JOINS_LEFT.fullmatch(word) and text[-1] not in "($":
                text += " "
            offsets.append((len(text), len(text) + len(word)))
            text += word
    return text, offsets


def _overlaps(one: Offsets, other: Offsets) -> bool:
    shared = min(one[1], other[1]) - max(one[0], other[0])
    return 2 * shared > max(one[1], other[1]) - min(one[0], other[0])
