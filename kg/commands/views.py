"""`kg report` and `kg viz`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from kg.commands.console import HomeOption, JsonOption, note, print_json
from kg.errors import UsageError
from kg.home import Home

app = typer.Typer()
_PERIODS = "2026, 2026-Q1, 2026-03 or 2026-03-15"


@app.command()
def report(
    collection: Annotated[str | None, typer.Argument(help="Default: the only collection.")] = None,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Polarity by a column, or by week, month, quarter or year. Repeatable."),
    ] = None,
    where: Annotated[
        list[str] | None, typer.Option(metavar="TEST", help='Such as product=kettle or "stars<=2". Repeatable.')
    ] = None,
    since: Annotated[str | None, typer.Option(metavar="PERIOD", help=f"From the start of {_PERIODS}.")] = None,
    until: Annotated[str | None, typer.Option(metavar="PERIOD", help="To the end of a period.")] = None,
    compare: Annotated[
        tuple[str, str] | None, typer.Option(metavar="BEFORE AFTER", help="Two periods. Default: the last two months.")
    ] = None,
    date_column: Annotated[str | None, typer.Option(metavar="COLUMN", help="Default: the first of dates.")] = None,
    rating_column: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Default: one named like stars, rating or score.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(min=1, help="Rows in a ranking. Default: 10; 20 in a page or JSON.")
    ] = None,
    sentences: Annotated[
        str | None,
        typer.Option(metavar="KIND:NAME", help="Print every sentence behind a number, such as complaint:battery."),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Write one page with charts.")] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """What a collection's texts complain of, praise and deny, and what changed."""
    from kg.graph.connection import connect
    from kg.reports.findings import Question, list_sentences, make_findings
    from kg.reports.terminal import print_findings, print_quotes
    from kg.views.page import Page

    if sentences is not None and out:
        raise UsageError("--sentences prints to standard output. Leave out --out, and redirect it with >.")
    top = top or (20 if out or as_json else 10)
    question = Question(collection, by or (), where or (), since, until, compare, date_column, rating_column, top)
    with connect(Home.find(home)) as store:
        if sentences is not None:
            (print_json if as_json else print_quotes)(list_sentences(store, question, sentences))
            return
        findings = make_findings(store, question)
    if out:
        for remark in findings.notes:
            note(remark)
        note(f"Wrote {Page(findings.collection, 'report', findings).save(out)}")
    if as_json:
        print_json([findings])
    elif not out:
        print_findings(findings)


@app.command()
def viz(
    name: Annotated[str | None, typer.Argument(help="A primitive, word or entity. Default: the whole map.")] = None,
    collection: Annotated[str | None, typer.Option(help="The document's collection. Default: the only one.")] = None,
    document: Annotated[str | None, typer.Option(metavar="ID", help="Show a document and its word graph.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write the page here, and do not open it.")
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only write the page, in the home.")] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Draw the map of primitives, a name's surroundings or a document, as one page that works offline."""
    import webbrowser

    from kg.views import api

    page = api.viz(name, collection, document, home)
    stem = re.sub(r"\W+", "-", page.title)[:60]
    path = page.save(out or Home.find(home).path / "pages" / f"kg-{stem}.html")
    if as_json:
        print_json([{"path": path}])
    else:
        print(path)
    if not out and not no_open and not webbrowser.open(path.as_uri()):
        note("No web browser was found. Open that file in one.")
