"""The polar concepts as a file: in the two forms of the published SenticNet, or as a table."""

from collections import defaultdict
from collections.abc import Callable
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pandas as pd

from kg.errors import KgError, UsageError
from kg.graph.store import Store
from kg.knowledge.algebra import POLAR
from kg.texts.export import drafted
from kg.texts.sheets import write_csv

DIMENSIONS = ["pleasantness", "attention", "sensitivity", "aptitude"]
RELATED = [f"related_{number}" for number in range(1, 6)]
COLUMNS = ["concept", "pos", "primitive", *DIMENSIONS, "mood", "second_mood", "label", "polarity", *RELATED]
# How much each kind of link says that two concepts are related.
_CLOSENESS = {"SUBSTITUTES": 1.5, "SYNONYM": 1.2, "FORM_OF": 1.0, "COMPOSED_OF": 1.0, "SIMILAR_TO": 0.8}
_CLOSENESS |= {"DERIVED_FROM": 0.6, "IS_A": 0.4, "CAUSES": 0.3, "RELATED_TO": 0.2}


def export_lexicon(store: Store, out: Path) -> int:
    """Write the concepts that have a polarity, with corrections in force, and return their number."""
    write = _WRITERS.get(out.suffix.lower())
    if write is None:
        raise UsageError(f"{out} has no ending that the lexicon can be written in. Use {', '.join(_WRITERS)}.")
    concepts = store.frame("export/lexicon_concepts", least=POLAR)
    if concepts.empty:
        raise KgError("The graph has no concept with a polarity. Run `kg build`.")
    table = lexicon_table(concepts, store.frame("export/lexicon_related", least=POLAR, types=list(_CLOSENESS)))
    with drafted(out) as draft:
        write(table, draft)
    return len(table)


def lexicon_table(concepts: pd.DataFrame, links: pd.DataFrame) -> pd.DataFrame:
    """The rows of `COLUMNS`, from those of the two queries."""
    table = _with_affect(concepts.sort_values("concept", ignore_index=True))
    table["label"] = np.where(table["polarity"] > 0, "positive", "negative")
    table[RELATED] = _related(table, links)
    return table[COLUMNS].round(3)


def _with_affect(concepts: pd.DataFrame) -> pd.DataFrame:
    """A correction scales the dimensions. Where it gave or turned the sign, the concept is plainly pleasant or not."""
    polarity, base = concepts["polarity"].to_numpy(float), concepts["base"].to_numpy(float)
    known = concepts["mood"].notna().to_numpy() & (polarity * base > 0)
    scaled = concepts[DIMENSIONS].to_numpy(float) * (polarity / np.where(known, base, 1))[:, None]
    values = np.where(known[:, None], scaled, np.outer(polarity, [1, 0, 0, 0.5])).clip(-1, 1) + 0.0
    return concepts.assign(
        **dict(zip(DIMENSIONS, values.T, strict=True)),
        mood=np.where(known, concepts["mood"], np.where(polarity > 0, "joy", "sadness")),
        second_mood=np.where(known, concepts["second_mood"], np.where(polarity > 0, "admiration", "disgust")),
    )


def _related(table: pd.DataFrame, links: pd.DataFrame) -> list[list[str]]:
    """Linked concepts of the same sign, then the commonest of the same primitive, mood and sign."""
    mutual = links[links["type"] != "COMPOSED_OF"]  # a word is not much like the phrases that it occurs in
    links = pd.concat([links, mutual.rename(columns={"concept": "other", "other": "concept"})])
    closeness = links["type"].map(_CLOSENESS).astype(float) * links["weight"].astype(float).clip(0, 1)
    links = links.assign(closeness=closeness).sort_values(["closeness", "other"], ascending=[False, True])
    linked = defaultdict(list)
    for concept, other in zip(links["concept"].tolist(), links["other"].tolist(), strict=True):
        linked[concept].append(other)
    common = table.sort_values("frequency", ascending=False, kind="stable")
    groups = [["label", "primitive"], ["label", "mood", "second_mood"], ["label"]]
    peers = []
    for keys in groups:
        firsts = {key: rows["concept"].head(len(RELATED) + 1).tolist() for key, rows in common.groupby(keys)}
        peers.append([firsts.get(key, []) for key in table[keys].itertuples(index=False, name=None)])
    found = []
    for concept, *others in zip(table["concept"].tolist(), *peers, strict=True):
        near = linked[concept][:20]
        distinct = (name for name in dict.fromkeys(chain(near, *others)) if name != concept)
        found.append(list(islice(chain(distinct, [concept] * len(RELATED)), len(RELATED))))
    return found


def _term(concept: str) -> str:
    return concept.replace(" ", "_")


def _write_text(table: pd.DataFrame, file: Path) -> None:
    rows = (f"{_term(row.concept)}\t{row.label}\t{row.polarity}\n" for row in table.itertuples())
    file.write_text("CONCEPT\tPOLARITY\tINTENSITY\n" + "".join(rows), encoding="utf-8", newline="\n")


def _write_python(table: pd.DataFrame, file: Path) -> None:
    fields = table[[*DIMENSIONS, "mood", "second_mood", "label", "polarity"]].astype(str)
    fields[["mood", "second_mood"]] = "#" + fields[["mood", "second_mood"]]
    values = fields.join(table[RELATED].map(_term)).to_numpy().tolist()
    rows = (f"senticnet[{_term(name)!r}] = {row!r}\n" for name, row in zip(table["concept"], values, strict=True))
    file.write_text("senticnet = {}\n" + "".join(rows), encoding="utf-8", newline="\n")


def _write_csv(table: pd.DataFrame, file: Path) -> None:
    write_csv(file, COLUMNS, table.fillna({"primitive": "", "pos": ""}).itertuples(index=False))


def _write_parquet(table: pd.DataFrame, file: Path) -> None:
    table.to_parquet(file, index=False)


_WRITERS: dict[str, Callable[[pd.DataFrame, Path], None]] = {
    ".txt": _write_text,
    ".py": _write_python,
    ".csv": _write_csv,
    ".parquet": _write_parquet,
}
