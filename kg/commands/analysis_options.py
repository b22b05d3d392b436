"""Options of every command that analyses texts."""

from typing import Annotated, Literal

import typer

EngineOption = Annotated[
    Literal["patterns", "hybrid"],
    typer.Option("--engine", help="patterns, or hybrid: a neural classifier decides the unsure sentences."),
]
FocusOption = Annotated[
    Literal["fused", "paper"],
    typer.Option("--focus", help="How a negation's focus is found: fused, or paper (the word-topic graph alone)."),
]
WorkersOption = Annotated[
    int | None, typer.Option("--workers", min=1, help="Processes. Default: all cores, for a large input.")
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Analyse on this Dask scheduler's workers.")
]
