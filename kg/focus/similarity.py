"""How alike two words are: by their topics, or by WordNet."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.focus.topics import Distributions

# Equal distributions diverge by 0, which has no reciprocal.
_LEAST_DIVERGENCE = 0.01
_WORDNET_PARTS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_SENSES = 3  # of a word, the commonest first


def dot_product(left: Distributions, right: Distributions) -> NDArray[np.float32]:
    """Row by row (Zou et al. 2015, eqs. 2 and 3)."""
    return np.einsum("it,it->i", left, right)


def inverse_divergence(left: Distributions, right: Distributions) -> NDArray[np.float32]:
    """The reciprocal of the symmetric KL divergence, over topics that both rows have (eqs. 4 and 5)."""
    ratio = np.divide(left, right, out=np.ones_like(left), where=(left > 0) & (right > 0))
    return np.reciprocal(np.maximum(dot_product(left - right, np.log2(ratio)), _LEAST_DIVERGENCE))


TOPIC_SIMILARITIES: dict[str, Callable[[Distributions, Distributions], NDArray[np.float32]]] = {
    "dot": dot_product,
    "kl": inverse_divergence,
}


def wordnet_similarity(lemma: str, pos: str, other: str, other_pos: str) -> float:
    """Path similarity of two nouns or two verbs; 1 for adjectives or adverbs that are synonyms or "similar to"."""
    part = _WORDNET_PARTS[pos]
    if part != _WORDNET_PARTS[other_pos]:
        return 0.0
    near, other_near = _neighbourhood(lemma, part), _neighbourhood(other, part)
    shortest = min((near[sense] + other_near[sense] for sense in near.keys() & other_near.keys()), default=None)
    if shortest is None:
        return 0.0
    return 1 / (shortest + 1) if part in "nv" else float(shortest <= 1)


@lru_cache(maxsize=50_000)
def _neighbourhood(lemma: str, part: str) -> dict[str, int]:
    """The distance from a word's nearest sense to each sense above it, or similar to it.

    Meeting two of these gives NLTK's `path_similarity` for the closest senses, without its search for every pair.
    """
    from kg.resources import wordnet

    distances: dict[str, int] = {}
    senses = wordnet().synsets(lemma, part)[:_SENSES]
    for name, distance in (pair for sense in senses for pair in _reachable(sense, part)):
        distances[name] = min(distance, distances.get(name, distance))
    return distances


def _reachable(sense: Any, part: str) -> list[tuple[str, int]]:
    if part not in "nv":
        return [(sense.name(), 0), *((similar.name(), 1) for similar in sense.similar_tos())]
    above = [(hypernym.name(), distance) for hypernym, distance in sense.hypernym_distances()]
    # Verbs have many roots. NLTK joins them under one more, a step beyond the farthest.
    return [*above, ("", 1 + max(distance for _, distance in above))] if part == "v" else above
