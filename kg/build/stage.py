"""A stage of the build, and the tables that stages pass."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from kg.graph.schema import KNOWLEDGE_LABELS

Tables = dict[str, pd.DataFrame]
"""Tables by name.

- A node label (`Concept`): one row a node, keyed by `name`; the other columns become properties. Stages give different
  columns, which are joined. A link's ends need no row.
- `links`: the columns of `LINK_KEY`; any others become properties, and a missing value is left out.
- Any other name: passed to later stages, never stored. Stages' rows are appended.
"""

LINK_KEY = ["start_label", "start", "type", "end_label", "end"]


@dataclass(frozen=True)
class Stage:
    """`run` takes the merged tables of all stages before it, and returns only what it adds.

    In merged tables `links` also has `source`, the name of the stage that gave the link, and each node has `sources`.
    The result is cached by a hash of the inputs, the code, and `settings`, which must name any weights.
    """

    name: str
    run: Callable[[Tables], Tables]
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Source:
    """A stage that reads files. All that it yields is stored, so the graph can stand in for files not supplied."""

    name: str
    loader: str  # the module whose `load(files)` gives the tables
    files: list[Path]
    properties: Mapping[str, list[str]]  # the node properties that it gives, by label
    remedy: str  # how to supply it


def links(frame: pd.DataFrame, start_label: str, end_label: str, kind: str | None = None) -> pd.DataFrame:
    """A `links` table from a frame with `start`, `end`, properties and, unless `kind` is given, `type`."""
    frame = frame.assign(start_label=start_label, end_label=end_label, **({"type": kind} if kind else {}))
    return frame[LINK_KEY + [column for column in frame if column not in LINK_KEY]]


def skipped(rows: int) -> pd.DataFrame:
    """A source's `skipped` table: how many of its rows made no link, for the build's summary."""
    return pd.DataFrame({"rows": [rows]})


def in_order(tables: Tables) -> Tables:
    """A source's links in one order, whether they came from its files or from the graph."""
    if "links" not in tables:
        return tables
    order = LINK_KEY + [column for column in ("pos",) if column in tables["links"]]
    return tables | {"links": tables["links"].sort_values(order, ignore_index=True)}


def merge(outputs: Mapping[str, Tables]) -> Tables:
    """The tables of several stages, by stage name, as one set. Nodes come in the order of their names."""
    sourced = {
        stage: tables["links"].assign(source=stage) for stage, tables in outputs.items() if len(tables.get("links", ()))
    }
    nothing = pd.DataFrame(columns=[*LINK_KEY, "source", "pos", "example"], dtype="str").assign(weight=0.0)
    merged = {"links": pd.concat([nothing, *sourced.values()], ignore_index=True)}
    for label in KNOWLEDGE_LABELS:
        merged[label] = _nodes(label, outputs, sourced)
    for name in {name for tables in outputs.values() for name in tables} - set(merged):
        merged[name] = pd.concat([tables[name] for tables in outputs.values() if name in tables], ignore_index=True)
    return merged


def _nodes(label: str, outputs: Mapping[str, Tables], sourced: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    rows = {stage: tables[label].set_index("name") for stage, tables in outputs.items() if label in tables}
    named = {stage: [frame.index.to_series()] for stage, frame in rows.items()}
    for stage, frame in sourced.items():
        named.setdefault(stage, []).extend(frame.loc[frame[f"{end}_label"] == label, end] for end in ("start", "end"))
    stages = [stage for stage in outputs if stage in named]
    distinct = [pd.Series(pd.concat(named[stage], ignore_index=True).astype("str").unique()) for stage in stages]
    codes, names = pd.factorize(pd.concat([pd.Series([], dtype="str"), *distinct], ignore_index=True), sort=True)
    bits = np.repeat(2.0 ** np.arange(len(stages)), [len(found) for found in distinct])
    masks = pd.Series(np.bincount(codes, bits, len(names)).astype(int), index=names)
    sources = {mask: [stage for bit, stage in enumerate(stages) if mask >> bit & 1] for mask in masks.unique()}
    nodes = pd.DataFrame({"sources": masks.map(sources.__getitem__)})
    for frame in rows.values():
        for column, values in frame.reindex(names).items():
            nodes[column] = nodes[column].where(nodes[column].notna(), values) if column in nodes else values
    return nodes.reset_index(names="name")
