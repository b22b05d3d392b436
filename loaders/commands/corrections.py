"""`kg set` and `kg unset`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.commands.console import HomeOption, JsonOption, YesOption, confirm, note, print_json, print_table
from kg.errors import KgError, UsageError
from kg.home import Home
from loaders.commands.options import DelimiterOption, EncodingOption, FormatOption, SheetOption

if TYPE_CHECKING:
    from kg.knowledge.corrections import Correction
    from kg.texts.table import Table

app = typer.Typer()
PosOption = Annotated[str | None, typer.Option("--pos", help="Only as a noun, verb, adj or adv.")]
_SHOWN = 20


# A negative value looks like an option.
@app.command("set", context_settings={"ignore_unknown_options": True})
def set_polarity(
    name: Annotated[str | None, typer.Argument(help="A primitive (in capitals), a word or a phrase.")] = None,
    value: Annotated[str | None, typer.Argument(help="From -1 to 1.")] = None,
    pos: PosOption = None,
    file: Annotated[
        Path | None, typer.Option("--file", help="A table with columns name, polarity and perhaps pos.")
    ] = None,
    encoding: EncodingOption = None,
    delimiter: DelimiterOption = None,
    sheet: SheetOption = None,
    file_format: FormatOption = None,
    home: HomeOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Correct a polarity, or add a phrase, and propagate it. Corrections survive rebuilds."""
    from kg.knowledge.corrections import Correction
    from loaders.tables import open_table

    if file and name is None and pos is None:
        corrections = _read(
            open_table(file, encoding=encoding, delimiter=delimiter, sheet=sheet, file_format=file_format)
        )
    elif not file and name is not None and value is not None:
        corrections = [Correction.parse(name, value, pos)]
    else:
        raise UsageError("Give NAME and VALUE, or --file alone.")
    _apply(corrections, Home.find(home), yes, as_json)


@app.command()
def unset(
    name: Annotated[str, typer.Argument(help="A corrected primitive, word or phrase.")],
    pos: PosOption = None,
    home: HomeOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Remove a correction, and restore all that followed it."""
    from kg.knowledge.corrections import Correction, part_of_speech

    _apply([Correction(name, None, part_of_speech(pos))], Home.find(home), yes, as_json)


def _read(table: "Table") -> "list[Correction]":
    from kg.knowledge.corrections import Correction

    name, value = table.find("name", "concept", "word", "phrase", "term"), table.find("polarity", "value", "score")
    if name is None or value is None:
        raise KgError(
            f"{table.name} has the columns {', '.join(table.columns)}. Its first line must name them name and polarity."
        )
    pos = table.find("pos", "part of speech")
    return [
        Correction.parse(
            str(row.cells[name] or ""),
            row.cells[value],
            str(row.cells[pos] or "") if pos else None,
            f"{table.where(row)}: ",
        )
        for row in table.rows()
    ]


def _apply(corrections: "list[Correction]", home: Home, yes: bool, as_json: bool) -> None:
    from kg.graph.connection import connect
    from kg.knowledge.compiler import refresh_lexicon
    from kg.knowledge.corrections import correct

    with connect(home, write=True, consent=lambda question: confirm(question, yes)) as store:
        changes = correct(store, corrections)
        refresh_lexicon(store, home)
    if as_json:
        print_json(changes)
    else:
        print_table(changes[:_SHOWN])
    note(f"{len(changes):,} polarities changed. `kg rescore` brings stored texts up to date.")
