"""Options of every command that reads a user's file."""

from typing import Annotated

import typer

TextColumnOption = Annotated[
    list[str] | None, typer.Option("--text-column", help="The column to analyse. Repeat it to join title and body.")
]
IdColumnOption = Annotated[str | None, typer.Option("--id-column", help="The column that names each row.")]
EncodingOption = Annotated[str | None, typer.Option("--encoding", help="Such as cp1252 or utf-16. Default: UTF-8.")]
DelimiterOption = Annotated[str | None, typer.Option("--delimiter", help="One character, or tab. Default: found.")]
SheetOption = Annotated[str | None, typer.Option("--sheet", help="The workbook's sheet to read.")]
FormatOption = Annotated[
    str | None,
    typer.Option("--format", help="csv, tsv, xlsx, json, jsonl, parquet, text (one a file) or lines (one a line)."),
]
HeaderLineOption = Annotated[
    int | None, typer.Option("--header-line", min=0, help="The line of the column names; 0 if none. Default: found.")
]
DatesOption = Annotated[
    str | None, typer.Option("--dates", help="day-first or month-first, for dates like 03/04/2026.")
]
DecimalOption = Annotated[str | None, typer.Option("--decimal", help="point or comma, for numbers like 1,234.")]
