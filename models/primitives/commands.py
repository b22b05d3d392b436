"""Commands: primitives."""

import typer

train = typer.Typer()
evaluate = typer.Typer()
