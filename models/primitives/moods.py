"""SenticNet's four affective dimensions and two moods (the Hourglass of Emotions)."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from kg.knowledge.algebra import POLAR
from models.primitives.definitions import language
from models.primitives.diffusion import diffuse
from models.primitives.matrices import Floats
from models.primitives.vocabulary import Vocabulary

MOODS = list(language()["moods"])
DIMENSIONS = list(dict.fromkeys(dimension for dimension, _ in language()["moods"].values()))
# How much of each mood a polar word is taken to have when nothing says more. Zero rules the mood out.
_POSITIVE = {"joy": 3, "admiration": 2, "interest": 1, "surprise": 0.1}
_NEGATIVE = {"sadness": 3, "disgust": 2, "anger": 1, "fear": 1, "surprise": 0.1}


def mood_strengths(vocabulary: Vocabulary, weights: sparse.csr_array, concepts: pd.DataFrame) -> Floats:
    """Words × moods, diffused from the anchors and from WordNet-Affect along the links that keep a sign."""
    seeds = np.zeros((len(vocabulary), len(MOODS)), np.float32)
    if "emotions" in concepts:
        emotions = concepts.set_index("name")["emotions"].dropna().map(" ".join).astype("str")
        words = vocabulary.find(emotions.index)
        seeds[words] = np.column_stack([emotions.str.contains(language()["emotions"][mood]) for mood in MOODS])
    anchors = vocabulary.anchors
    seeds[anchors.index] = np.column_stack([anchors["mood"] == mood for mood in MOODS])
    fixed = seeds.sum(axis=1) > 0
    fixed[anchors.index] = True
    weights, padding = weights.maximum(0), (0, weights.shape[0] - len(seeds))
    reached = diffuse(weights, np.pad(seeds, (padding, (0, 0))), np.pad(fixed, padding))
    # A seed has one mood of its own, and takes its lesser ones from its neighbours.
    return (reached + weights @ reached)[: len(seeds)]


def fit_to_polarity(strengths: Floats, polarity: NDArray[np.float64]) -> NDArray[np.float64]:
    """The moods that agree with each polarity, scaled so that the strongest is as strong as it."""
    positive, negative = (np.array([prior.get(mood, 0) for mood in MOODS]) for prior in (_POSITIVE, _NEGATIVE))
    prior = np.where(polarity[:, None] > 0, positive, negative)
    fitting = np.where(prior > 0, strengths + 1e-3 * prior, 0)
    return fitting / fitting.max(axis=1, keepdims=True) * np.abs(polarity)[:, None]


def dimensions(strengths: Floats, polarity: NDArray[np.float64]) -> NDArray[np.float64]:
    """Rows × `DIMENSIONS`. Of a dimension's two moods the stronger one gives its value."""
    fitting, values = fit_to_polarity(strengths, polarity), np.zeros((len(polarity), len(DIMENSIONS)))
    for strength, (dimension, direction) in zip(fitting.T, language()["moods"].values(), strict=True):
        column = values[:, DIMENSIONS.index(dimension)]
        column[:] = np.where(strength > np.abs(column), direction * strength, column)
    return values


def affect(strengths: Floats, polarity: NDArray[np.float64]) -> pd.DataFrame:
    """The dimensions, and `moods`: those of the two strongest dimensions, missing for a neutral row."""
    values = dimensions(strengths, polarity)
    mood_of = {(DIMENSIONS.index(dimension), sign > 0): mood for mood, (dimension, sign) in language()["moods"].items()}
    leading = np.argsort(-np.abs(values), axis=1, kind="stable")[:, :2]
    moods = [
        [mood_of[column, row[column] > 0] for column in columns] if polar else None
        for row, columns, polar in zip(values.tolist(), leading.tolist(), np.abs(polarity) >= POLAR, strict=True)
    ]
    return pd.DataFrame(values.round(3) + 0.0, columns=DIMENSIONS).assign(moods=pd.Series(moods, dtype=object))
