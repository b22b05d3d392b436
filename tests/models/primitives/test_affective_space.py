import numpy as np
import pandas as pd
from scipy import linalg, sparse
from scipy.spatial.distance import pdist

from models.primitives.affective_space import (
    affective_space,
    draw,
    graph_features,
    hadamard_transform,
    project,
    valence,
)


def test_the_fast_transform_is_the_hadamard_matrix():
    rows = np.random.default_rng(0).normal(size=(3, 32)).astype(np.float32)
    assert np.allclose(hadamard_transform(rows), rows @ linalg.hadamard(32), atol=1e-4)


def test_the_projection_is_equation_19():
    features = sparse.random_array((20, 300), density=0.05, rng=0, format="csr")
    signs, picked = draw(300, 16, seed=3)
    phi = np.sqrt(512 / 16) * (linalg.hadamard(512) / np.sqrt(512))[picked] * signs
    assert np.allclose(project(features, 16, seed=3), features @ phi[:, :300].T, atol=1e-5)


def test_distances_keep_the_johnson_lindenstrauss_bound_with_millions_of_features():
    count, epsilon = 100, 0.25
    dimensions = int(4 * np.log(count) / (epsilon**2 / 2 - epsilon**3 / 3)) + 1
    features = sparse.random_array((count, 4_000_000), density=1e-5, rng=1, format="csr")
    before = pdist(features[:, np.unique(features.indices)].toarray(), "sqeuclidean")
    assert np.abs(pdist(project(features, dimensions), "sqeuclidean") / before - 1).max() < epsilon


def test_concepts_with_the_same_features_lie_together_and_on_one_side():
    rows = [(start, "CAUSES", end) for start in ("party", "birthday") for end in ("joy", "smile")]
    rows += [(start, "CAUSES", end) for start in ("loss", "funeral") for end in ("grief", "tears")]
    concepts = pd.Index(["party", "birthday", "loss", "funeral"])
    features = graph_features(concepts, pd.DataFrame(rows, columns=["start", "type", "end"]))
    known = np.array([0.3, 0, -0.3, 0])
    space = affective_space(features, known[:, None].astype(np.float32))
    assert space[0] @ space[1] > 0.6 > abs(space[0] @ space[3])
    assert np.sign(valence(space, known)).tolist() == [1, 1, -1, -1]
