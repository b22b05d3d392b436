"""The `kg` command: wiring only. Command modules import what they need when they run, so `--help` is quick."""

import sys

import typer

from kg.commands import db, knowledge, views
from kg.commands.console import note
from kg.errors import KgError, UsageError
from loaders.commands import analyze, texts
from models.aspects import commands as aspects
from models.classifier import commands as classifier
from models.focus import commands as focus
from models.parser import commands as parser
from models.polarity import commands as polarity
from models.primitives import commands as primitives
from models.substitution import commands as substitution

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
train = typer.Typer(help="Remake a model's weights, in the home.", no_args_is_help=True)
evaluate = typer.Typer(help="Measure on labelled data.", no_args_is_help=True)
for commands in (analyze, texts, views, knowledge, substitution):
    app.add_typer(commands.app)
for model in (substitution, primitives, classifier, polarity, aspects, focus, parser):
    train.add_typer(model.train)
    evaluate.add_typer(model.evaluate)
app.add_typer(db.app, name="db")
app.add_typer(train, name="train")
app.add_typer(evaluate, name="eval")


def main() -> None:
    try:
        app()
    except KgError as error:
        note(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
