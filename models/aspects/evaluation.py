"""Aspects against marked sentences: exact spans, and the labels of those that were found."""

from collections.abc import Iterable, Sequence
from typing import Any

from kg.text.aspects import AspectFinder
from kg.text.results import Aspect
from models.aspects.examples import Marked
from models.intervals import estimate, f1
from models.labelled import SIGNS, AspectTerm


def measure(found: Iterable[Sequence[Aspect]], gold: Iterable[Sequence[AspectTerm]]) -> list[dict[str, Any]]:
    """Aspects that the set marks as "conflict" count as spans only. A `mixed` answer counts as wrong."""
    counts, pairs = [], []
    for aspects, terms in zip(found, gold, strict=True):
        labels = {(term.start, term.end): term.label for term in terms}
        hits = [
            (SIGNS.get(aspect.label), labels[span])
            for aspect in aspects
            if (span := (aspect.span.start, aspect.span.end)) in labels
        ]
        counts.append((len(hits), len(aspects), len(labels)))
        pairs += [pair for pair in hits if pair[1] is not None]
    rows = [
        {"measure": "span F1", **estimate(counts, f1)},
        {"measure": "span precision", **estimate(counts, lambda rows: rows[:, 0].sum() / max(rows[:, 1].sum(), 1))},
        {"measure": "span recall", **estimate(counts, lambda rows: rows[:, 0].sum() / max(rows[:, 2].sum(), 1))},
    ]
    groups = {"polarity accuracy": pairs}
    groups |= {
        f"polarity accuracy, {name}": [pair for pair in pairs if pair[1] == sign] for name, sign in SIGNS.items()
    }
    return rows + [
        {"measure": name, **estimate([given == label for given, label in group])}
        for name, group in groups.items()
        if group
    ]


def measure_marked(finder: AspectFinder, examples: Sequence[Marked]) -> dict[str, float]:
    """The same figures without their intervals, for sentences that are already read."""
    found = [finder.find(row.parse, row.terms, row.denials, row.negations) for row in examples]
    gold = [
        [AspectTerm(row.parse.start[span[0]], row.parse.end[span[-1]], label) for span, label in row.aspects.items()]
        for row in examples
    ]
    return {row["measure"]: row["value"] for row in measure(found, gold)}
