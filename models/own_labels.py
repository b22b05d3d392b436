"""A user's own labelled or star-rated rows, as examples."""

import math
import re
from collections.abc import Collection, Sequence
from typing import Annotated, Any

import typer

from kg.commands.console import note
from kg.errors import KgError, UsageError
from kg.texts.cells import cell_text
from kg.texts.table import Table, fold, joined_text
from models.labelled import Example

LabelColumnOption = Annotated[str | None, typer.Option("--label-column", help="The column of labels or stars.")]
ScaleOption = Annotated[
    str | None, typer.Option("--scale", help="The worst and best number, such as 1..5 or 0..4. Default: found.")
]

LABEL_NAMES = ("label", "sentiment", "polarity", "class")
STAR_NAMES = ("stars", "star", "rating", "star rating", "overall", "score")
WORDS = {
    **dict.fromkeys(("negative", "neg", "very negative", "bad", "false", "no"), -1),
    **dict.fromkeys(("neutral", "neu", "mixed"), 0),
    **dict.fromkeys(("positive", "pos", "very positive", "good", "true", "yes"), 1),
}
MIDDLE = 1 / 8  # of the scale, on each side of its centre, is neutral: 3 of 5 stars, or 5 and 6 of 10
_NUMBER = re.compile(r"([+-]?\d+(?:[.,]\d+)?)(?: ?(?:/|out of) ?(\d+))?(?: stars?)?")


def own_examples(
    table: Table, text_columns: Sequence[str] | None = None, label_column: str | None = None, scale: str | None = None
) -> list[Example]:
    """Rows without a text or a label are left out, and counted in a note."""
    column = table.column(label_column, "--label-column") if label_column else table.find(*LABEL_NAMES, *STAR_NAMES)
    if column is None:
        raise KgError(
            f"{table.name} has no column of labels or stars. Its columns are {', '.join(table.columns)}. "
            "Pass one of them to --label-column."
        )
    columns = table.text_columns(text_columns)
    rows = [(row, joined_text(row.cells, columns), _spelled(row.cells.get(column))) for row in table.rows()]
    usable = [(row, text, cell) for row, text, cell in rows if text.strip() and cell]
    if not usable:
        raise KgError(f'{table.name} has no row with both a text and a value in "{column}". Check --label-column.')
    if len(usable) < len(rows):
        note(f"Left out {len(rows) - len(usable):,} rows that have no text or no label.")
    numbers, tops = {}, set()
    for row, _, cell in usable:
        if found := _NUMBER.fullmatch(cell):
            numbers[cell] = float(found[1].replace(",", "."))
            tops |= {float(found[2])} if found[2] else set()
        elif cell not in WORDS:
            raise KgError(f'{table.where(row)}: "{cell}" is no label. Use positive, neutral, negative or a number.')
    labels = dict(WORDS)
    if numbers:
        worst, best = _given(scale) if scale else _scale(numbers.values(), tops, column)
        note(f'Reading "{column}" from {worst:g} (worst) to {best:g} (best). Pass --scale if that is wrong.')
        for cell, number in numbers.items():
            place = (number - worst) / (best - worst) - 0.5
            if abs(place) > 0.5:
                raise KgError(f'"{column}" holds {cell}, which is not on the scale {worst:g}..{best:g}. Check --scale.')
            labels[cell] = 0 if abs(place) < MIDDLE else int(math.copysign(1, place))
    return [Example(text, labels[cell], "own") for _, text, cell in usable]


def _spelled(cell: Any) -> str:
    return "" if cell is None else fold(cell_text(cell))


def _given(scale: str) -> tuple[float, float]:
    ends = re.fullmatch(r"(-?\d+(?:\.\d+)?)\.\.(-?\d+(?:\.\d+)?)", scale.strip())
    if not ends or float(ends[1]) == float(ends[2]):
        raise UsageError(f'--scale takes the worst and the best number, such as 1..5, not "{scale}".')
    return float(ends[1]), float(ends[2])


def _scale(numbers: Collection[float], tops: Collection[float], column: str) -> tuple[float, float]:
    """The scale, where the values or the column's name leave only one usual reading."""
    low, high = min(numbers), max(numbers)
    if len(tops) == 1 and max(tops) > 1:
        return min(low, 1), max(tops)
    if low < 0:
        return min(low, -high), max(high, -low)
    if 5 < high <= 10:
        return min(low, 1), 10
    starred = fold(column) in STAR_NAMES
    if high == 5 or (starred and high < 5 and (low >= 1 or high > 1)):
        return min(low, 1), 5
    if high <= 1 or (low == 0 and high in (2, 4)):
        return 0, max(high, 1)
    raise KgError(
        f'It is not plain what scale "{column}" is on: its values run from {low:g} to {high:g}. '
        "Pass the worst and the best value, such as --scale 1..5."
    )
