"""Sparse matrices over words, senses and clusters."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Floats = NDArray[np.float32]
Numbers = NDArray[np.int64]


def matrix(rows: ArrayLike, columns: ArrayLike, values: ArrayLike, shape: tuple[int, int]) -> sparse.csr_array:
    """Repeated entries add up. One whose row or column is -1, as a failed look-up gives, is left out."""
    row, column, value = np.broadcast_arrays(np.asarray(rows, int), np.asarray(columns, int), np.asarray(values))
    kept = (row >= 0) & (column >= 0)
    return sparse.csr_array((value[kept].astype(np.float32), (row[kept], column[kept])), shape=shape)


def scale_rows(rows: sparse.csr_array, factors: ArrayLike) -> sparse.csr_array:
    scaled = rows.data * np.repeat(np.asarray(factors, np.float32), np.diff(rows.indptr))
    return sparse.csr_array((scaled, rows.indices.copy(), rows.indptr.copy()), shape=rows.shape)


def unit_rows(rows: sparse.csr_array) -> sparse.csr_array:
    return scale_rows(rows, 1 / np.maximum(np.sqrt(rows.power(2).sum(axis=1)), 1e-9))


def shares(rows: sparse.csr_array, doubt: float = 1e-9) -> sparse.csr_array:
    """Rows that average what they weigh. `doubt` is the weight of a further entry that says zero."""
    return scale_rows(rows, 1 / (abs(rows).sum(axis=1) + doubt))


def strongest(rows: sparse.csr_array) -> Numbers:
    """The column of each row's largest entry, or -1 for an empty row."""
    entries, best = rows.tocoo(), np.full(rows.shape[0], -1)
    order = np.lexsort((-entries.col, entries.data))
    best[entries.row[order]] = entries.col[order]
    return best


def blocks(rows: Numbers, size: int = 4096) -> list[Numbers]:
    """`rows` a few at a time, which bounds the memory that work on them takes."""
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def pick(values: ArrayLike, rows: ArrayLike, missing: object) -> NDArray:
    """`values[rows]`, with `missing` where a row is -1."""
    return np.append(np.asarray(values), np.array([missing]))[np.asarray(rows, int)]
