"""Asking the graph from Python."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from kg.graph.connection import connect
from kg.graph.values import plain
from kg.home import Home
from kg.knowledge.lookup import describe


def lookup(name: str, *, top: int = 8, home: Home | str | Path | None = None) -> dict[str, Any]:
    """What `kg show --json` prints: a primitive (in capitals), a word or phrase, or an entity."""
    with connect(Home.find(home)) as store:
        return describe(store, name, top)


def query(
    cypher: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    write: bool = False,
    home: Home | str | Path | None = None,
) -> pd.DataFrame:
    """The rows of a Cypher query. It may change the graph only if `write` is true."""
    with connect(Home.find(home)) as store:
        frame = store.table(cypher, parameters or {}, write)
        if write:
            store.write("graph/revise")
    for column in frame.columns[frame.dtypes == "object"]:
        frame[column] = frame[column].map(plain)
    return frame
