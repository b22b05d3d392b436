"""Biased PageRank over many graphs at once."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kg.focus.settings import FocusSettings


def pagerank(
    transitions: csr_array, bias: NDArray[np.float64], sizes: NDArray[np.intp], settings: FocusSettings
) -> NDArray[np.float64]:
    """Every word's score (Zou et al. 2015, eq. 9, with rank flowing along incoming links).

    `transitions[i, j]` is P'(j|i). It is block-diagonal, with a block of `sizes[g]` words for each graph, and `bias`
    sums to 1 in each. A word with no way out spreads its rank as the bias does, so the scores sum to 1 too. Each graph
    stops at its own step, which makes its scores the same in any batch.
    """
    sizes = sizes[sizes > 0]
    if not len(sizes):
        return np.zeros(0)
    starts = np.cumsum(sizes) - sizes
    incoming, dangling = transitions.T, np.diff(transitions.indptr) == 0
    scores, moving = np.repeat(1 / sizes, sizes), np.ones(len(sizes), bool)
    for _ in range(settings.steps):
        stranded = np.add.reduceat(scores * dangling, starts)
        restart = np.repeat(1 - settings.damping + settings.damping * stranded, sizes)
        updated = np.where(np.repeat(moving, sizes), settings.damping * (incoming @ scores) + restart * bias, scores)
        moving &= np.maximum.reduceat(np.abs(updated - scores), starts) >= settings.tolerance
        scores = updated
        if not moving.any():
            break
    return scores
