import numpy as np
import pytest

from models.primitives.diffusion import diffuse
from models.primitives.matrices import matrix, shares


def test_polarity_fades_along_a_chain_and_turns_at_a_negative_link():
    weights = shares(matrix([1, 2, 3, 0], [0, 1, 2, 3], [1, -1, 1, 1], (5, 5)), doubt=0.25)
    seeds = np.array([0.5, 0, 0, 0, 0], np.float32)
    assert diffuse(weights, seeds, seeds != 0) == pytest.approx([0.5, 0.4, -0.32, -0.256, 0])
