"""Places for circles, so that related ones lie near each other and none overlap. The same input gives the same."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_SPOTS_PER_CIRCLE = 120
_REGION_SIZE = 70  # primitives in a region, on average
_MOST_REGIONS = 48
_GAP = 1.2  # around a primitive; the smallest has a radius of 4
_SHORE = 8.0  # between a region's primitives and its edge
_STRAIT = 5.0  # around a region
LANDSCAPE = 1.55  # width over height


@dataclass(frozen=True)
class Islands:
    """Circles, gathered in round regions."""

    places: Floats
    region: NDArray[np.intp]
    centres: Floats
    radii: Floats


def islands(vectors: Floats, radii: Floats) -> Islands:
    """Cluster the vectors by direction, pack each cluster into a disc, and pack the discs."""
    vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    region = _regions(vectors)
    members = [np.flatnonzero(region == number) for number in range(region.max() + 1)]
    places, sizes = np.zeros((len(vectors), 2)), np.zeros(len(members))
    for number, rows in enumerate(members):
        places[rows] = pack(plane(vectors[rows]), radii[rows] + _GAP)
        sizes[number] = (np.linalg.norm(places[rows], axis=1) + radii[rows]).max() + _SHORE
    means = np.array([vectors[rows].mean(axis=0) for rows in members])
    centres = pack(plane(means), sizes + _STRAIT, LANDSCAPE)
    return Islands(places + centres[region], region, centres, sizes)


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
    pull = 0.6 * (outward**2 * turn / count)  # towards the centre, which keeps the whole round
    x, y = (spots * outward * stretch).T
    goals = targets * np.sqrt((radii[:core] ** 2).sum()) * 1.3 * stretch
    clearance, places = np.full(count, np.inf), np.zeros((len(radii), 2))
    for circle in range(len(radii)) if core else np.argsort(-radii, kind="stable"):
        cost = (x - goals[circle, 0]) ** 2 + (y - goals[circle, 1]) ** 2 + pull
        spot = np.where(clearance >= radii[circle], cost, np.inf).argmin()
        places[circle] = x[spot], y[spot]
        clearance = np.minimum(clearance, np.sqrt((x - x[spot]) ** 2 + (y - y[spot]) ** 2) - radii[circle])
    return places - ((places - radii[:, None]).min(axis=0) + (places + radii[:, None]).max(axis=0)) / 2


def _regions(vectors: Floats) -> NDArray[np.intp]:
    from scipy.cluster.vq import kmeans2

    wanted = min(max(len(vectors) // _REGION_SIZE, round(len(vectors) ** 0.5 / 2)), _MOST_REGIONS)
    distinct = np.unique(vectors, axis=0)
    if min(wanted, len(distinct)) < 2:
        return np.zeros(len(vectors), np.intp)
    starts = np.random.default_rng(0).permutation(distinct)[:wanted]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # an empty cluster, which the renumbering drops
        labels = kmeans2(vectors, starts, iter=25, minit="matrix")[1]
    return np.unique(labels, return_inverse=True)[1]
