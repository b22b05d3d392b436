"""Commands: classifier."""

import typer

train = typer.Typer()
evaluate = typer.Typer()
