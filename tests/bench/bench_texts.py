"""`kg ingest` beside `kg analyze` on IMDb reviews; then report, export, removal, and the room that a review takes."""

import gzip
from itertools import islice

from kg.graph.connection import connect
from kg.texts.pipeline import LINK_BUDGET

COLLECTION = "bench-texts"
CORPUS = 100_000


def reviews(bench):
    for file in sorted((bench.data / "corpus/imdb").glob("*.jsonl.gz")):
        with gzip.open(file, "rb") as lines:
            yield from lines


def size(bench):
    """Nodes, links and bytes. Files keep the room of what was deleted, so bytes are right only in a new home."""
    with connect(bench.home) as store:
        [counts] = store.query("RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS links")
    files = (bench.home.server / "data" / "databases").rglob("*")
    return counts | {"bytes": sum(file.stat().st_size for file in files if file.is_file())}


def run(bench):
    count = CORPUS if bench.large else 1000
    file = bench.scratch / "reviews.jsonl"
    with file.open("wb") as copy:
        copy.writelines(islice(reviews(bench), count))
    # A smaller run gets its share of the budget for word graphs, so that its ratios stand for the whole corpus.
    ingest = ["kg", "ingest", file, "--collection", COLLECTION, "--word-graph-links", LINK_BUDGET * count // CORPUS]
    before = size(bench)
    analysing = bench.command("kg analyze --file", ["kg", "analyze", "--file", file, "--json"], items=count)
    ingesting = bench.command("kg ingest", ingest, items=count)
    try:
        bench.note("kg ingest, as a multiple of kg analyze's time", ingesting / analysing)
        bench.command("kg ingest, again", ingest, items=count)
        bench.command("kg report, after kg ingest", ["kg", "report", COLLECTION], items=count)
        for suffix in ("csv", "parquet"):
            out = bench.scratch / f"export.{suffix}"
            bench.command(f"kg export to {suffix}", ["kg", "export", COLLECTION, "--out", out], items=count)
        for name, after in size(bench).items():
            bench.note(f"{name} a review", (after - before[name]) / count)
    finally:
        bench.command("kg remove, after kg ingest", ["kg", "remove", COLLECTION, "--yes"], items=count)
