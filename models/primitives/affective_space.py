"""AffectiveSpace: the graph's concept-by-feature matrix under a random projection (Cambria et al. 2018, eq. 17-19)."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from models.primitives.matrices import Floats, matrix, unit_rows
from models.substitution.vectors import unit

DIMENSIONS = 64
_BLOCK = 20_000  # rows at a time, which bounds memory


def hadamard_transform(rows: Floats) -> Floats:
    """Each row times the Walsh-Hadamard matrix, in d log d steps. The width d is a power of two."""
    count, width = rows.shape
    span = 1
    while span < width:
        halves = rows.reshape(count, -1, 2, span)
        rows = np.stack([halves[:, :, 0] + halves[:, :, 1], halves[:, :, 0] - halves[:, :, 1]], axis=2)
        span *= 2
    return rows.reshape(count, width)


def draw(width: int, dimensions: int, seed: int) -> tuple[Floats, NDArray[np.int64]]:
    """The diagonal of D, padded to a power of two, and the rows of H that R picks."""
    padded, random = 1 << (max(width, dimensions) - 1).bit_length(), np.random.default_rng(seed)
    return random.choice(np.array([-1, 1], np.float32), padded), random.choice(padded, dimensions, replace=False)


def project(features: sparse.csr_array, dimensions: int = DIMENSIONS, seed: int = 0) -> Floats:
    """The subsampled randomised Hadamard transform of sparse rows (eq. 19), which keeps their distances.

    H of order ab is the Kronecker product of those of orders a and b. So the picked rows of H factor into two tables
    of about sqrt(d) entries each, and a row of features costs only its non-zero entries, however large d is.
    """
    signs, picked = draw(features.shape[1], dimensions, seed)
    inner = 1 << (len(signs).bit_length() // 2)
    outer = len(signs) // inner
    fine, coarse = _hadamard_columns(inner, picked % inner), _hadamard_columns(outer, picked // inner)
    result = np.zeros((features.shape[0], dimensions), np.float32)
    for start in range(0, features.shape[0], _BLOCK):
        block = features[start : start + _BLOCK].tocoo()
        terms = fine[block.col % inner] * coarse[block.col // inner]
        by_row = matrix(block.row, np.arange(block.nnz), block.data * signs[block.col], (block.shape[0], block.nnz))
        result[start : start + _BLOCK] = by_row @ terms
    result /= np.sqrt(dimensions)
    return result


def _hadamard_columns(order: int, columns: NDArray[np.int64]) -> Floats:
    return np.ascontiguousarray(hadamard_transform((columns[:, None] == np.arange(order)).astype(np.float32)).T)


def graph_features(concepts: pd.Index, links: pd.DataFrame) -> sparse.csr_array:
    """A unit row for each concept, and a column for each relation, direction and other end, such as "causes joy".

    A feature that only one concept has can make no two alike, and is left out.
    """
    relation = pd.factorize(links["type"])[0].astype(np.int64)
    ends, names = pd.factorize(pd.concat([links["start"], links["end"]]))
    owners = concepts.get_indexer(names)[ends]
    others = np.roll(ends, len(links))
    features = pd.factorize(np.r_[2 * relation, 2 * relation + 1] * len(names) + others)[0]
    counts = np.bincount(features)
    kept = (owners >= 0) & (counts[features] > 1)
    rarity = np.log1p(len(names) / counts[features[kept]])
    return unit_rows(matrix(owners[kept], features[kept], rarity, (len(concepts), len(counts))))


def affective_space(features: sparse.csr_array, affect: Floats) -> Floats:
    """Unit vectors from what the graph says of each concept and from its `affect`, a few columns in [-1, 1]."""
    space = project(sparse.hstack([sparse.csr_array(2 * affect), features], format="csr"))
    space /= np.maximum(np.sqrt(np.einsum("ij,ij->i", space, space)), 1e-9)[:, None]
    return space


def valence(space: Floats, known: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each concept's cosine with the axis that runs from the negative concepts to the positive ones."""
    poles = [space[side].sum(axis=0) / max(side.sum(), 1) for side in (known > 0, known < 0)]
    return (space @ unit(poles[0] - poles[1])).astype(float)
