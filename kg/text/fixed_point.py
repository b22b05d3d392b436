"""Rounding that makes a product of float32 matrices exact.

BLAS adds in an order that depends on a row's place in its matrix, so a near tie could fall either way according to a
text's neighbours in its batch. Inputs in steps of 2^-8 times weights in steps of 2^-10 have sums that float32 holds
exactly up to 64, which the parser's stay below. Then the order does not matter.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def round_inputs(values: Floats) -> Floats:
    return _rounded(values, 8)


def round_weights(values: Floats) -> Floats:
    return _rounded(np.ascontiguousarray(values), 10)


def _rounded(values: Floats, bits: int) -> Floats:
    large = np.float32(1.5 * 2 ** (23 - bits))  # beside it, float32 has no room for finer bits
    rounded = values + large
    rounded -= large
    return rounded
