"""ConceptNet 5's assertions: the English-to-English edges, with senses merged."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kg.build.stage import Tables, links, skipped
from kg.graph.schema import relations
from kg.knowledge.terms import concept_name
from loaders.tabbed import blocks, check, text

_COLUMNS = ["edge", "relation", "start", "end", "details"]
_KEY = ["start", "type", "end"]


def load(files: list[Path]) -> Tables:
    kept, rows_read = [], 0
    for file in files:
        for rows in blocks(file, _COLUMNS):
            rows_read += len(rows)
            kept.append(_edges(file, rows))
    edges, names, types = _coded(kept)
    pa.default_memory_pool().release_unused()  # NumPy cannot use what Arrow has freed and kept
    # Loops, unknown relations and edges that were voted down make no link.
    edges = edges[(edges[_KEY] >= 0).all(axis="columns") & (edges["start"] != edges["end"]) & (edges["weight"] > 0)]
    rows_kept, edges = len(edges), _strongest(edges)
    edges = edges.assign(start=names.take(edges["start"]), type=types.take(edges["type"]), end=names.take(edges["end"]))
    return {"links": links(edges, "Concept", "Concept"), "skipped": skipped(rows_read - rows_kept)}


def _edges(file: Path, rows: pa.RecordBatch) -> pa.Table:
    check(file, rows, pc.starts_with(rows["relation"], "/r/"), "column 2 is not a relation such as /r/IsA")
    check(file, rows, pc.ends_with(rows["details"], "}"), "column 5 is not a whole JSON object")
    rows = rows.filter(pc.and_(pc.starts_with(rows["start"], "/c/en/"), pc.starts_with(rows["end"], "/c/en/")))
    details = text(file, rows, "details")
    weight = pc.struct_field(pc.extract_regex(details, r'"weight": ?(?P<w>-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)\s*[,}]'), 0)
    check(file, rows, pc.is_valid(weight), 'column 5 has no number as its "weight"')
    start, end = (pc.list_element(pc.split_pattern(text(file, rows, side), "/"), 3) for side in ("start", "end"))
    example = pc.struct_field(pc.extract_regex(details, r'"surfaceText": ?(?P<s>"(?:[^"\\]|\\.)*")'), 0)
    columns = {"start": start, "type": text(file, rows, "relation"), "end": end}
    return pa.table(columns | {"weight": weight.cast(pa.float64()), "example": example})


def _coded(kept: list[pa.Table]) -> tuple[pd.DataFrame, Any, Any]:
    """Edges with numbers for their ends and types, which take far less room, and the names of each. Empties `kept`."""
    edges = pa.concat_tables(kept)
    kept.clear()
    ends, names = _numbered(pa.chunked_array(edges["start"].chunks + edges["end"].chunks, pa.string()), concept_name)
    kinds, types = _numbered(edges["type"], _link_type)
    frame = edges.select(["weight", "example"]).to_pandas()
    return frame.assign(start=ends[: len(frame)], type=kinds, end=ends[len(frame) :]), names, types


def _numbered(values: pa.ChunkedArray, rename: Callable[[str], str | None]) -> tuple[np.ndarray, Any]:
    """Each value's place among the new names, or -1 if it has none. Each distinct value is renamed once."""
    distinct = pc.unique(values)
    renamed = pa.array((rename(value.as_py()) or None for value in distinct), pa.string()).dictionary_encode()
    places = renamed.indices.fill_null(-1).take(pc.index_in(values, distinct))
    return places.to_numpy(), renamed.dictionary.to_pandas().astype("str").array


def _link_type(relation: str) -> str | None:
    """`/r/NotCapableOf` is NOT_CAPABLE_OF, and `/r/dbpedia/knownFor` is KNOWN_FOR."""
    name = re.sub("(?<=[a-z])(?=[A-Z])", "_", relation.rstrip("/").rpartition("/")[2]).upper()
    return name if name in relations() else None


def _strongest(edges: pd.DataFrame) -> pd.DataFrame:
    """One edge for each that differed only in their senses: the greatest weight, and an example if any has one."""
    edges = edges.sort_values("weight", ascending=False, kind="stable")
    examples = edges.dropna(subset="example").drop_duplicates(_KEY).drop(columns="weight")
    examples = examples.assign(example=examples["example"].map(_sentence).astype("str"))
    return edges.drop(columns="example").drop_duplicates(_KEY).merge(examples, on=_KEY, how="left")


def _sentence(quoted: str) -> str:
    return str(orjson.loads(quoted)).replace("[[", "").replace("]]", "").lstrip("*")
