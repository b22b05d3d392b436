import uuid

import pandas as pd
import pytest

from kg.graph.connection import connect
from kg.texts.collection import all_collections
from kg.texts.ingest import Settings, plan_ingest, run_ingest
from kg.texts.removal import remove_texts
from kg.texts.table import from_frame
from loaders.tables import open_table


class Texts:
    """A collection of one test's own."""

    def __init__(self, store, home, folder):
        self.store, self.home, self.folder = store, home, folder
        self.name = f"test {uuid.uuid4().hex[:8]}"

    def ingest(self, content, **settings):
        """`content` is a table, the text of a CSV file, or rows for a DataFrame."""
        if isinstance(content, str):
            (self.folder / "rows.csv").write_bytes(content.encode())
            content = open_table(self.folder / "rows.csv")
        table = from_frame(pd.DataFrame(content)) if isinstance(content, list) else content
        settings = Settings(**{"workers": 1, "quiet": True, "rejects": self.folder / "rejects.csv"} | settings)
        summary = run_ingest(self.store, self.home, plan_ingest(table, self.name, settings))
        assert summary.read == summary.stored + summary.unchanged + summary.rejected
        return summary.stored, summary.unchanged, summary.rejected

    def values(self, cypher, write=False):
        """The first column of a query, in which `d` is each of the collection's documents."""
        start = "MATCH (:Collection {name: $name})<-[:IN_COLLECTION]-(d) WITH d ORDER BY d.position "
        return [next(iter(row.values())) for row in self.store.query(start + cypher, {"name": self.name}, write)]

    def size(self):
        """Of the whole graph, but for the topics and concepts that texts share."""
        nodes = "COUNT { (n) WHERE NOT n:Topic AND NOT n:Concept }"
        return self.store.query(f"RETURN [{nodes}, COUNT {{ ()-->() }}] AS size")[0]["size"]

    @property
    def collection(self):
        return next((found for found in all_collections(self.store) if found.name == self.name), None)

    def remove(self, document=None):
        return remove_texts(self.store, self.collection, document, lambda removed: None)


@pytest.fixture
def texts_in(tmp_path):
    return lambda store, home: Texts(store, home, tmp_path)


@pytest.fixture
def texts(built_home, texts_in):
    with connect(built_home, write=True) as store:
        own = texts_in(store, built_home)
        yield own
        if own.collection:
            own.remove()
        store.query("MATCH (n:OwnNode) DETACH DELETE n", write=True)
