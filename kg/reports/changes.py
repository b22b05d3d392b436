"""What changed most between two periods, as shares of their documents."""

import math

import numpy as np
from numpy.typing import NDArray

from kg.reports.breakdowns import days_of, period_group
from kg.reports.corpus import Numbers
from kg.reports.periods import Period, calendar
from kg.reports.results import Change, Comparison
from kg.reports.tallies import Slice

LEAST_DOCUMENTS = 5  # that mention a name, in one period or the other
SIGNIFICANCE = 0.05
_FAIR_SAMPLE = 30  # documents, for a month that has barely begun
_TOPICS = ("complaint", "denial", "praise")


def latest_months(part: Slice) -> tuple[Period, Period] | None:
    """The last two months, passing over a last one that has too few documents beside the one before."""
    months = calendar(days_of(part)[part.mask & part.corpus.scored])
    if len(months) > 2 and part.during(months[-1]).scored < min(_FAIR_SAMPLE, part.during(months[-2]).scored / 2):
        months.pop()
    return (months[-2], months[-1]) if len(months) >= 2 else None


def compare(part: Slice, first: Period, second: Period, top: int) -> Comparison:
    before, after = part.during(first), part.during(second)
    tested: list[tuple[str, str, float, float]] = []
    for topic in _TOPICS if before.scored and after.scored else ():
        earlier, later = before.mentions(topic).document_counts(), after.mentions(topic).document_counts()
        codes = np.flatnonzero(np.maximum(earlier, later) >= LEAST_DOCUMENTS)
        points = 100 * (later[codes] / after.scored - earlier[codes] / before.scored)
        chances = p_values(earlier[codes], before.scored, later[codes], after.scored)
        names = [part.corpus.topics[topic].names[code] for code in codes]
        tested += zip([topic] * len(codes), names, points.tolist(), chances.tolist(), strict=True)
    bar = discovery_bar([p for *_, p in tested])
    moved = sorted((row for row in tested if row[3] < SIGNIFICANCE), key=lambda row: (row[3] > bar, -abs(row[2]), row))
    changes = [
        Change(
            topic,
            name,
            before.tally(topic, name),
            after.tally(topic, name),
            round(points, 2),
            worse=(points > 0) != (topic == "praise"),
            p=p,
            clear=p <= bar,
        )
        for topic, name, points, p in moved[:top]
    ]
    return Comparison(period_group(part, first), period_group(part, second), changes)


def p_values(first: Numbers, of_first: int, second: Numbers, of_second: int) -> NDArray[np.float64]:
    """Two-sided tests that two shares are equal: chi-squared, with Yates's correction."""
    pooled, scale = (first + second) / (of_first + of_second), 1 / of_first + 1 / of_second
    gap = np.maximum(np.abs(first / of_first - second / of_second) - scale / 2, 0)
    z = gap / np.sqrt(np.maximum(pooled * (1 - pooled) * scale, 1e-300))
    return np.array([math.erfc(value / math.sqrt(2)) for value in z])


def discovery_bar(chances: list[float]) -> float:
    """The largest p that passes Benjamini and Hochberg's control of false discoveries, or -1 if none does."""
    ranked = enumerate(sorted(chances), start=1)
    return max((p for rank, p in ranked if p <= SIGNIFICANCE * rank / len(chances)), default=-1.0)
