"""Names and glosses for the discovered primitives."""

import re
from collections.abc import Iterator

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


def describe(vocabulary: Vocabulary, meanings: Meanings, clusters: Clusters) -> pd.DataFrame:
    """By cluster: name, kind, origin and gloss.

    A discovered primitive is named after its most frequent typical member. Where its members are different things of
    one kind, that would mislead, and the kind names it: FRUIT, not APPLE.
    """
    label, spelling = np.where(clusters.source < 0, clusters.label, -1), vocabulary.words["concept"].to_numpy(object)
    use = np.log(2 + meanings.frequency)
    weights = use**2 - 0.4
    members = membership(label, weights, max(label.max() + 1, len(definitions())))
    own_senses = shares(members) @ meanings.senses
    classes, aptness = _classes(vocabulary, meanings, members, weights)
    concrete, states = (own_senses @ in_fields(vocabulary, group) > 0.5 for group in ("concrete", "qualities"))
    spokesmen = strongest(scale_rows(meanings.senses.power(0.5), use).T.tocsr())
    glosses, main_sense = vocabulary.synsets["gloss"].to_numpy(object), strongest(meanings.senses)
    relational = (vocabulary.synsets["lexname"] == "adj.pert").to_numpy()  # "neural", "Saudi"
    order = np.argsort(-(use + 7 * clusters.similarity), kind="stable")
    groups = pd.Series(order).groupby(label[order]).agg(list)

    found = {}
    leading = vocabulary.anchors.drop_duplicates("primitive")
    for number, (one, sense) in enumerate(zip(definitions(), main_sense[leading.index], strict=True)):
        found[number] = (one.name, one.kind, "defined", glosses[sense] if sense >= 0 else one.anchors[0][0])
    taken = {one.name for one in definitions()}
    totals = np.bincount(label + 1, meanings.frequency)[1:]
    for number in sorted(groups.index[groups.index >= len(definitions())], key=lambda number: -totals[number]):
        words, kind, pos = groups[number][:2], classes[number], vocabulary.pos[groups[number][0]]
        usual = _row(meanings.senses, words[0])
        sense = max(usual, key=lambda sense: usual[sense] * _row(own_senses, number).get(sense, 0))
        names = list(spelling[words])
        if pos == "noun" and kind != sense and aptness[number].get(sense, 0) < 0.75 * aptness[number][kind]:
            named = spokesmen[kind] >= 0 and _label(spelling[spokesmen[kind]]) not in taken
            named = named and (meanings.frequency[spokesmen[kind]] >= 3 or spelling[spokesmen[kind]].count(" ") == 1)
            if named and aptness[number][kind] >= _APT + (0 if concrete[number] else 0.1):
                sense, names = kind, [spelling[spokesmen[kind]]]
            elif concrete[number] and aptness[number].get(sense, 0) < _APT:
                names = [" and ".join(names)]
        elif relational[sense] and _row(own_senses, number)[sense] < 0.3:
            names = [" and ".join(names)]
        name = next(name for name in _candidates(names, pos) if name not in taken)
        taken.add(name)
        found[number] = (name, "state" if states[number] else _KINDS[pos], "discovered", glosses[sense])
    return pd.DataFrame.from_dict(found, orient="index", columns=["name", "kind", "origin", "gloss"]).sort_index()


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
    yield from map(_label, words[:2])
    yield _label(f"{words[0]} {pos}")
    number = 2
    while True:
        yield _label(f"{words[0]} {pos} {number}")
        number += 1
