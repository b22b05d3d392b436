"""Names and glosses for the discovered primitives."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from models.primitives.clustering import membership
from models.primitives.definitions import definitions
from models.primitives.discovery import Clusters
from models.primitives.matrices import shares, strongest
from models.primitives.meaning import Meanings
from models.primitives.taxonomy import ancestors, in_fields
from models.primitives.vocabulary import Vocabulary

_KINDS = {"verb": "action", "adj": "state", "adv": "state", "noun": "thing"}
_COVERED = 0.55  # the share of a cluster that must lie under the sense that names it


def describe(vocabulary: Vocabulary, meanings: Meanings, clusters: Clusters) -> pd.DataFrame:
    """By cluster: name, kind, origin and gloss.

    A discovered primitive is named after its most frequent typical member. Where its members are different things of
    one kind, that would mislead, and the kind names it: FRUIT, not APPLE.
    """
    label, spelling = np.where(clusters.source < 0, clusters.label, -1), vocabulary.words["concept"].to_numpy(object)
    weight = np.log(2 + meanings.frequency)
    members = shares(membership(label, weight**2, max(label.max() + 1, len(definitions()))))
    own_senses = members @ meanings.senses
    covers = own_senses @ ancestors(vocabulary, 0.96, 5)
    classes = strongest(sparse.csr_array(covers.multiply(covers >= _COVERED)))
    main_sense, concrete = strongest(meanings.senses), in_fields(vocabulary, "concrete")
    states = own_senses @ in_fields(vocabulary, "qualities")
    heads, glosses = (vocabulary.synsets[column].to_numpy(object) for column in ("lemma", "gloss"))
    ranked = pd.DataFrame({"label": label, "rank": -(weight + 6 * clusters.similarity)}).sort_values(
        "rank", kind="stable"
    )
    groups = {number: rows.to_numpy() for number, rows in ranked.groupby("label").groups.items()}

    found = {}
    for number, one in enumerate(definitions()):
        anchor = vocabulary.find([one.anchors[0][0]], one.anchors[0][1])[0]
        gloss = glosses[main_sense[anchor]] if main_sense[anchor] >= 0 else one.anchors[0][0]
        found[number] = (one.name, one.kind, "defined", gloss)
    taken = {one.name for one in definitions()}
    use = np.bincount(label + 1, meanings.frequency)[1:]
    for number in sorted((n for n in groups if n >= len(definitions())), key=lambda n: -use[n]):
        words, kind, pos = groups[number], classes[number], vocabulary.pos[groups[number][0]]
        usual = meanings.senses[words[:1]].multiply(own_senses[[number]]).tocsr()
        sense = usual.indices[usual.data.argmax()]
        names = list(spelling[words[:4]])
        various = concrete[sense] and covers[number, sense] < 0.4
        if various and kind >= 0 and _label(heads[kind]) not in taken:
            sense, names = kind, [heads[kind]]
        elif various and len(names) > 1:
            sense, names = kind if kind >= 0 else sense, [f"{names[0]} and {names[1]}"]
        name = next(name for name in _candidates(names, pos) if name not in taken)
        taken.add(name)
        found[number] = (name, "state" if states[number] > 0.5 else _KINDS[pos], "discovered", glosses[sense])
    return pd.DataFrame.from_dict(found, orient="index", columns=["name", "kind", "origin", "gloss"]).sort_index()


def _label(word: str) -> str:
    return re.sub(r"\W+", "_", word.replace("'", "")).strip("_").upper()


def _candidates(words: list[str], pos: str) -> Iterator[str]:
    yield from map(_label, words[:2])
    yield _label(f"{words[0]} {pos}")
    number = 2
    while True:
        yield _label(f"{words[0]} {pos} {number}")
        number += 1
