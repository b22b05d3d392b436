"""Every benchmark, each beside its peer: python -m tests.bench DATA [--only AREA] [--large] [--out FILE]"""

import json
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from kg.home import Home
from tests.bench.harness import Bench

AREAS = [file.stem.removeprefix("bench_") for file in sorted(Path(__file__).parent.glob("bench_*.py"))]


def main(
    data: Annotated[Path, typer.Argument(exists=True, help="Holds sources/, corpus/ and eval/.")],
    home: Annotated[
        Path | None, typer.Option(help="A built home. Benchmarks add collections to it and remove them.")
    ] = None,
    only: Annotated[list[str] | None, typer.Option(help=", ".join(AREAS))] = None,
    large: Annotated[bool, typer.Option(help="ConceptNet's full size, and 100,000 reviews.")] = False,
    out: Annotated[Path | None, typer.Option(help="Write the rows as JSON too.")] = None,
):
    rows = []
    for area in only or AREAS:
        print(f"\n# {area}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(data.resolve(), Home.find(home), Path(scratch), large)
            import_module(f"tests.bench.bench_{area}").run(bench)
            rows += [{"area": area} | row for row in bench.rows]
    if out:
        out.write_text(json.dumps(rows, indent=1), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
