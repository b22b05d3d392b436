"""Writing rows as CSV, xlsx, Parquet or JSON Lines, each as a stream. Text stays text in a spreadsheet."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from typing import Any

import orjson

from kg.errors import KgError
from kg.texts.cells import cell_text

Rows = Iterable[Sequence[Any]]
_FORMULA_STARTS = ("=", "+", "-", "@")
_XLSX_ROWS, _XLSX_CHARACTERS, _XLSX_INTEGER, _XLSX_FIRST_YEAR = 1_048_576, 32_767, 10**15, 1901
_PARQUET_GROUP = 10_000


def inert(text: str) -> str:
    """Text for a CSV file, behind an apostrophe if a spreadsheet would run it as a formula."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def write_csv(path: Path, columns: Sequence[str], rows: Rows, delimiter: str = ",") -> None:
    """With a byte-order mark, without which Excel does not read it as UTF-8."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(map(inert, columns))
        writer.writerows([inert(cell) if isinstance(cell, str) else cell_text(cell) for cell in row] for row in rows)


def write_json_lines(path: Path, columns: Sequence[str], rows: Rows) -> None:
    with path.open("wb") as file:
        for row in rows:
            file.write(orjson.dumps(dict(zip(columns, row, strict=True)), option=orjson.OPT_APPEND_NEWLINE))


def write_xlsx(path: Path, columns: Sequence[str], rows: Rows) -> None:
    import xlsxwriter

    with path.open("wb") as file, xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        day, moment = (book.add_format({"num_format": form}) for form in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"))
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(columns) - 1, 18)
        for place, column in enumerate(columns):
            sheet.write_string(0, place, column, bold)
        for number, row in enumerate(rows, 1):
            for place, cell in enumerate(map(_excel_value, row)):
                if number >= _XLSX_ROWS or isinstance(cell, str) and len(cell) > _XLSX_CHARACTERS:
                    raise KgError(
                        f"Row {number:,} does not fit in a workbook, which holds {_XLSX_ROWS - 1:,} rows and "
                        f"{_XLSX_CHARACTERS:,} characters a cell. Export to .csv, .parquet or .jsonl."
                    )
                if isinstance(cell, str):
                    sheet.write_string(number, place, cell)
                elif isinstance(cell, date):
                    sheet.write_datetime(number, place, cell, moment if isinstance(cell, datetime) else day)
                elif cell is not None:
                    sheet.write(number, place, cell)


def write_parquet(path: Path, columns: Sequence[str], rows: Rows, types: Mapping[str, Sequence[str]]) -> None:
    """`types` has the Cypher types found in each column. A column of several becomes text."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    arrow = {"INTEGER": pa.int64(), "FLOAT": pa.float64(), "FLOAT INTEGER": pa.float64(), "BOOLEAN": pa.bool_()}
    arrow |= {f"LIST<{name}>": pa.list_(kind) for name, kind in (arrow | {"STRING": pa.string()}).items()}
    arrow |= {"DATE": pa.date32(), "LOCAL DATETIME": pa.timestamp("us"), "ZONED DATETIME": pa.timestamp("us", "UTC")}
    schema = pa.schema((name, arrow.get(" ".join(sorted(types.get(name, ()))), pa.string())) for name in columns)
    rows = iter(rows)
    with pq.ParquetWriter(path, schema) as writer:
        while group := list(islice(rows, _PARQUET_GROUP)):
            arrays = [
                [cell_text(cell) if cell is not None and field.type == pa.string() else cell for cell in cells]
                for field, cells in zip(schema, zip(*group, strict=True), strict=True)
            ]
            writer.write_table(pa.table(arrays, schema=schema))


def _excel_value(cell: Any) -> Any:
    """As text, where Excel would lose something of it."""
    lossy = (
        isinstance(cell, list)
        or (isinstance(cell, int) and abs(cell) >= _XLSX_INTEGER)
        or (isinstance(cell, date) and cell.year < _XLSX_FIRST_YEAR)
        or (isinstance(cell, datetime) and cell.tzinfo is not None)
    )
    return cell_text(cell) if lossy else cell
