"""WordNet-Affect: the emotions that words name, from its XML files or from a table of its terms."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kg.build.stage import Tables
from kg.errors import KgError
from kg.knowledge.terms import concept_name
from kg.resources import wordnet
from loaders.propbank import parse_xml
from loaders.tabbed import blocks, check, text

_COLUMNS = ["term", "pos", "category", "emotion"]
_VALENCES = ["positive", "negative", "neutral", "ambiguous"]


def load(files: list[Path]) -> Tables:
    """The table is the same knowledge with the synsets spelled out, so it is read if both are there."""
    tables = [
        _from_table(file, rows) for file in files if file.suffix.lower() == ".tsv" for rows in blocks(file, _COLUMNS)
    ]
    terms = (pd.concat(tables) if tables else _from_xml({file.name.lower(): file for file in files})).groupby("name")
    emotions = terms["category"].agg(lambda categories: sorted(set(categories)))
    valence = terms["valence"].agg(lambda found: found.iloc[0] if found.nunique() == 1 else "ambiguous")
    return {"Concept": pd.DataFrame({"emotions": emotions, "valence": valence}).reset_index()}


def _from_table(file: Path, rows: pa.RecordBatch) -> pd.DataFrame:
    rows = rows.filter(pc.not_equal(pc.ascii_lower(text(file, rows, "emotion")), "emotion"))
    category, valence = (pc.utf8_lower(text(file, rows, column)) for column in ("category", "emotion"))
    check(
        file, rows, pc.is_in(valence, pa.array(_VALENCES)), "column 4 is not Positive, Negative, Neutral or Ambiguous"
    )
    names = [concept_name(term) for term in text(file, rows, "term").to_pylist()]
    return pd.DataFrame({"name": names, "category": category.to_pandas(), "valence": valence.to_pandas()})


def _from_xml(files: dict[str, Path]) -> pd.DataFrame:
    """Synsets are named by their offsets in WordNet 3.0; all but nouns take their category from a noun."""
    if len(files) < 2:
        raise KgError(f"{next(iter(files.values()))} needs both a-hierarchy.xml and a-synsets-30.xml. Add the other.")
    hierarchy, synsets = (parse_xml(str(files[name]), files[name].read_bytes()) for name in sorted(files))
    parents = {category.get("name"): category.get("isa") for category in hierarchy}
    categories = {noun.get("id"): noun.get("categ") for noun in synsets.iter("noun-syn")}
    rows = []
    for entry in synsets.iterfind("*/*[@id]"):
        category = categories.get(entry.get("noun-id") or entry.get("id"))
        while category and parents.get(category) not in [f"{valence}-emotion" for valence in _VALENCES]:
            category = parents.get(category)
        pos, _, offset = entry.attrib["id"].partition("#")
        if category and (synset := wordnet().synset_from_pos_and_offset(pos, int(offset))):
            valence = str(parents[category]).removesuffix("-emotion")
            rows += [(concept_name(name), category.rpartition("-")[2], valence) for name in synset.lemma_names()]
    return pd.DataFrame(rows, columns=["name", "category", "valence"])
