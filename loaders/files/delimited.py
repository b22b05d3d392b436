"""CSV and TSV."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from kg.errors import UsageError
from kg.texts.table import Table, is_name
from loaders.files.grid import Record, find_header, first_records, grid_table
from loaders.files.source import Source

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"  # for a file of one column, whose commas are text
_DECLARATION = re.compile(r'"?sep=(.)"?\s*')  # Excel's first line
_LONGEST_CELL = 2**26  # bounds the memory that one unclosed quote can take
_SAMPLED_LINES = 400


class Layout(NamedTuple):
    """How well a delimiter fits a file. The greatest is the best."""

    names_text: bool
    regular: float  # the share of rows that have as many cells as the header
    width: int
    names: bool  # the header's cells read as names
    delimiter: str


def read_delimited(source: Source, delimiter: str | None, header_line: int | None) -> Table:
    if delimiter in ("tab", "\\t"):
        delimiter = "\t"
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise UsageError(f'--delimiter takes one character other than a quote, or the word tab, not "{delimiter}".')
    head = list(islice(source.lines(), _SAMPLED_LINES))
    declared = _DECLARATION.fullmatch(head[0]) if head else None
    chosen = delimiter or (declared[1] if declared else find_layout(head[max((header_line or 1) - 1, 0) :]).delimiter)
    sample = first_records(_records(head, chosen))
    later = [cell for cell in find_header(sample).cells[1:] if cell] if sample else []
    spaced = bool(later) and all(cell.startswith(" ") for cell in later)

    def records() -> Iterator[Record]:
        return islice(_records(source.lines(), chosen, spaced), bool(declared), None)

    return grid_table(source.name, records, header_line, "line")


def find_layout(head: list[str]) -> Layout:
    """The delimiter that makes the most regular table of a file's first lines."""
    layouts = []
    for delimiter in _DELIMITERS:
        sample = first_records(_records(head, delimiter))
        if sample and len((header := find_header(sample)).cells) > 1:
            body = [len(record.cells) == len(header.cells) for record in sample if record.line > header.line]
            names = all(is_name(cell) and not cell.startswith(" ") for cell in header.cells if cell)
            regular = sum(body) / len(body) if body else float(header is sample[0])
            layouts.append(Layout(header.names_text, regular, len(header.cells), names, delimiter))
    best = max(layouts, default=None)
    lines = first_records(_records(head, _NO_DELIMITER))
    one_column = bool(lines) and find_header(lines).names_text
    if best and (best.names_text or (best.regular == 1 and best.names if one_column else best.regular >= 0.5)):
        return best
    return Layout(one_column, 0, 1, False, _NO_DELIMITER)


def _records(lines: Iterable[str], delimiter: str, spaced: bool = False) -> Iterator[Record]:
    """Records with the line that each starts on. A stray quote costs its own line, and not those that it runs into."""
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    remaining, again, taken = iter(lines), deque[str](), list[str]()

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(remaining, None)) is not None:
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=spaced, strict=True):
                yield _record(number, cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            line = taken[0].rstrip("\r\n")
            if delimiter == "\t":  # most programs that write tabs quote nothing
                yield _record(number, line.split(delimiter))
            else:
                problem = 'a quote is not closed, or one inside a quoted cell is not doubled ("")'
                yield _record(number, line.split(delimiter))._replace(problem=problem)
            number += 1
            taken.clear()


def _record(line: int, cells: list[str]) -> Record:
    return Record(line, [cell if cell and not cell.isspace() else None for cell in cells])
