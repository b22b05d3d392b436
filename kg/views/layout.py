"""Places for circles, so that related ones lie near each other and none overlap. The same input gives the same."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_SPOTS_PER_CIRCLE = 120
_PULL = 1.2
_REGION_SIZE = 70  # primitives in a region, on average
_MOST_REGIONS = 40
_SMOOTHINGS = 3
_ROUNDS = 25  # of k-means
_GAP = 0.8  # around a primitive, whose radius is 2.5 or more
_SHORE = 3.0  # between a region's primitives and its edge
_STRAIT = 2.5  # around a region
_LANDSCAPE = 1.55  # width over height


@dataclass(frozen=True)
class Islands:
    """Circles, gathered in round regions."""

    places: Floats
    region: NDArray[np.intp]
    typicality: Floats  # the cosine of each vector and its region's mean
    centres: Floats
    radii: Floats


def smoothed(vectors: Floats, ties: NDArray[np.intp]) -> Floats:
    """Average each vector, several times over, with those that it is tied to. `ties` has a pair of rows for each tie.

    AffectiveSpace is a random projection, and at its width only strongly polar primitives resemble each other.
    Averaging cancels the noise and leaves what neighbours share.
    """
    from scipy import sparse

    counts = sparse.coo_array((np.ones(len(ties)), tuple(ties.T)), shape=(len(vectors),) * 2).tocsr()
    weights = (counts + counts.T).sqrt()
    scale = sparse.diags_array(1 / np.sqrt(weights.sum(axis=1) + 1))  # so that a hub does not draw all to itself
    weights = scale @ weights @ scale
    for _ in range(_SMOOTHINGS):
        vectors = _unit(vectors - vectors.mean(axis=0))
        vectors = 0.2 * vectors + weights @ vectors
    return _unit(vectors)


def islands(vectors: Floats, polarities: Floats, radii: Floats) -> Islands:
    """Cluster the vectors by direction, pack each cluster into a disc, and pack the discs, negative to the left."""
    vectors = np.c_[vectors, polarities]
    region = _regions(_unit(vectors))
    members = [np.flatnonzero(region == number) for number in range(region.max() + 1)]
    places, sizes = np.zeros((len(vectors), 2)), np.zeros(len(members))
    for number, rows in enumerate(members):
        places[rows] = pack(plane(vectors[rows]), radii[rows] + _GAP)
        sizes[number] = (np.linalg.norm(places[rows], axis=1) + radii[rows]).max() + _SHORE
    means = np.array([vectors[rows].mean(axis=0) for rows in members])
    centres = pack(plane(np.c_[means, 4 * means[:, -1]]), sizes + _STRAIT, _LANDSCAPE)
    typicality = (_unit(vectors) * _unit(means)[region]).sum(axis=1)
    return Islands(places + centres[region], region, typicality, centres, sizes)


def plane(vectors: Floats) -> Floats:
    """The two principal components, with distances from the centre evened out to fill the unit disc."""
    centred = vectors - vectors.mean(axis=0)
    axes = np.linalg.svd(centred, full_matrices=False)[2][:2]
    axes = axes * np.sign(axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)])[:, None]  # SVD leaves signs open
    points = np.zeros((len(vectors), 2))
    points[:, : len(axes)] = centred @ axes.T
    points /= np.maximum(points.std(axis=0), 1e-9)
    distance = np.linalg.norm(points, axis=1)
    rank = distance.argsort(kind="stable").argsort()
    return points * (np.sqrt(rank / len(points)) / np.maximum(distance, 1e-9))[:, None]


def pack(targets: Floats, radii: Floats, aspect: float = 1.0, core: int | None = None) -> Floats:
    """Put each circle on the free spot nearest to its target in the unit disc, which is scaled to just hold them.

    The largest go first. With `core`, they go in the order given, and the first `core` alone fill the disc.
    """
    stretch = np.array([np.sqrt(aspect), 1 / np.sqrt(aspect)])
    reach = np.sqrt((radii**2).sum())
    count = _SPOTS_PER_CIRCLE * min(max(len(radii), 30), 500)
    turn = np.arange(count)
    spots = np.sqrt(turn / count)[:, None] * np.c_[np.cos(turn * _GOLDEN_ANGLE), np.sin(turn * _GOLDEN_ANGLE)]
    outward = 1.5 * reach + 2 * radii.max()
    pull = _PULL * (outward**2 * turn / count)  # towards the centre, which keeps the whole round
    x, y = (spots * outward * stretch).T
    goals = targets * np.sqrt((radii[:core] ** 2).sum()) * (0.8 + _PULL / 2) * stretch
    clearance, places = np.full(count, np.inf), np.zeros((len(radii), 2))
    for circle in range(len(radii)) if core else np.argsort(-radii, kind="stable"):
        cost = (x - goals[circle, 0]) ** 2 + (y - goals[circle, 1]) ** 2 + pull
        spot = np.where(clearance >= radii[circle], cost, np.inf).argmin()
        places[circle] = x[spot], y[spot]
        clearance = np.minimum(clearance, np.sqrt((x - x[spot]) ** 2 + (y - y[spot]) ** 2) - radii[circle])
    return places - np.average(places, axis=0, weights=radii**2)


def _regions(vectors: Floats) -> NDArray[np.intp]:
    """Clusters by k-means. Strongly polar primitives crowd together, so an outsize cluster is divided again."""
    size = max(min(_REGION_SIZE, 2 * len(vectors) ** 0.5), len(vectors) / _MOST_REGIONS)
    region = _clusters(vectors, round(len(vectors) / size))
    for number in np.flatnonzero(np.bincount(region) > 1.6 * size):
        rows = np.flatnonzero(region == number)
        region[rows] = region.max() + 1 + _clusters(vectors[rows], round(len(rows) / size))
    return np.unique(region, return_inverse=True)[1]


def _clusters(vectors: Floats, count: int) -> NDArray[np.intp]:
    distinct = np.unique(vectors, axis=0)
    centres = np.random.default_rng(0).permutation(distinct)[: max(count, 1)]
    for _ in range(_ROUNDS):
        cluster = (vectors @ centres.T).argmax(axis=1)
        centres = _unit(np.eye(len(centres))[cluster].T @ vectors)
    return cluster


def _unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
