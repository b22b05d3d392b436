"""Stretches of days: named by the user, or the calendar's own, marked where the data covers only a part."""

import re
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from kg.errors import UsageError

UNITS = {"week": "W", "month": "M", "quarter": "Q", "year": "Y"}
_NAME = re.compile(r"\d{4}(-Q[1-4]|-\d\d(-\d\d)?)?", re.IGNORECASE)


@dataclass(frozen=True)
class Period:
    name: str
    first: date
    last: date

    @classmethod
    def parse(cls, text: str) -> "Period":
        """From 2026, 2026-Q1, 2026-03 or 2026-03-15, or two of those joined by `..`."""
        ends = text.strip().split("..")
        try:
            if len(ends) <= 2 and all(_NAME.fullmatch(end) for end in ends):
                first, last = pd.Period(ends[0]).start_time.date(), pd.Period(ends[-1]).end_time.date()
                if first <= last:
                    return cls(text.strip(), first, last)
        except ValueError:
            pass
        raise UsageError(
            f'"{text}" is not a period. Write it as 2026, 2026-Q1, 2026-03, 2026-03-15 or 2026-01..2026-04.'
        )

    def is_partial(self, covered: "Period") -> bool:
        return self.first < covered.first or self.last > covered.last


def calendar(days: pd.Series, unit: str = "month") -> list[Period]:
    """The weeks, months, quarters or years that hold any of the days, in order."""
    found = days.dropna().drop_duplicates().sort_values().dt.to_period(UNITS[unit]).unique()
    return [
        Period(
            str(period.start_time.date()) if unit == "week" else str(period).replace("Q", "-Q"),
            period.start_time.date(),
            period.end_time.date(),
        )
        for period in found
    ]


def coverage(days: pd.Series) -> Period:
    """The days that the data speaks for: first to last, and beyond each by a silence that is usual in it.

    So a shop that gets a review a week has a whole March if its last one came on the 27th.
    """
    distinct = np.unique(days.dropna().to_numpy().astype("datetime64[D]")).astype(int)
    gaps = np.diff(distinct)
    silence = min(int(np.quantile(gaps, 0.9, method="lower")) - 1, 30) if len(gaps) else 0
    epoch, latest = date(1970, 1, 1).toordinal(), date.max.toordinal()
    first, last = max(epoch + distinct[0] - silence, 1), min(epoch + distinct[-1] + silence, latest)
    return Period("", date.fromordinal(first), date.fromordinal(last))
