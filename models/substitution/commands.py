"""Commands: substitution."""

import typer

train = typer.Typer()
evaluate = typer.Typer()
app = typer.Typer()
