"""Names and glosses for the discovered primitives."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from models.primitives.clustering import membership
from models.primitives.definitions import definitions
from models.primitives.discovery import Clusters
from models.primitives.matrices import Floats, Numbers, matrix, scale_rows, shares, strongest
from models.primitives.meaning import Meanings
from models.primitives.taxonomy import ancestors, in_fields
from models.primitives.vocabulary import Vocabulary

_KINDS = {"verb": "action", "adj": "state", "adv": "state", "noun": "thing"}
_APT = 0.4  # the F-measure at which a class names a cluster


class _Title(NamedTuple):
    names: list[str]  # in order of preference
    sense: int  # the synset whose gloss describes the cluster
    namesakes: list[int]  # the words that a thing must be a kind of, or like, to stay in the cluster


def describe(vocabulary: Vocabulary, meanings: Meanings, clusters: Clusters) -> pd.DataFrame:
    """By cluster: name, kind, origin, gloss and namesakes. The most used cluster has the first choice of name."""
    namer, glosses = _Namer(vocabulary, meanings, clusters), vocabulary.synsets["gloss"].to_numpy(object)
    found, leading = {}, vocabulary.anchors.drop_duplicates("primitive").index.to_numpy()
    for number, (one, word, sense) in enumerate(
        zip(definitions(), leading, strongest(meanings.senses[leading]), strict=True)
    ):
        gloss = glosses[sense] if sense >= 0 else one.anchors[0][0]
        found[number] = (one.name, one.kind, "defined", gloss, [word] if one.kind == "thing" and one.parent else [])
    taken = {one.name for one in definitions()}
    totals = np.bincount(clusters.voters + 1, meanings.frequency)[1:]
    for number in sorted(set(namer.groups.index) - {-1, *found}, key=lambda number: (-totals[number], number)):
        title, pos = namer.title(number, taken), vocabulary.pos[namer.groups[number][0]]
        name = next(name for name in _candidates(title.names, pos) if name not in taken)
        taken.add(name)
        kind = "state" if namer.is_quality[number] else _KINDS[pos]
        found[number] = (name, kind, "discovered", glosses[title.sense], title.namesakes)
    columns = ["name", "kind", "origin", "gloss", "namesakes"]
    return pd.DataFrame.from_dict(found, orient="index", columns=columns).sort_index()


class _Namer:
    def __init__(self, vocabulary: Vocabulary, meanings: Meanings, clusters: Clusters) -> None:
        label, use, concept = clusters.voters, np.log(2 + meanings.frequency), vocabulary.words["concept"]
        weights = use**2 - 0.4
        members = membership(label, weights, max(label.max() + 1, len(definitions())))
        self._meanings, self._pos, self._spelling = meanings, vocabulary.pos, concept.to_numpy(object)
        self._senses = shares(members) @ meanings.senses
        self._classes, self._aptness = _classes(vocabulary, meanings, members, weights)
        self._is_concrete = self._senses @ in_fields(vocabulary, "concrete") > 0.5
        self.is_quality = self._senses @ in_fields(vocabulary, "qualities") > 0.5
        self._relational = (vocabulary.synsets["lexname"] == "adj.pert").to_numpy()  # "neural", "coastal"
        # A class is named by a word that usually means it, and among rare ones by WordNet's first.
        usual = meanings.senses.multiply(meanings.senses >= 0.35).tocsr()
        first = concept.isin(vocabulary.synsets["lemma"].unique()).to_numpy()
        self._spokesmen = strongest(scale_rows(usual, use + 0.3 * first).T.tocsr())
        abbreviated = (concept.str.len() < 3).to_numpy()
        order = np.argsort(-(use + 7 * clusters.similarity - 3 * abbreviated), kind="stable")
        self.groups = pd.Series(order).groupby(label[order]).agg(list)  # members, the most frequent and typical first

    def title(self, number: int, taken: set[str]) -> _Title:
        """After the leading member, unless the members are different things of one kind: BIRD, not SPARROW.

        Where no class fits such a cluster, its two leading members name it together.
        """
        words, kind, aptness = self.groups[number], self._classes[number], self._aptness[number]
        own, shared = _row(self._meanings.senses, words[0]), _row(self._senses, number)
        sense, concrete = max(own, key=lambda sense: own[sense] * shared[sense]), self._is_concrete[number]
        both = [" and ".join(self._spelling[words[:2]])]
        if self._pos[words[0]] == "noun" and aptness[sense] < 0.65 * aptness[kind]:
            spokesman = self._spokesmen[kind]
            if aptness[kind] >= _APT + (0 if concrete else 0.1) and self._can_name(spokesman, taken):
                return _Title([self._spelling[spokesman]], kind, [spokesman] if concrete else [])
            if concrete and aptness[sense] < _APT:
                return _Title(both, sense, words[:2])
        if self._relational[sense] and shared[sense] < 0.3:
            return _Title(both, sense, [])
        # If the first name is taken, another member's will do; among things, only a synonym's.
        synonyms = [word for word in words[:6] if _row(self._meanings.senses, word).get(sense, 0) >= 0.3]
        names = self._spelling[words[: 1 if concrete else 2] + synonyms].tolist()
        return _Title(names, sense, words[:1] if concrete else [])

    def _can_name(self, word: int, taken: set[str]) -> bool:
        """A name must be free, and either familiar or a plain compound such as "baked goods"."""
        familiar = self._meanings.frequency[word] >= 3 or self._spelling[word].count(" ") == 1
        return word >= 0 and familiar and _label(self._spelling[word]) not in taken


def _classes(
    vocabulary: Vocabulary, meanings: Meanings, members: sparse.csr_array, weights: Floats
) -> tuple[Numbers, list[dict[int, float]]]:
    """Each cluster's best class, and the F-measure of every class: does it hold the members, and little else?"""
    lineage = ancestors(vocabulary, 1.0, 8)
    shared = (members @ meanings.senses @ lineage).tocoo()
    sizes, class_sizes = members.sum(axis=1), weights @ meanings.senses @ lineage
    scores = 2 * shared.data / (1.5 * sizes[shared.row] + 0.5 * class_sizes[shared.col])
    aptness = matrix(shared.row, shared.col, scores, shared.shape)
    return strongest(aptness), [_row(aptness, number) for number in range(len(sizes))]


def _row(rows: sparse.csr_array, number: int) -> dict[int, float]:
    entries = slice(rows.indptr[number], rows.indptr[number + 1])
    return dict(zip(rows.indices[entries].tolist(), rows.data[entries].tolist(), strict=True))


def _label(word: str) -> str:
    return re.sub(r"\W+", "_", word.replace("'", "")).strip("_").upper()


def _candidates(words: list[str], pos: str) -> Iterator[str]:
    yield from map(_label, words)
    yield _label(f"{words[0]} {pos}")
    number = 2
    while True:
        yield _label(f"{words[0]} {pos} {number}")
        number += 1
