"""Options that commands share, and their two kinds of output: for people, and JSON Lines."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import orjson
import typer

from kg.errors import KgError

HomeOption = Annotated[
    Path | None, typer.Option("--home", help="Folder for the server, lexicon and weights. Default: KG_HOME.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Answer yes to every question.")]
ResetOption = Annotated[bool, typer.Option("--reset", help="Forget the home's own weights and use the shipped ones.")]

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Text that cannot steer a terminal. Its length, and so every offset into it, is unchanged."""
    return _CONTROL.sub("\ufffd", text.replace("\r", " "))


def print_json(rows: Iterable[Any]) -> None:
    """One JSON object a line, on standard output."""
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
    for row in rows:
        sys.stdout.buffer.write(orjson.dumps(row, default=str, option=options))
    sys.stdout.buffer.flush()


def print_table(rows: Sequence[Mapping[str, Any]], title: str | None = None) -> None:
    """Rows for people. No cell is read as markup."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def cell(value: Any) -> Text:
        return Text("" if value is None else f"{value:.4g}" if isinstance(value, float) else printable(str(value)))

    columns = list(dict.fromkeys(key for row in rows for key in row))
    table = Table(title=cell(title) if title else None, title_justify="left", box=None, pad_edge=False)
    for column in columns:
        table.add_column(cell(column), overflow="fold")
    for row in rows:
        table.add_row(*(cell(row.get(column)) for column in columns))
    Console().print(table)


def print_rows(rows: Sequence[Mapping[str, Any]], as_json: bool, title: str | None = None) -> None:
    if as_json:
        print_json(rows)
    else:
        print_table(rows, title)


def note(message: str) -> None:
    """Progress or advice, on standard error."""
    print(printable(message), file=sys.stderr, flush=True)


def confirm(question: str, yes: bool) -> None:
    """Go on only with the user's consent."""
    if yes:
        return
    if not sys.stdin.isatty():
        raise KgError(f"{question} Nothing was changed. Pass --yes to go ahead.")
    if not typer.confirm(printable(question), err=True):
        raise KgError("Nothing was changed.")
