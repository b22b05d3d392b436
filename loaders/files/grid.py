"""What delimited files and sheets share: finding the header, and making rows of what lies under it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, zip_longest
from statistics import median_high
from typing import Any, NamedTuple

from kg.errors import KgError
from kg.texts.cells import cell_text
from kg.texts.table import Row, Table, column_names, fold, names_text

_SAMPLED_RECORDS = 50


class Record(NamedTuple):
    line: int
    cells: list[Any]  # None where empty
    problem: str | None = None

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count(None)

    @property
    def width(self) -> int:
        """The number of cells, up to the last that holds something."""
        return max((number for number, cell in enumerate(self.cells, 1) if cell is not None), default=0)

    @property
    def names_text(self) -> bool:
        return any(isinstance(cell, str) and names_text(cell) for cell in self.cells)


def first_records(records: Iterable[Record]) -> list[Record]:
    return list(islice((record for record in records if record.filled), _SAMPLED_RECORDS))


def find_header(sample: list[Record]) -> Record:
    """The first record that is as full as the table's rows. Titles and notes above it are sparser."""
    usual = median_high(record.filled for record in sample)
    fullest = 0
    for record in sample:
        if record.names_text and record.filled > fullest and (record.filled > 1 or usual == 1 and not fullest):
            later = (other for other in sample if other.line > record.line and other.filled > record.filled)
            if not any(other.names_text and _all_words(other) for other in islice(later, 1)):
                return record
        fullest = max(fullest, record.filled)
    if usual == 1:
        return next((record for record in sample[:3] if record.names_text), sample[0])
    full = [record for record in sample if record.filled > max(1, usual / 2)]
    return next((record for record in full[:3] if record.filled >= usual and _all_words(record)), full[0])


def grid_table(name: str, records: Callable[[], Iterator[Record]], header_line: int | None, unit: str) -> Table:
    """The table under the header, which is found unless `header_line` gives it. 0 means that there is none."""
    sample = first_records(record for record in records() if record.line >= (header_line or 0))
    if not sample:
        raise KgError(f"{name} is empty" + (f" from {unit} {header_line} on." if header_line else "."))
    header = Record(0, []) if header_line == 0 else sample[0] if header_line else find_header(sample)
    if header.problem:
        raise KgError(f"{name}, {unit} {header.line}: {header.problem}.")
    body = [record for record in sample if record.line > header.line and not record.problem]
    width = max(record.width for record in (header, *body))
    if header.cells:  # an unnamed column is one that the header leaves room for and that most rows fill
        usual = median_high([record.width for record in body] or [0])
        width = max(header.width, min(usual, len(header.cells)) if unit == "line" else width)
    columns = column_names((header.cells + [None] * width)[:width])
    spelled = [fold(cell_text(cell)) for cell in header.cells[: header.width]]

    def read() -> Iterator[Row]:
        for record in records():
            if record.line <= header.line or not (record.filled or len(record.cells) == width == 1):
                continue
            if width > 1 and record.width == len(spelled) and _repeats(record, spelled):
                continue
            problem = record.problem or _misfit(record, width)
            if problem:
                yield Row(
                    record.line, dict(zip(column_names(_padded(columns, record)), record.cells, strict=False)), problem
                )
            else:
                yield Row(record.line, dict(zip(columns, record.cells, strict=False)))

    skipped = sum(record.line < header.line for record in sample)
    notes = [f"{name}: the header is taken to be {unit} {header.line}, and what stands above it is left out."]
    return Table(name, columns, read, unit, notes=notes if skipped else [])


def _padded(columns: list[str], record: Record) -> list[str | None]:
    return [column for column, _ in zip_longest(columns, record.cells)]


def _all_words(record: Record) -> bool:
    return all(cell is None or isinstance(cell, str) and any(map(str.isalpha, cell)) for cell in record.cells)


def _repeats(record: Record, header: list[str]) -> bool:
    """Whether the record is the header again, as where two exports were joined."""
    return all(fold(cell_text(cell)) == name for cell, name in zip(record.cells, header, strict=False))


def _misfit(record: Record, width: int) -> str | None:
    if record.width > width:
        return f"it has {record.width} cells and the header has {width}; a cell that holds the delimiter needs quotes"
    if len(record.cells) < width:
        return f"it has {len(record.cells)} of the header's {width} cells; it may be cut short, or lack quotes"
    return None
