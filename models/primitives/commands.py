"""`kg eval primitives`."""

from pathlib import Path
from typing import Annotated

import typer

from kg.commands.console import HomeOption, JsonOption, print_rows
from kg.home import Home

train = typer.Typer()
evaluate = typer.Typer()


@evaluate.command("primitives")
def evaluate_primitives(
    data: Annotated[Path, typer.Option(help="The folder that holds senticdb/, whose reviews measure coverage.")],
    senticnet: Annotated[
        Path | None,
        typer.Option(help="The published table, to compare. Default: peers/senticnet5.txt.gz beside --data."),
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Skip the two measures that discover the primitives again.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, help="Of the choice of antonyms to withhold.")] = 0,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Size, coverage and soundness of the last build's primitives and polarities, with 95% intervals."""
    from models.primitives.evaluation import measure

    beside = data.resolve().parent / "peers" / "senticnet5.txt.gz"
    published = senticnet or (beside if beside.exists() else None)
    print_rows(list(measure(Home.find(home), data, published, quick, seed)), as_json)
