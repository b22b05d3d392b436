"""The stage's results as the graph's tables.

`words` is the vocabulary's table with each word's base, origin, note, label, similarity, frequency, and `kept`: whether
it belongs in the graph.
"""

import numpy as np
import pandas as pd

from kg.build.stage import links
from kg.knowledge.algebra import POLAR
from models.primitives import moods
from models.primitives.clustering import membership
from models.primitives.definitions import definitions
from models.primitives.matrices import Floats, shares
from models.substitution.vectors import unit

EMBEDDED = 40_000  # concepts that keep their place in AffectiveSpace, the most frequent ones


def base_table(words: pd.DataFrame) -> pd.DataFrame:
    table = words.loc[words["kept"], ["concept", "pos", "base", "origin", "note"]]
    return table.assign(base=table["base"].where(table["origin"] == "seed", table["base"].round(3)))


def _embeddings(space: Floats) -> list[np.ndarray]:
    return list(space.astype(float).round(3))


def primitive_table(
    primitives: pd.DataFrame, words: pd.DataFrame, say: Floats, strengths: Floats, space: Floats
) -> pd.DataFrame:
    members = shares(membership(words["label"].to_numpy(), say + 0.1, len(primitives)))
    felt = members @ strengths
    for number, one in enumerate(definitions()):
        felt[number] += np.array(moods.MOODS) == one.mood
    counts = words.query("kept and label >= 0").groupby("label")["concept"].nunique()
    table = primitives.assign(
        base=primitives["base"].round(3),
        members=counts.reindex(primitives.index, fill_value=0),
        embedding=_embeddings(unit(members @ space)),
    )
    return table.join(moods.affect(felt, table["base"].to_numpy()))


def concept_table(words: pd.DataFrame, strengths: Floats, space: Floats) -> pd.DataFrame:
    kept = words[words["kept"]]
    main = kept.drop_duplicates("concept")
    polar = main[main["base"].abs() >= POLAR]
    use = kept.groupby("concept")["frequency"].transform("sum")[main.index]
    placed = use[(use > 0) & space[main.index].any(axis=1)].nlargest(EMBEDDED).index
    table = moods.affect(strengths[polar.index], polar["base"].to_numpy()).set_axis(polar.index)
    table = table.join(pd.Series(_embeddings(space[placed]), placed, dtype=object, name="embedding"), how="outer")
    table = table.reindex(table.index.union(main.index[~main["in_graph"]]))
    return table.assign(name=words["concept"]).reset_index(drop=True)


def link_table(names: pd.Series, relations: pd.DataFrame, words: pd.DataFrame) -> pd.DataFrame:
    relations = relations.assign(
        start=relations["start"].map(names),
        end=relations["end"].map(names),
        strength=relations["strength"].astype(float).round(3),
    )
    members = words.query("kept and label >= 0")
    expresses = pd.DataFrame(
        {
            "start": members["concept"],
            "end": members["label"].map(names),
            "pos": members["pos"],
            "similarity": members["similarity"].astype(float).round(3),
        }
    )
    return pd.concat(
        [links(relations, "Primitive", "Primitive"), links(expresses, "Concept", "Primitive", "EXPRESSES")],
        ignore_index=True,
    )
