"""Counting within a selection. Every count is made here, so each carries its quotations and its command."""

import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kg.reports.corpus import LABELS, Corpus, Mask, Mentions
from kg.reports.periods import Period
from kg.reports.quotes import Quoter
from kg.reports.results import Group, Tally
from kg.reports.selection import Condition, Selection

_CANDIDATES = 2  # sentences read for each one quoted
_PREDICATES = 3
_LEANING = {"complaint": -1, "denial": -1, "praise": 1}


@dataclass(frozen=True)
class Slice:
    """The documents of a corpus that a selection keeps."""

    corpus: Corpus
    selection: Selection
    quoter: Quoter

    @cached_property
    def mask(self) -> Mask:
        return self.selection.holds(self.corpus)

    @cached_property
    def scored(self) -> int:
        return int((self.mask & self.corpus.scored).sum())

    def during(self, period: Period) -> "Slice":
        return replace(self, selection=self.selection.during(period))

    def meeting(self, conditions: Sequence[Condition]) -> "Slice":
        return replace(self, selection=self.selection.meeting(conditions))

    def mentions(self, topic: str) -> Mentions:
        return self.corpus.topics[topic].within(self.mask)

    def tally(self, topic: str, name: str) -> Tally:
        found = self.corpus.topics[topic].named(name).within(self.mask)
        firsts = np.flatnonzero(np.diff(found.document, prepend=-1))  # mentions stand in the order of their documents
        polarity = self.corpus.polarity[found.document[firsts]]
        mean = float(polarity.mean()) if len(firsts) else 0.0
        # A mention in a document that leans its way is the least likely to have been misread.
        leaning = _LEANING.get(topic, 0 if name in ("neutral", "mixed") else np.sign(mean))
        best = firsts[np.argsort(-leaning * polarity, kind="stable")[: _CANDIDATES * self.quoter.each]]
        quotes = self.quoter.request([(self.corpus.keys[found.document[row]], int(found.line[row])) for row in best])
        share = len(firsts) / self.scored if self.scored and (topic, name) != ("label", "unscored") else None
        words = ["kg", "report", self.corpus.name, "--sentences", f"{topic}:{name}", *self.selection.options()]
        return Tally(name, len(found.name), len(firsts), share, round(mean, 4), shlex.join(words), quotes)

    def ranked(self, topic: str, top: int, least_documents: int = 1) -> list[Tally]:
        """The names with the most mentions."""
        found = self.mentions(topic)
        counts = found.counts()
        kept = np.flatnonzero((found.document_counts() if least_documents > 1 else counts) >= least_documents)
        order = sorted(kept, key=lambda code: (-counts[code], found.names[code]))
        return [self.tally(topic, found.names[code]) for code in order[:top]]

    def denials(self, top: int) -> list[Tally]:
        """The commonest foci of negation, each with what is denied of it."""
        ranked = self.ranked("denial", top)
        predicates: dict[str, Counter[str]] = {tally.name: Counter() for tally in ranked}
        found = self.corpus.denied.within(self.mask)
        for name, count in sorted(zip(found.names, found.counts().tolist(), strict=True)):
            focus, _, predicate = name.partition("\t")
            if count and predicate and focus in predicates:
                predicates[focus][predicate] = count
        return [replace(tally, denied=tuple(dict(predicates[tally.name].most_common(_PREDICATES)))) for tally in ranked]

    def group(self, name: str, partial: bool = False) -> Group:
        mean = round(float(self.corpus.polarity[self.mask & self.corpus.scored].mean()), 4) if self.scored else None
        return Group(name, int(self.mask.sum()), mean, partial, {label: self.tally("label", label) for label in LABELS})
