"""Reports and pages."""

import gzip
import json
from datetime import date, timedelta
from itertools import islice

from kg.graph.connection import connect

COLLECTION = "bench-views"


def reviews(bench):
    """IMDb's reviews, with dates that run over two years so that every section of the report has work to do."""
    for file in sorted((bench.data / "corpus/imdb").glob("*.jsonl.gz")):
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            for number, line in enumerate(lines):
                yield json.loads(line) | {"date": str(date(2025, 1, 1) + timedelta(number % 730))}


def run(bench):
    import pandas as pd

    from kg.texts.ingest import ingest

    count = 100_000 if bench.large else 500
    ingest(pd.DataFrame(islice(reviews(bench), count)), COLLECTION, text_column="text", home=bench.home)
    page = str(bench.scratch / "page.html")
    try:
        bench.command("kg report", ["kg", "report", COLLECTION], items=count)
        bench.command("kg report --out", ["kg", "report", COLLECTION, "--out", page], items=count)
        with connect(bench.home) as store:
            store.call("complaints", collection=COLLECTION)
            bench.call("complaints", lambda: store.call("complaints", collection=COLLECTION))
            [row] = store.query(
                "MATCH (d:Document {collection: $name}) RETURN d.id AS id LIMIT 1", {"name": COLLECTION}
            )
        bench.command("kg viz", ["kg", "viz", "--out", page])
        bench.command("kg viz NAME", ["kg", "viz", "INTACT", "--out", page])
        bench.command(
            "kg viz --document", ["kg", "viz", "--collection", COLLECTION, "--document", row["id"], "--out", page]
        )
    finally:
        bench.command("kg remove", ["kg", "remove", COLLECTION, "--yes"], items=count)
