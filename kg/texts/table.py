"""A user's rows, whatever they were read from, and how their text column is found."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from kg.errors import KgError
from kg.texts.cells import cell_text, plain_cell

if TYPE_CHECKING:
    import pandas as pd

_TEXT_NAME = re.compile(
    r"(customer|full)?(text|review|body|comment|content|message|feedback|sentence|tweet|verbatim)s?(text|body|content)?"
)
_SAMPLED_ROWS = 200
_PROSE_WORDS = 4  # the least mean length of a column of prose
_NAME_WORDS = 3  # a longer header may be the first text of a file that has no header


class Row(NamedTuple):
    line: int
    cells: dict[str, Any]  # None where empty
    problem: str | None = None  # why it could not be read; `cells` then holds what there was
    file: str | None = None  # within a folder
    node: str | None = None  # the element id of the user's node that it was read from


class TextRow(NamedTuple):
    line: int
    id: str
    text: str
    row: Row
    problem: str | None


@dataclass
class Table:
    """Rows that can be read any number of times, each time as a stream."""

    name: str
    columns: list[str]
    read: Callable[[], Iterator[Row]]  # broken rows included
    unit: str = "line"  # what `Row.line` counts
    typed: bool = False  # the source has types of its own, so its text "5" is not a number
    notes: list[str] = field(default_factory=list)  # what was passed over, for the user to hear of

    def where(self, row: Row) -> str:
        return f"{row.file or self.name}, {self.unit} {row.line}"

    def find(self, *names: str) -> str | None:
        """The first of the names that is a column, in any letter case."""
        folded = {fold(column): column for column in reversed(self.columns)}
        matches = (name if name in self.columns else folded.get(fold(name)) for name in names)
        return next(filter(None, matches), None)

    def column(self, name: str, option: str | None = None) -> str:
        if found := self.find(name):
            return found
        remedy = f" Pass one of them to {option}." if option else ""
        raise KgError(f'{self.name} has no column "{name}". Its columns are {", ".join(self.columns)}.{remedy}')

    def rows(self) -> Iterator[Row]:
        """Every row, stopping at the first that is broken."""
        for row in self.read():
            if row.problem:
                raise KgError(f"{self.where(row)}: {row.problem}.")
            yield row

    def text_columns(self, given: Sequence[str] | str | None = None) -> list[str]:
        """The given columns, else the one that plainly holds the text."""
        if given:
            names = [given] if isinstance(given, str) else given
            return list(dict.fromkeys(self.column(name, "--text-column") for name in names))
        if text := self.find("text"):
            return [text]
        named = [column for column in self.columns if names_text(column)]
        if len(named) == 1 and not self._holds_numbers(named[0]):
            return named
        prose = [column for column in self.columns if self._holds_prose(column)]
        found = prose or (self.columns if len(self.columns) == 1 else [])
        if len(found) == 1 and len(named) <= 1 and is_name(found[0]):
            return found
        raise KgError(
            f"It is not plain which column of {self.name} holds the text. Its columns are {', '.join(self.columns)}. "
            f'Pass --text-column "{(found or self.columns)[0]}" or another; the option can be repeated.'
        )

    def texts(self, text_columns: Sequence[str] | None = None, id_column: str | None = None) -> Iterator[TextRow]:
        """Each row's text and id. Without an id column, rows are numbered from 1."""
        columns = self.text_columns(text_columns)
        key = self.column(id_column, "--id-column") if id_column else None
        return (
            TextRow(
                row.line,
                cell_text(row.cells.get(key)).strip() if key else str(number),
                "" if row.problem else joined_text(row.cells, columns),
                row,
                row.problem,
            )
            for number, row in enumerate(self.read(), 1)
        )

    def _sample(self, column: str) -> list[str]:
        rows = islice(self.read(), _SAMPLED_ROWS)
        return [cell_text(row.cells[column]) for row in rows if row.cells.get(column) is not None]

    def _holds_prose(self, column: str) -> bool:
        cells = self._sample(column)
        return sum(word.isalpha() for cell in cells for word in cell.split()) >= _PROSE_WORDS * max(len(cells), 1)

    def _holds_numbers(self, column: str) -> bool:
        cells = self._sample(column)
        return bool(cells) and all(cell.replace(".", "").isdigit() for cell in cells)


def fold(name: str) -> str:
    """What the spellings of one column's name share."""
    return " ".join(name.replace("_", " ").casefold().split())


def names_text(name: str) -> bool:
    """Whether a column of this name usually holds text: `Review`, `comment_body`, `reviewText`."""
    return bool(_TEXT_NAME.fullmatch(re.sub(r"[\s_.-]", "", name.casefold())))


def is_name(cell: str) -> bool:
    """Whether a cell reads as a column's name, and not as a sentence."""
    return len(cell.split()) <= _NAME_WORDS and not cell.rstrip().endswith((".", "!"))


def joined_text(cells: Mapping[str, Any], columns: Sequence[str]) -> str:
    return "\n\n".join(cell_text(cells[column]) for column in columns if cells.get(column) is not None)


def column_names(header: Iterable[Any]) -> list[str]:
    """A distinct name for every column, also for those whose header is empty or repeated."""
    names: dict[str, str] = {}
    for number, cell in enumerate(header, 1):
        name = given = " ".join(cell_text(cell).replace("\x00", "").split()) or f"column {number}"
        repeat = 1
        while fold(name) in names:
            repeat += 1
            name = f"{given} ({repeat})"
        names[fold(name)] = name
    return list(names.values())


def from_frame(frame: "pd.DataFrame", name: str = "The DataFrame") -> Table:
    """A DataFrame's rows. Its index becomes a column if it has a name."""
    if any(level is not None and level not in frame.columns for level in frame.index.names):
        frame = frame.reset_index()
    columns = column_names(frame.columns)
    if not columns:
        raise KgError(f"{name} has no columns.")

    def read() -> Iterator[Row]:
        rows = zip(frame.itertuples(index=False, name=None), frame.isna().to_numpy(), strict=True)
        for number, (values, gaps) in enumerate(rows, 1):
            cells = (None if gap else plain_cell(value) for value, gap in zip(values, gaps, strict=True))
            yield Row(number, dict(zip(columns, cells, strict=True)))

    return Table(name, columns, read, unit="row", typed=True)
