"""The clusters made true to their names and free of opposites, and then passed on to the words that follow others."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from models.primitives.clustering import membership
from models.primitives.definitions import definitions
from models.primitives.discovery import SMALLEST, Clusters
from models.primitives.interactions import follow_result_verbs
from models.primitives.matrices import Numbers, blocks, pick, strongest
from models.primitives.meaning import Meanings
from models.primitives.taxonomy import ancestors
from models.primitives.vocabulary import Vocabulary

KIND = 0.5  # the similarity given to a thing that only its descent places
ALIKE = 0.55  # the similarity to a cluster's namesake at which a thing need not be a kind of it


def tidy(
    vocabulary: Vocabulary, meanings: Meanings, clusters: Clusters, primitives: pd.DataFrame, apart: NDArray[np.bool_]
) -> tuple[Clusters, pd.DataFrame]:
    """Both are numbered anew, without the clusters that end up too small."""
    first, label, similarity = len(definitions()), clusters.label.copy(), clusters.similarity.copy()
    strays = _strays(vocabulary, meanings, label, primitives["namesakes"])
    label[strays] = pd.Series(label[strays]).map(clusters.parents["parent"]).fillna(-1).to_numpy(int)
    similarity[strays] *= 0.8
    loose = np.union1d(strays, np.flatnonzero((label < 0) & (clusters.source < 0) & ~apart))
    kinds = _nearest_kinds(vocabulary, meanings, loose, primitives["namesakes"])
    label[loose[kinds >= 0]], similarity[loose[kinds >= 0]] = kinds[kinds >= 0], KIND

    outcome, verb = follow_result_verbs(vocabulary, label, clusters.parents), vocabulary.words["verb"].to_numpy()
    moved = (outcome >= 0) & ((label < 0) | (label >= first))
    label[moved], similarity[moved] = outcome[moved], 0.9 * similarity[verb[moved]]
    heirs = (clusters.source >= 0) & ~moved
    for _ in range(2):  # "qualities" follows "quality", which may follow an adjective
        source = clusters.source[heirs]
        label[heirs], similarity[heirs] = label[source], similarity[source].clip(max=0.99)

    one, other = clusters.opposed.nonzero()
    standing = similarity - heirs
    label[one[(label[one] == label[other]) & (standing[one] <= standing[other]) & (standing[one] < 1)]] = -1

    sizes = membership(label, clusters.source < 0, primitives.index.max() + 1).sum(axis=1)
    kept = np.flatnonzero((sizes >= SMALLEST) | (np.arange(len(sizes)) < first))
    numbers = pd.Index(kept).get_indexer(np.arange(len(sizes)))
    parents = clusters.parents[clusters.parents.index.isin(kept)]
    tidied = replace(
        clusters,
        label=pick(numbers, label, -1),
        similarity=similarity,
        parents=parents.set_axis(numbers[parents.index]),
    )
    return tidied, primitives.loc[kept].drop(columns="namesakes").reset_index(drop=True)


def _strays(vocabulary: Vocabulary, meanings: Meanings, label: Numbers, namesakes: pd.Series) -> Numbers:
    """The things that are neither a kind of what names their cluster nor much like it: a screwdriver is no HAMMER."""
    named = namesakes.explode().dropna().astype(int).rename("namesake")
    pairs = pd.DataFrame({"label": label}).join(named, on="label", how="inner")
    words, names = pairs.index.to_numpy(), pairs["namesake"].to_numpy()
    meant = meanings.senses >= 0.15
    under = (meanings.senses[words] @ ancestors(vocabulary, 1.0, 10)).multiply(meant[names]).sum(axis=1) >= 0.2
    fits = under.copy()
    for block in blocks(np.flatnonzero(~under)):
        fits[block] = meanings.points(words[block]).paired(meanings.points(names[block])) >= ALIKE
    return np.setdiff1d(words, words[fits])


def _nearest_kinds(vocabulary: Vocabulary, meanings: Meanings, words: Numbers, namesakes: pd.Series) -> Numbers:
    """For each word, the cluster that is named after the nearest thing that it is a kind of, or -1."""
    named = namesakes[namesakes.map(len) == 1].explode().astype(int)
    meant = (meanings.senses[named.to_numpy()] >= 0.3).T
    under = meanings.senses[words] @ ancestors(vocabulary, 0.9, 6) @ meant
    return pick(named.index, strongest(under.multiply(under >= 0.4).tocsr()), -1)
