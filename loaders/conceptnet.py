"""ConceptNet 5's assertions: the English-to-English edges, with senses merged."""

import re
from pathlib import Path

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
    edges = pa.concat_tables(kept).combine_chunks()
    kept.clear()
    edges = _named(edges)
    return {"links": links(_strongest(edges), "Concept", "Concept"), "skipped": skipped(rows_read - len(edges))}


def _edges(file: Path, rows: pa.RecordBatch) -> pa.Table:
    check(file, rows, pc.starts_with(rows["relation"], "/r/"), "column 2 is not a relation such as /r/IsA")
    check(file, rows, pc.ends_with(rows["details"], "}"), "column 5 is not a whole JSON object")
    rows = rows.filter(pc.and_(pc.starts_with(rows["start"], "/c/en/"), pc.starts_with(rows["end"], "/c/en/")))
    details = text(file, rows, "details")
    weight = pc.struct_field(pc.extract_regex(details, r'"weight": ?(?P<w>-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)\s*[,}]'), 0)
    check(file, rows, pc.is_valid(weight), 'column 5 has no number as its "weight"')
    start, end = (pc.list_element(pc.split_pattern(text(file, rows, side), "/"), 3) for side in ("start", "end"))
    example = pc.struct_field(pc.extract_regex(details, r'"surfaceText": ?(?P<s>"(?:[^"\\]|\\.)*")'), 0)
    columns = {"start": start, "type": text(file, rows, "relation").dictionary_encode(), "end": end}
    return pa.table(columns | {"weight": weight.cast(pa.float64()), "example": example})


def _named(edges: pa.Table) -> pa.Table:
    """Concept names and link types, worked out once for each distinct value. Loops and unknown relations go."""
    for column, rename in (("start", concept_name), ("type", _link_type), ("end", concept_name)):
        coded = pc.dictionary_encode(edges[column]).combine_chunks()
        names = pa.array([rename(value) or None for value in coded.dictionary.to_pylist()], pa.string())
        edges = edges.set_column(edges.column_names.index(column), column, names.take(coded.indices))
    sound = (pc.field("start") != pc.field("end")) & pc.field("type").is_valid() & (pc.field("weight") > 0)
    return edges.filter(sound)


def _link_type(relation: str) -> str | None:
    """`/r/NotCapableOf` is NOT_CAPABLE_OF, and `/r/dbpedia/knownFor` is KNOWN_FOR."""
    name = re.sub("(?<=[a-z])(?=[A-Z])", "_", relation.rstrip("/").rpartition("/")[2]).upper()
    return name if name in relations() else None


def _strongest(edges: pa.Table) -> pd.DataFrame:
    """One edge for each that differed only in their senses: the greatest weight, and an example if any has one."""
    merged = edges.group_by(_KEY, use_threads=False).aggregate([("weight", "max"), ("example", "max")])
    frame = merged.to_pandas().rename(columns={"weight_max": "weight", "example_max": "example"})
    return frame.assign(example=frame["example"].map(_sentence, na_action="ignore").astype("str"))


def _sentence(quoted: str) -> str:
    return str(orjson.loads(quoted)).replace("[[", "").replace("]]", "").lstrip("*")
