"""Clusters of words that can stand for each other, found within one part of speech."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from models.primitives.matrices import Floats, Numbers, blocks, matrix
from models.primitives.meaning import Points

_APART = 1e6  # a distance that keeps two clusters apart even when averaged over all their pairs


def discord(first: Floats, second: Floats) -> Floats:
    """What two polarities take from a similarity: a little for their gap, and much for opposite signs."""
    return 0.15 * np.abs(first - second) + np.clip(-8 * first * second - 0.05, 0, 0.5)


def agglomerate(points: Points, polarity: Floats, defined: Numbers, opposed: sparse.csr_array, least: float) -> Numbers:
    """Average linkage down to a mean similarity of `least`.

    `defined` numbers the anchors by their primitive and is -1 elsewhere. Anchors of one primitive must link; those of
    different ones, and `opposed` words, cannot.
    """
    if len(defined) < 2:
        return np.zeros(len(defined), int)
    distance = points.similarity(points)
    for rows in blocks(np.arange(len(distance)), 256):
        distance[rows] = np.maximum(1 - distance[rows] + discord(polarity[rows, None], polarity), 1e-3)
    distance[opposed.nonzero()] = _APART
    anchors = np.flatnonzero(defined >= 0)
    distance[np.ix_(anchors, anchors)] = np.where(defined[anchors, None] == defined[anchors], 0, _APART)
    distance = squareform(distance, checks=False).astype(float)
    return fcluster(linkage(distance, "average"), 1 - least, "distance") - 1


def membership(labels: Numbers, weights: ArrayLike, count: int) -> sparse.csr_array:
    """Clusters × words."""
    return matrix(labels, np.arange(len(labels)), weights, (count, len(labels)))


def nearest(
    points: Points, polarity: Floats, rows: Numbers, centres: Points, centre_polarity: Floats, bonus: sparse.csr_array
) -> tuple[Numbers, Floats]:
    """The best centre for each of the `rows`, and its fit: similarity, less discord, plus `bonus` (rows × centres)."""
    best, fit = np.full(len(rows), -1), np.zeros(len(rows), np.float32)
    for block in blocks(np.arange(len(rows) if len(centre_polarity) else 0)):
        scores, extra = points[rows[block]].similarity(centres), bonus[block].tocoo()
        scores[extra.row, extra.col] += extra.data
        # Polarities are rounded so that discord is a small table.
        levels, level = np.unique(polarity[rows[block]].round(1), return_inverse=True)
        scores -= discord(levels[:, None], centre_polarity)[level]
        best[block], fit[block] = scores.argmax(axis=1), scores.max(axis=1)
    return best, fit
