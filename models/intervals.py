"""Confidence intervals for the figures that `kg eval` prints."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def estimate(
    items: ArrayLike, statistic: Callable[[NDArray[Any]], Any] = np.mean, draws: int = 1000, seed: int = 0
) -> dict[str, float]:
    """A statistic in per cent, with its 95% bootstrap interval over the rows of `items`."""
    rows, random = np.asarray(items), np.random.default_rng(seed)
    resampled = [statistic(rows[random.integers(len(rows), size=len(rows))]) for _ in range(draws)]
    value, low, high = (round(100 * float(x), 1) for x in (statistic(rows), *np.percentile(resampled, [2.5, 97.5])))
    return {"value": value, "low": low, "high": high, "n": len(rows)}


def f1(counts: NDArray[Any]) -> float:
    """F1 from rows of (right, found, gold) counts."""
    right, found, gold = counts.sum(axis=0)
    return float(2 * right / max(found + gold, 1))
