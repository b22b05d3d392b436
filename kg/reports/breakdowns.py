"""Polarity by period or by column, and its agreement with a rating."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from itertools import pairwise

import numpy as np
import pandas as pd

from kg.reports.corpus import DATED, NUMERIC
from kg.reports.periods import Period, calendar, coverage
from kg.reports.results import Agreement, Breakdown, Group, Tally
from kg.reports.selection import Condition
from kg.reports.tallies import Slice

MOST_GROUPS = 30
_BANDS = 6  # for a numeric column with more values than groups
_EMPTY = "(empty)"
_RATING = re.compile(r"(?<![a-z])(stars?|rating|score|overall)(?![a-z])", re.IGNORECASE)
_NOT_A_RATING = re.compile(r"count|number|votes|helpful", re.IGNORECASE)
_SCALES = (5, 10, 100)


def days_of(part: Slice) -> pd.Series:
    return part.corpus.columns[part.selection.date_column or ""]


def period_group(part: Slice, period: Period) -> Group:
    covered = coverage(days_of(part))
    first = max(covered.first, part.selection.since or date.min)
    last = min(covered.last, part.selection.until or date.max)
    return part.during(period).group(period.name, period.is_partial(Period("", first, last)))


def by_period(part: Slice, unit: str) -> Breakdown:
    return Breakdown(unit, True, [period_group(part, period) for period in calendar(days_of(part)[part.mask], unit)])


def by_column(part: Slice, column: str, limit: int = MOST_GROUPS) -> Breakdown:
    """A group for each value, the commonest first. Numbers stand in order, in bands if many; dates go by month."""
    cells, kind = part.corpus.columns[column], part.corpus.kinds[column]
    covered = coverage(cells) if kind in DATED and cells.notna().any() else None
    cells = cells[part.mask[cells.index]]
    groups, left_out = [], 0
    if covered:
        for month in calendar(cells):
            groups.append(
                part.meeting([Condition(column, "=", month.name)]).group(month.name, month.is_partial(covered))
            )
    elif kind in NUMERIC:
        groups = [part.meeting(band).group(name) for name, band in _bands(column, cells.dropna(), limit).items()]
    elif kind not in DATED:
        values = cells.value_counts().sort_index().sort_values(ascending=False, kind="stable").index
        groups = [part.meeting([Condition(column, "=", value)]).group(value) for value in values[:limit]]
        left_out = len(values) - len(groups)
    if cells.isna().any():
        groups.append(part.meeting([Condition(column, "=", "")]).group(_EMPTY))
    return Breakdown(column, kind in DATED, groups, left_out)


def _bands(column: str, cells: pd.Series, limit: int) -> dict[str, list[Condition]]:
    values = np.sort(cells.to_numpy())
    if cells.nunique() <= limit:
        return {_plain(value): [Condition(column, "=", _plain(value))] for value in np.unique(values)}
    edges = [_plain(edge) for edge in np.unique(values[np.arange(_BANDS) * len(values) // _BANDS])]
    bands = {
        f"{low} to under {high}": [Condition(column, ">=", low), Condition(column, "<", high)]
        for low, high in pairwise(edges)
    }
    return bands | {f"{edges[-1]} or more": [Condition(column, ">=", edges[-1])]}


def _plain(number: object) -> str:
    return str(number).removesuffix(".0")


def rating_columns(kinds: Mapping[str, str]) -> list[str]:
    """The numeric columns that are named as ratings are."""
    spaced = {name: re.sub("(?<=[a-z])(?=[A-Z])", " ", name) for name, kind in kinds.items() if kind in NUMERIC}
    return [name for name, words in spaced.items() if _RATING.search(words) and not _NOT_A_RATING.search(words)]


def agreement(part: Slice, column: str) -> Agreement | None:
    ratings = part.corpus.columns[column].astype(float)
    if ratings.isna().all():
        return None
    middle = _middle(ratings.min(), ratings.max())
    low, high = (part.meeting([Condition(column, sign, _plain(middle))]) for sign in "<>")

    def tally(side: Slice, label: str) -> Tally:
        return replace(side.tally("label", label), name=f"rated {'low' if side is low else 'high'}, read as {label}")

    agreeing = [tally(high, "positive"), tally(low, "negative")]
    disagreeing = [tally(high, "negative"), tally(low, "positive")]
    agree, disagree = (sum(tally.documents for tally in tallies) for tallies in (agreeing, disagreeing))
    pairs = pd.DataFrame({"rating": ratings, "polarity": part.corpus.polarity})[part.mask & part.corpus.scored]
    correlation = pairs.corr("spearman").iloc[0, 1]
    return Agreement(
        column,
        middle,
        agree / (agree + disagree) if agree + disagree else None,
        None if np.isnan(correlation) else round(float(correlation), 4),
        agreeing,
        disagreeing,
        by_column(part, column),
    )


def _middle(lowest: float, highest: float) -> float:
    """The middle of the usual scale that holds the ratings: 3 of five stars, 5.5 of ten, 5 from zero to ten."""
    if lowest < 0 or highest <= 1 or highest > _SCALES[-1]:
        return float(lowest + highest) / 2
    top = next(scale for scale in _SCALES if highest <= scale)
    return top / 2 if lowest == 0 and top > _SCALES[0] else (1 + top) / 2
