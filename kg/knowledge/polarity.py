"""Polarity's second step: a closed form over the stored bases and users' corrections.

`cypher/corrections/changes.cypher` computes the same for one correction, and tests hold the two equal.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from kg.knowledge.algebra import compose

_SIGNS = {"IS_A": 1, "BRINGS_ABOUT": 1, "UNDOES": -1, "OPPOSITE_OF": -1}
_STEPS = ((4, ["IS_A"]), (2, ["BRINGS_ABOUT", "UNDOES"]), (1, ["OPPOSITE_OF"]))  # each with how remote it makes a value


def steer(names: pd.Series, links: pd.DataFrame, corrections: Mapping[str, float]) -> pd.Series:
    """The value that corrections give each primitive that they reach, by name.

    A primitive looks to itself, then its opposite, then the states that it brings about or undoes, then does the same
    from its broader primitive. The nearest corrections decide, signed and scaled by the links on the way.
    """
    both_ways = links[links["type"] == "OPPOSITE_OF"].rename(columns={"start": "end", "end": "start"})
    links = pd.concat([links, both_ways]).reindex(columns=["start", "type", "end", "strength"])
    links = links.assign(by=links["type"].map(_SIGNS).astype(float) * links["strength"].astype(float).fillna(1.0))
    paths = pd.DataFrame({"name": names, "start": names, "factor": 1.0, "remoteness": 0})
    for cost, kinds in _STEPS:
        on = paths.merge(links[links["type"].isin(kinds)], on="start")
        on = on.assign(start=on["end"], factor=on["factor"] * on["by"], remoteness=on["remoteness"] + cost)
        paths = pd.concat([paths, on[paths.columns]], ignore_index=True)
    paths = paths.assign(value=paths["factor"] * paths["start"].map(corrections).astype(float)).dropna(subset="value")
    nearest = paths[paths["remoteness"] == paths.groupby("name")["remoteness"].transform("min")]
    return nearest.groupby("name")["value"].mean()


def concept_polarities(
    uses: pd.DataFrame, composed: pd.DataFrame, steers: pd.Series, corrections: Mapping[tuple[str, str | None], float]
) -> pd.DataFrame:
    """`uses` (concept, pos, base, primitive, similarity, effect) with `polarity`, and `corrected` if not from its base.

    A concept's own correction wins, then its primitive's. A phrase is composed anew if a word of it is corrected.
    """
    forced = uses["primitive"].map(steers).astype(float) * uses["similarity"]
    own = uses[uses["concept"].isin({name for name, _ in corrections})]
    for row, name, pos in zip(own.index, own["concept"], own["pos"], strict=True):
        forced[row] = corrections.get((name, pos), corrections.get((name, None), forced[row]))
    words = uses.assign(value=forced.fillna(uses["base"]), corrected=forced.notna())
    parts = composed.merge(
        words[["concept", "pos", "value", "corrected", "effect"]], left_on=["end", "pos"], right_on=["concept", "pos"]
    )
    operators, arguments = (parts[parts["role"] == role] for role in ("operator", "argument"))
    pairs = operators.merge(arguments, on="start", suffixes=("", "_argument")).query("corrected or corrected_argument")
    values = compose(pairs["value"], pairs["effect"], pairs["pos"] == "verb", pairs["value_argument"])
    forced = forced.fillna(uses["concept"].map(dict(zip(pairs["start"], values, strict=True))).astype(float))
    return uses.assign(polarity=forced.fillna(uses["base"]), corrected=forced.notna())


def entity_polarities(entities: pd.DataFrame, is_a: pd.DataFrame, uses: pd.DataFrame) -> np.ndarray:
    """The weighted mean of each entity's concepts as nouns; 0 for one that is `neutral`."""
    nouns = uses[uses["pos"] == "noun"].set_index("concept")["polarity"]
    weighted = (is_a["end"].map(nouns).astype(float).fillna(0.0) * is_a["weight"]).groupby(is_a["start"]).sum()
    means = entities["name"].map(weighted / is_a.groupby("start")["weight"].sum()).astype(float).fillna(0.0)
    return np.where(entities["neutral"], 0.0, means)
