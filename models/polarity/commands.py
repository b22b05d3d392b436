"""Commands: polarity."""

import typer

train = typer.Typer()
evaluate = typer.Typer()
