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
    """By cluster: name, kind, origin, gloss, and `namesakes`, the words that name a cluster of concrete things.

    A discovered primitive is named after its most frequent typical member. Where its members are different things of
    one kind, that would mislead, and the kind names it: FRUIT, not APPLE.
    """
    label, spelling = clusters.voters, vocabulary.words["concept"].to_numpy(object)
    use = np.log(2 + meanings.frequency)
    weights = use**2 - 0.4
    members = membership(label, weights, max(label.max() + 1, len(definitions())))
    own_senses = shares(members) @ meanings.senses
    classes, aptness = _classes(vocabulary, meanings, members, weights)
    concrete, states = (own_senses @ in_fields(vocabulary, group) > 0.5 for group in ("concrete", "qualities"))
    # A class is named by a word that usually means it, and among rare ones by WordNet's first.
    first = vocabulary.words["concept"].isin(vocabulary.synsets["lemma"].unique()).to_numpy()
    spokesmen = strongest(
        scale_rows(meanings.senses.multiply(meanings.senses >= 0.35).tocsr(), use + 0.3 * first).T.tocsr()
    )
    glosses, main_sense = vocabulary.synsets["gloss"].to_numpy(object), strongest(meanings.senses)
    relational = (vocabulary.synsets["lexname"] == "adj.pert").to_numpy()  # "neural", "Saudi"
    abbreviated = (vocabulary.words["concept"].str.len() < 3).to_numpy()
    order = np.argsort(-(use + 7 * clusters.similarity - 3 * abbreviated), kind="stable")
    groups = pd.Series(order).groupby(label[order]).agg(list)

    found = {}
    leading = vocabulary.anchors.drop_duplicates("primitive")
    for number, (one, sense) in enumerate(zip(definitions(), main_sense[leading.index], strict=True)):
        found[number] = (one.name, one.kind, "defined", glosses[sense] if sense >= 0 else one.anchors[0][0], [])
    taken = {one.name for one in definitions()}
    totals = np.bincount(label + 1, meanings.frequency)[1:]
    for number in sorted(groups.index[groups.index >= len(definitions())], key=lambda number: -totals[number]):
        words, kind, pos = groups[number][:2], classes[number], vocabulary.pos[groups[number][0]]
        usual = _row(meanings.senses, words[0])
        sense = max(usual, key=lambda sense: usual[sense] * _row(own_senses, number).get(sense, 0))
        # If the first name is taken, another member's will do; among things, only a synonym's.
        synonyms = [word for word in groups[number][:6] if _row(meanings.senses, word).get(sense, 0) >= 0.3]
        names, namesakes = list(spelling[[words[0], *synonyms] if concrete[number] else [*words, *synonyms]]), words[:1]
        if pos == "noun" and kind != sense and aptness[number].get(sense, 0) < 0.65 * aptness[number][kind]:
            named = spokesmen[kind] >= 0 and _label(spelling[spokesmen[kind]]) not in taken
            named = named and (meanings.frequency[spokesmen[kind]] >= 3 or spelling[spokesmen[kind]].count(" ") == 1)
            if named and aptness[number][kind] >= _APT + (0 if concrete[number] else 0.1):
                sense, names, namesakes = kind, [spelling[spokesmen[kind]]], [spokesmen[kind]]
            elif concrete[number] and aptness[number].get(sense, 0) < _APT:
                names, namesakes = [" and ".join(spelling[words])], words
        elif relational[sense] and _row(own_senses, number)[sense] < 0.3:
            names = [" and ".join(spelling[words])]
        name = next(name for name in _candidates(names, pos) if name not in taken)
        taken.add(name)
        is_state = states[number] and pos == "noun"
        namesakes = namesakes if concrete[number] else []
        found[number] = (name, "state" if is_state else _KINDS[pos], "discovered", glosses[sense], namesakes)
    columns = ["name", "kind", "origin", "gloss", "namesakes"]
    return pd.DataFrame.from_dict(found, orient="index", columns=columns).sort_index()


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
