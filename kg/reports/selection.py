"""Narrowing a report by date and by column. A selection can also write itself as the command's options."""

import operator
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from kg.errors import UsageError
from kg.reports.corpus import DATED, NUMERIC, Corpus, Mask
from kg.reports.periods import Period

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SIGN = re.compile(r"!=|<=|>=|[=<>]")


def find_column(name: str, columns: Collection[str], option: str) -> str:
    """The column of that name, in whatever letter case if only one fits."""
    fitting = [name] if name in columns else [one for one in columns if one.casefold() == name.strip().casefold()]
    if len(fitting) != 1:
        known = f"Its columns are {', '.join(columns)}" if columns else "It has none beside its text"
        raise UsageError(f'The collection has no column "{name}" for {option}. {known}.')
    return fitting[0]


@dataclass(frozen=True)
class Condition:
    """Such as `stars<=2`. With no value, `=` finds the empty cells."""

    column: str
    sign: str
    value: str

    @classmethod
    def parse(cls, text: str, columns: Collection[str]) -> "Condition":
        signs = list(_SIGN.finditer(text))
        if not signs:
            raise UsageError(f'--where "{text}" compares nothing. Write it as product=kettle or "stars<=2".')
        sign = next((sign for sign in signs if text[: sign.start()] in columns), signs[0])  # a name may hold a sign
        return cls(find_column(text[: sign.start()], columns, "--where"), sign.group(), text[sign.end() :])

    def __str__(self) -> str:
        return f"{self.column}{self.sign}{self.value}"

    def holds(self, corpus: Corpus) -> Mask:
        if self.sign == "!=":
            return ~replace(self, sign="=").holds(corpus)
        cells = corpus.columns[self.column]
        passing = self._test(cells, corpus.kinds[self.column]).to_numpy(bool, na_value=False)
        mask = np.zeros(len(corpus.keys), bool)
        mask[cells.index[passing]] = True
        return mask

    def _test(self, cells: pd.Series, kind: str) -> pd.Series:
        if self.sign == "=" and not self.value.strip():
            return cells.isna()
        low, high = self._bounds(kind)
        if self.sign == "=":
            return cells.between(low, high) if kind in DATED else cells == low
        return _ORDERS[self.sign](cells, low if self.sign in ("<", ">=") else high)

    def _bounds(self, kind: str) -> tuple[Any, Any]:
        if kind in DATED:
            period = Period.parse(self.value)
            return pd.Timestamp(period.first), pd.Timestamp(period.last)
        if kind not in NUMERIC:
            return (self.value.lower() if kind == "boolean" else self.value,) * 2
        try:
            return (pd.to_numeric(self.value),) * 2
        except ValueError:
            raise UsageError(f'{self.column} holds numbers, and "{self.value}" is not one. Change --where.') from None


@dataclass(frozen=True)
class Selection:
    date_column: str | None = None
    since: date | None = None
    until: date | None = None
    where: tuple[Condition, ...] = ()

    def during(self, period: Period) -> "Selection":
        since, until = max(period.first, self.since or date.min), min(period.last, self.until or date.max)
        return replace(self, since=since, until=until)

    def meeting(self, conditions: Sequence[Condition]) -> "Selection":
        return replace(self, where=(*self.where, *conditions))

    def holds(self, corpus: Corpus) -> Mask:
        limits = [(">=", self.since), ("<=", self.until)]
        dated = [Condition(self.date_column or "", sign, day.isoformat()) for sign, day in limits if day]
        masks = [condition.holds(corpus) for condition in (*self.where, *dated)]
        return np.logical_and.reduce([np.ones(len(corpus.keys), bool), *masks])

    def options(self) -> list[str]:
        dates = {"--since": self.since, "--until": self.until}
        pairs = [(option, day.isoformat()) for option, day in dates.items() if day]
        if pairs and self.date_column:
            pairs.append(("--date-column", self.date_column))
        pairs += [("--where", str(condition)) for condition in self.where]
        return [word for pair in pairs for word in pair]
