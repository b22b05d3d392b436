"""`--size small`: the best part of the graph, for hosted instances with a limit on nodes and links."""

from collections.abc import Collection

import pandas as pd

from kg.build.stage import Tables
from kg.graph.schema import KNOWLEDGE_LABELS

MOST_NODES, MOST_LINKS = 200_000, 400_000
_SHARES = {"Entity": 0.05, "Roleset": 0.06, "Role": 0.0}  # of the nodes, at most; concepts take the rest
_FIRST = ["EXPRESSES", "COMPOSED_OF", "FORM_OF", "ANTONYM", "EVOKES"]


def trim(tables: Tables, corrected: Collection[str]) -> Tables:
    """All primitives stay. Concepts go by what analysis needs, then by their links; links by their job, then weight."""
    links, kept = tables["links"], {"Primitive": tables["Primitive"], "Rule": tables["Rule"]}
    degree = pd.concat([links["start"], links["end"]]).value_counts()
    for label, share in _SHARES.items():
        nodes = tables[label]
        polar = nodes["neutral"].eq(False) if "neutral" in nodes else 0
        kept[label] = _best(nodes, nodes["name"].map(degree).fillna(0) + 1e6 * polar, int(share * MOST_NODES))
    names = tables["Concept"]["name"]
    needed = names.isin([*corrected, *tables["seeds"]["concept"]]) if "seeds" in tables else names.isin(corrected)
    placed = names.isin(links.loc[links["type"] == "EXPRESSES", "start"]) & ~names.str.contains(" ")
    room = MOST_NODES - 1 - sum(map(len, kept.values()))  # one node is the graph's state
    kept["Concept"] = _best(tables["Concept"], names.map(degree).fillna(0) + 1e7 * needed + 1e6 * placed, room)
    for end in ("start", "end"):
        present = pd.Series(False, index=links.index)
        for label in KNOWLEDGE_LABELS:
            present |= (links[f"{end}_label"] == label) & links[end].isin(kept[label]["name"])
        links = links[present]
    job = links["type"].map({kind: len(_FIRST) - place for place, kind in enumerate(_FIRST)}).fillna(0)
    job = job.mask(links["start_label"].isin(["Primitive", "Entity"]), len(_FIRST) + 1)
    strength = links.reindex(columns=["weight", "score"]).max(axis=1).groupby(links["type"]).rank(pct=True).fillna(0)
    return tables | kept | {"links": _best(links, 2 * job + strength, MOST_LINKS)}


def _best(rows: pd.DataFrame, merit: pd.Series, count: int) -> pd.DataFrame:
    chosen = merit.sort_values(ascending=False, kind="stable").index[: max(count, 0)]
    return rows.loc[chosen.sort_values()].reset_index(drop=True)
