"""Signed, damped, seeded diffusion of polarity and moods over words and their senses.

Every node takes a weighted mean of its neighbours and of a silent one that says zero, so values fade with distance from
the seeds. Each kind of link has a fixed say however many links there are: a hundred noisy RelatedTo links weigh less
than one synonym.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from models.primitives.antonyms import lexical_antonyms, swap_prefix
from models.primitives.definitions import language
from models.primitives.matrices import Floats, matrix, scale_rows, shares
from models.primitives.vocabulary import Vocabulary

STEPS = 12
DAMPING = 0.25  # the silent neighbour's weight
DOUBT = 0.25  # the reach below which a word is too far from every seed to take their mean
GLOSS = 0.9  # how much of a gloss's polarity its sense takes

# The say that a link's end has in its start, and its start in its end.
RELATIONS = {
    "FORM_OF": (8.0, 0.3),
    "SUBSTITUTES": (1.0, 0.3),
    "SYNONYM": (0.8, 0.8),
    "SIMILAR_TO": (0.4, 0.4),
    "ANTONYM": (-0.2, -0.2),
    "IS_A": (0.3, 0.05),
    "MANNER_OF": (0.3, 0.05),
    "DEFINED_AS": (0.3, 0.1),
    "CAUSES": (0.3, 0.05),
    "HAS_PROPERTY": (0.1, 0.0),
    "RELATED_TO": (0.15, 0.15),
}


def diffuse(weights: sparse.csr_array, seeds: Floats, seeded: NDArray[np.bool_]) -> Floats:
    """Iterate x = Wx, holding the seeded rows at their values. `seeds` may have several columns."""
    free, values = scale_rows(weights, ~seeded), seeds
    for _ in range(STEPS):
        values = free @ values + seeds
    return values


def influence(vocabulary: Vocabulary) -> sparse.csr_array:
    """The signed weights W between all nodes: words first, then synsets."""
    senses, hypernyms, heads = vocabulary.senses, vocabulary.related("hypernym"), vocabulary.heads
    spoken = scale_rows(senses, np.log(3 + vocabulary.words["frequency"]))
    between_synsets = (
        0.6 * shares(hypernyms)
        + 0.15 * shares(hypernyms.T.tocsr(), 1)
        + 0.8 * shares(heads)
        + 0.6 * shares(heads.T.tocsr(), 1)
        + 0.3 * shares(vocabulary.related("also", "verb_group", "cause"), 0.5)
        + 1.0 * shares(vocabulary.related("derived"), 0.3)
        + 2.5 * shares(vocabulary.related("pertainym"))
    )
    glosses = _glosses(vocabulary)
    words = shares(sparse.hstack([_between_words(vocabulary), 3 * senses], format="csr"), DAMPING)
    synsets = sparse.hstack([2 * shares(spoken.T.tocsr(), 1.0), between_synsets], format="csr")
    totals = abs(synsets).sum(axis=1) + DAMPING + GLOSS * (np.diff(glosses.indptr) > 0)
    glosses.resize(synsets.shape)
    return sparse.vstack([words, scale_rows(synsets + GLOSS * glosses, 1 / totals)], format="csr")


def _between_words(vocabulary: Vocabulary) -> sparse.csr_array:
    shape = (len(vocabulary),) * 2
    total = -0.8 * shares(lexical_antonyms(vocabulary), 0.5)
    for prefix in language()["negating_prefixes"][:3]:
        negated, plain = swap_prefix(vocabulary, prefix, "")
        total -= matrix(negated, plain, np.where(vocabulary.pos[negated] == "adj", 0.8, 0), shape)
    total += matrix(np.arange(shape[0]), vocabulary.words["verb"], np.where(vocabulary.listed, 0.6, 2.0), shape)
    links = vocabulary.links
    links = links[
        links["type"].isin(RELATIONS) & (links["source"] != "wordnet")
    ]  # senses say more than WordNet's links
    concept = vocabulary.find(vocabulary.words["concept"])
    starts, ends = vocabulary.find(links["start"], links["pos"]), vocabulary.find(links["end"], links["pos"])
    # A link without a part of speech is heard by every part of speech of its concept.
    hearers = matrix(np.arange(shape[0]), concept, 1, shape)
    weights, tagged = links["weight"].clip(0, 1).to_numpy(), links["pos"].notna().to_numpy()
    for kind, rows in links.groupby("type").indices.items():
        exact, loose = (
            matrix(starts[some], ends[some], weights[some], shape) for some in (rows[tagged[rows]], rows[~tagged[rows]])
        )
        forward, backward = RELATIONS[kind]
        total += forward * shares(exact + hearers @ loose, 1) + backward * shares(exact.T + hearers @ loose.T, 1)
    return total


def _glosses(vocabulary: Vocabulary) -> sparse.csr_array:
    """Synsets × words. A word soon after a negator counts against: "lacking in courage"."""
    tokens = vocabulary.gloss_words
    synset, places = tokens.index.to_numpy(), np.arange(len(tokens))
    negator = tokens.isin(language()["negators"]).to_numpy()
    opens = (tokens == ";").to_numpy() | (np.diff(synset, prepend=-1) != 0)
    last_negator, clause = (np.maximum.accumulate(np.where(marks, places, -9)) for marks in (negator, opens))
    sign = np.where((last_negator >= clause) & (places - last_negator <= 5), -1, 1)
    words = vocabulary.find(tokens)
    words[negator | tokens.isin(language()["fillers"]).to_numpy()] = -1
    found = matrix(synset, words, sign, (len(vocabulary.synsets), len(vocabulary)))
    return shares(found)


def seed_values(vocabulary: Vocabulary, seeds: pd.DataFrame | None, neutral: NDArray[np.bool_]) -> pd.DataFrame:
    """`base` and `origin` of the words that diffusion must not change: anchors, then learned seeds, then names."""
    found = pd.DataFrame({"base": np.zeros(len(vocabulary)), "origin": "none"})
    anchors = vocabulary.anchors
    found.loc[anchors.index, ["base", "origin"]] = anchors[["polarity"]].assign(origin="defined").to_numpy()
    if seeds is not None:
        rows = vocabulary.find(seeds["concept"], seeds["pos"])
        found.loc[rows[rows >= 0], "base"] = seeds["polarity"].to_numpy(float)[rows >= 0]
        found.loc[rows[rows >= 0], "origin"] = "seed"
    found.loc[neutral, ["base", "origin"]] = [0.0, "none"]
    return found.assign(fixed=(found["origin"] != "none") | neutral)


def diffused_polarity(weights: sparse.csr_array, seeds: NDArray[np.floating], fixed: NDArray[np.bool_]) -> Floats:
    """The mean of the seeds that reach each word, so that it does not fade merely because its neighbours are rare."""
    padding = (0, weights.shape[0] - len(seeds))
    values, held = np.pad(seeds.astype(np.float32), padding), np.pad(fixed, padding)
    reach = diffuse(abs(weights), held.astype(np.float32), held)
    return (diffuse(weights, values, held) * np.float32(1 + DOUBT) / (reach + DOUBT))[: len(seeds)]
