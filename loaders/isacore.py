"""The Entity level: IsaCore's instances and concepts, as Probase's three columns or as typed triples."""

import re
from itertools import pairwise
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kg.build.stage import Tables, links, skipped
from kg.knowledge.terms import concept_name
from loaders.tabbed import blocks, check, text

MOST_LINKS = 1_000_000  # Probase has 33 million, most of them seen once; the heaviest are kept


def load(files: list[Path]) -> Tables:
    kept, rows_read = [], 0
    for file in files:
        typed = None
        for rows in blocks(file, ["first", "second", "third"]):
            if typed is None and len(rows):
                typed = rows["second"][0].as_py() == b"type" and not rows["third"][0].as_py().isdigit()
            rows_read += len(rows)
            kept.append(_triples(file, rows) if typed else _counts(file, rows))
            if sum(map(len, kept)) > 2 * MOST_LINKS:
                kept = [_heaviest(kept)]
    pairs = _heaviest(kept)
    names = pairs["start"].str.replace("_", " ").str.split().str.join(" ")
    pairs = pairs.assign(start=names, end=pairs["end"].map(concept_name)).query("start != '' and end != ''")
    merged = pairs.groupby(["start", "end"], as_index=False)["weight"].max()
    return {"links": links(merged, "Entity", "Concept", "IS_A"), "skipped": skipped(rows_read - len(pairs))}


def _heaviest(pairs: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(pairs, ignore_index=True).sort_values("weight", ascending=False, kind="stable").head(MOST_LINKS)


def _counts(file: Path, rows: pa.RecordBatch) -> pd.DataFrame:
    """Probase: concept, instance, count."""
    count = pc.utf8_trim_whitespace(text(file, rows, "third"))
    is_number = pc.match_substring_regex(count, r"^\d*\.?\d+([eE][-+]?\d+)?$")
    check(file, rows, is_number, "column 3 (the count) is not a number; the columns are concept, instance, count")
    columns = {
        "start": text(file, rows, "second"),
        "end": text(file, rows, "first"),
        "weight": count.cast(pa.float64()),
    }
    return pa.table(columns).to_pandas().query("weight > 0")


def _triples(file: Path, rows: pa.RecordBatch) -> pd.DataFrame:
    """DBpedia and YAGO: instance, the word "type", concept."""
    check(file, rows, pc.equal(rows["second"], b"type"), 'column 2 is not the word "type", as it is on the first line')
    concepts = text(file, rows, "third").to_pandas().str.replace(r"^wordnet_(.+)_\d+$", r"\1", regex=True)
    if file.name.lower().startswith("db_instype"):
        concepts = concepts.map({name: _respaced(name) for name in concepts.unique()})
    return pd.DataFrame({"start": text(file, rows, "first").to_pandas(), "end": concepts, "weight": 1.0})


def _respaced(name: str) -> str:
    """Hao et al.'s DBpedia files put each underscore where the capital stood before any was inserted.

    >>> _respaced("ice_hocke_yplayer"), _respaced("n____caa_teamseason")
    ('ice hockey player', 'ncaa team season')
    """
    letters = name.replace("_", "")
    cuts = [0, *(place for place, letter in enumerate(name) if letter == "_"), len(letters)]
    return re.sub(r"(?<=\b\w) (?=\w\b)", "", " ".join(letters[start:end] for start, end in pairwise(cuts)))
