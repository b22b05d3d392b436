"""Excel and OpenDocument workbooks."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from kg.errors import KgError
from kg.texts.cells import plain_cell
from kg.texts.table import Table, fold, names_text
from loaders.files.grid import Record, grid_table
from loaders.files.source import Source

_EXACT_FLOATS = 2**53


def read_workbook(source: Source, sheet: str | None, header_line: int | None) -> Table:
    """The named sheet, else the only one with rows, else the only one with a text column."""
    try:
        with source.open() as file:
            book = CalamineWorkbook.from_filelike(file)
        worksheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
        listed = f"Its sheets are {', '.join(about.name for about in worksheets)}. Pass one of them to --sheet."
        if sheet is None:
            names = [about.name for about in worksheets if about.visible == SheetVisibleEnum.Visible]
        elif not (names := [about.name for about in worksheets if fold(about.name) == fold(sheet)]):
            raise KgError(f'{source.name} has no sheet "{sheet}". {listed}')
        sheets = [found for name in names if (found := book.get_sheet_by_name(name, load_merged_cells=False)).height]
    except CalamineError as error:
        raise KgError(
            f"{source.name} cannot be read as a workbook ({error}). Save it again without a password, or pass --format."
        ) from error
    if not sheets:
        raise KgError(f"{source.name} is empty.")
    tables = {found.name: grid_table(source.name, partial(_records, found), header_line, "row") for found in sheets}
    if len(tables) == 1:
        return tables.popitem()[1]
    tables = {
        name: table for name, table in tables.items() if any(map(names_text, table.columns)) and any(table.read())
    }
    if len(tables) != 1:
        raise KgError(f"It is not plain which sheet of {source.name} to read. {listed}")
    name, table = tables.popitem()
    table.notes.append(f'{source.name}: only the sheet "{name}" is read. Pass --sheet for another.')
    return table


def _records(sheet: CalamineSheet) -> Iterator[Record]:
    for number, cells in enumerate(sheet.iter_rows(), 1):
        record = Record(number, [_cell(cell) for cell in cells])
        if record.filled:
            yield record


def _cell(value: Any) -> Any:
    """Workbooks hold every number as a float."""
    if isinstance(value, float) and value.is_integer() and abs(value) < _EXACT_FLOATS:
        return int(value)
    return plain_cell(value)
