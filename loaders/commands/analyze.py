"""`kg analyze`: scores texts without storing them."""

import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kg.commands.analysis_options import EngineOption, FocusOption, SchedulerOption, WorkersOption
from kg.commands.console import HomeOption, JsonOption, note
from kg.errors import KgError, UsageError
from kg.home import Home
from loaders.commands.options import (
    DelimiterOption,
    EncodingOption,
    FormatOption,
    HeaderLineOption,
    IdColumnOption,
    SheetOption,
    TextColumnOption,
)

if TYPE_CHECKING:
    from kg.text.output import Encoder
    from kg.texts.table import Table

app = typer.Typer()

_LABELS = ("positive", "negative", "neutral", "mixed", "unscored")
_PROGRESS_TEXTS = 20_000


@app.command()
def analyze(
    text: Annotated[str | None, typer.Argument(help="The text; - reads one text from standard input.")] = None,
    file: Annotated[
        Path | None, typer.Option("--file", help="A table or a folder of texts; - reads rows from standard input.")
    ] = None,
    engine: EngineOption = "patterns",
    focus: FocusOption = "fused",
    runners_up: Annotated[bool, typer.Option("--runners-up", help="Show every candidate for each focus.")] = False,
    out: Annotated[Path | None, typer.Option(help="Write to this .parquet or .jsonl file.", dir_okay=False)] = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    text_column: TextColumnOption = None,
    id_column: IdColumnOption = None,
    encoding: EncodingOption = None,
    delimiter: DelimiterOption = None,
    sheet: SheetOption = None,
    file_format: FormatOption = None,
    header_line: HeaderLineOption = None,
    mu: Annotated[float | None, typer.Option(help="Focus: the word layer's share of a transition.")] = None,
    damping: Annotated[float | None, typer.Option("--damping", "--lambda", help="Focus: PageRank's damping.")] = None,
    window: Annotated[int | None, typer.Option(help="Focus: sentences of context either side.")] = None,
    word_similarity: Annotated[
        Literal["cooccurrence", "wordnet"] | None, typer.Option(help="Focus: what links two words.")
    ] = None,
    topic_similarity: Annotated[
        Literal["dot", "kl"] | None, typer.Option(help="Focus: how two words' topics are compared.")
    ] = None,
    document_bias: Annotated[bool, typer.Option(help="Focus: favour words near the document's topics.")] = True,
    steps: Annotated[int | None, typer.Option(help="Focus: the most steps of PageRank.")] = None,
    tolerance: Annotated[float | None, typer.Option(help="Focus: the change at which PageRank stops.")] = None,
    reach: Annotated[int | None, typer.Option(help="Focus: the most words that one word leads to.")] = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Score a text or a file of texts and explain the score, without storing anything."""
    if (text is None) == (file is None):
        raise UsageError('Give either a text or --file, as in: kg analyze "Not bad at all."')
    if out:
        _check_destination(out, file)
    from kg.focus.settings import FocusSettings

    given = {
        **{"mu": mu, "damping": damping, "window": window, "document_bias": document_bias},
        **{"word_similarity": word_similarity, "topic_similarity": topic_similarity},
        **{"steps": steps, "tolerance": tolerance, "reach": reach},
    }
    settings = FocusSettings(**{name: value for name, value in given.items() if value is not None})  # type: ignore[arg-type]
    if file is None:
        rows = iter([("1", _one_text(text or "", encoding))])
    else:
        from loaders.tables import open_table

        rows = _rows(open_table(file, encoding, delimiter, sheet, file_format, header_line), text_column, id_column)

    from kg.graph.connection import current_lexicon
    from kg.text.analyzer import Analyzer
    from kg.text.output import encode_batch, writing
    from kg.text.workers import batched, map_batches

    place = Home.find(home)
    analyzer = Analyzer(current_lexicon(place), place, engine, focus, settings)
    work = partial(encode_batch, _encoder(out, as_json, named=file is not None, runners_up=runners_up))
    counts: Counter[str] = Counter()
    with writing(out) as write:
        for encoded, more in map_batches(work, batched(rows, lambda row: len(row[1])), analyzer, workers, scheduler):
            write(encoded)
            before = _texts(counts)
            counts.update(more)
            if _texts(counts) // _PROGRESS_TEXTS > before // _PROGRESS_TEXTS:
                note(f"Analysed {_texts(counts):,} texts.")
    if file is not None:
        labels = ", ".join(f"{counts[label]:,} {label}" for label in _LABELS if counts[label])
        note(f"Analysed {_texts(counts):,} texts: {labels}." if labels else f"{file} has no rows.")
    if engine == "hybrid" and counts["sentences"]:
        handed, sentences = counts["handed"], counts["sentences"]
        note(f"The classifier had a say in {handed:,} of {sentences:,} sentences ({handed / sentences:.0%}).")


def _check_destination(out: Path, file: Path | None) -> None:
    if out.suffix.lower() not in (".parquet", ".jsonl"):
        raise UsageError(f"--out takes a .parquet or .jsonl file, not {out.name}. For a sheet, see `kg export`.")
    if not out.parent.is_dir():
        raise KgError(f"Cannot write {out}: there is no folder {out.parent}. Create it, or choose another.")
    if file and out.exists() and file.exists() and out.samefile(file):
        raise UsageError(f"--out would overwrite the input, {file}. Choose another name.")


def _one_text(text: str, encoding: str | None) -> str:
    try:
        if text == "-":
            return sys.stdin.buffer.read().decode(encoding or "utf-8-sig").removesuffix("\n").removesuffix("\r")
        text.encode()
    except UnicodeError as error:
        remedy = "Send it on standard input, with --encoding."
        raise KgError(f"The text is not valid {encoding or 'UTF-8'}. {remedy}") from error
    except LookupError as error:
        raise UsageError(f'There is no encoding "{encoding}". Try cp1252 or utf-16.') from error
    return text


def _rows(table: "Table", text_columns: list[str] | None, id_column: str | None) -> Iterator[tuple[str, str]]:
    """A broken row keeps its place, as an empty text."""
    for row in table.texts(text_columns, id_column):
        if row.problem:
            note(f"{table.where(row.row)}: {row.problem}. It is unscored.")
        yield row.id, row.text
    for remark in table.notes:
        note(remark)


def _encoder(out: Path | None, as_json: bool, named: bool, runners_up: bool) -> "Encoder":
    from kg.text import output

    if out or as_json:
        return output.arrow_table if out and output.is_parquet(out) else output.json_lines
    from rich.console import Console

    from kg.text.terminal import render

    console = Console()
    colour = console.is_terminal and not (console.no_color or console.legacy_windows or console.is_dumb_terminal)
    return partial(render, named=named, runners_up=runners_up, colour=colour)


def _texts(counts: Counter[str]) -> int:
    return sum(counts[label] for label in _LABELS)
