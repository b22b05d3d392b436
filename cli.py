"""The `kg` command: options and wiring only. Commands import what they need when they run, so `--help` is quick."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.commands import db, knowledge, views
from kg.commands.console import HomeOption, JsonOption, YesOption, confirm, note, print_json, printable
from kg.errors import KgError, UsageError
from kg.home import Home
from kg.text.startup import own_process
from loaders.commands import analyze, corrections, texts
from models.aspects import commands as aspects
from models.classifier import commands as classifier
from models.focus import commands as focus
from models.polarity import commands as polarity
from models.primitives import commands as primitives
from models.substitution import commands as substitution

app = typer.Typer(
    help="A sentiment knowledge graph in Neo4j, and what your texts praise, fault and deny.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
train = typer.Typer(help="Remake a model's weights, in the home.", no_args_is_help=True)
evaluate = typer.Typer(help="Measure on labelled data.", no_args_is_help=True)
for commands in (analyze, texts, views, knowledge, corrections, substitution):
    app.add_typer(commands.app)
for models in (substitution, primitives, classifier, polarity, aspects, focus):
    train.add_typer(models.train)
    evaluate.add_typer(models.evaluate)
app.add_typer(db.app, name="db")
app.add_typer(train, name="train")
app.add_typer(evaluate, name="eval")


@app.command()
def build(
    folder: Annotated[
        Path | None,
        typer.Option(
            "--sources", exists=True, file_okay=False, help="Take source files from here, and contact no publisher."
        ),
    ] = None,
    offline: Annotated[bool, typer.Option("--offline", help="Contact no one.")] = False,
    drop: Annotated[list[str] | None, typer.Option(metavar="SOURCE", help="Remove a source from the graph.")] = None,
    model: Annotated[
        Literal["fast", "accurate"], typer.Option(help="The substitution model: fast or accurate.")
    ] = "fast",
    seeds: Annotated[
        bool, typer.Option(help="Use the learned polarities. Without them, the paper's own method.")
    ] = True,
    size: Annotated[
        Literal["full", "small"], typer.Option(help="full, or small: the best 200,000 nodes and 400,000 links.")
    ] = "full",
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Give the counts and what the server can do; write nothing.")
    ] = False,
    home: HomeOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Build the graph, or bring it up to date."""
    from kg.build import runner, summary
    from kg.downloads import Reach, reaching
    from kg.graph.admission import admit
    from kg.graph.connection import connect
    from kg.server.managed import ManagedServer
    from loaders import sources
    from models.pipeline import stages

    place, dropped = Home.find(home), sources.droppable(drop or [])
    reach = Reach.NOBODY if offline else Reach.REGISTRIES if folder else Reach.PUBLISHERS
    with reaching(reach), runner.under_way(place, dry_run), connect(place) as store:
        admit(store, lambda question: confirm(question, yes or dry_run))
        present = runner.recorded_stages(store)
        if removed := [name for name in dropped if name in present]:
            confirm(f"Remove {', '.join(removed)} from the graph at {store.address.host}?", yes or dry_run)
        found = sources.find(folder, present, dropped)
        outcome = runner.build(
            store, place, found.sources, stages(place, model, seeds), dropped, size == "small", dry_run
        )
        missing = [one for one in found.sources if not one.files and one.name not in (*present, *dropped)]
        browser = ManagedServer(place).access().browser if store.address.managed else None
        told = summary.summarise(store, outcome, missing, found.unrecognised, browser)
    if as_json:
        print_json([told])
    else:
        print(printable(summary.for_people(told, dry_run)))


def main() -> None:
    own_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except KgError as error:
        note(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except Exception as error:
        if os.environ.get("KG_DEBUG"):
            raise
        if isinstance(error, OSError) and error.strerror:
            note(f"Error: {error.filename or 'The system says'}: {error.strerror}.")
        else:
            note(f"Error: a fault in kg ({type(error).__name__}: {error}). KG_DEBUG=1 shows where it arose.")
        sys.exit(1)


if __name__ == "__main__":
    main()
