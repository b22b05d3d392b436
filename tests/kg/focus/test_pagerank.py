from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import block_diag, csr_array

from kg.focus.pagerank import pagerank
from kg.focus.settings import FocusSettings

EXACT = FocusSettings(tolerance=1e-13, steps=500)


def generated(seed):
    """A graph with dangling words, and its bias."""
    random = np.random.default_rng(seed)
    size = random.integers(1, 40)
    weights = random.random((size, size)) * (random.random((size, size)) < 0.2) * (random.random((size, 1)) < 0.8)
    return csr_array(weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-300)), random.dirichlet(np.ones(size))


@pytest.mark.parametrize("seed", range(10))
def test_scores_equal_those_of_networkx(seed):
    links, bias = generated(seed)
    graph = nx.from_scipy_sparse_array(links, create_using=nx.DiGraph)
    expected = nx.pagerank(graph, 0.7, dict(enumerate(bias)), max_iter=500, tol=1e-14)
    assert pagerank(links, bias, np.array([len(bias)]), EXACT) == pytest.approx(list(expected.values()), abs=1e-10)


def test_a_batch_changes_no_score():
    links, biases = zip(*map(generated, range(20)), strict=True)
    alone = [pagerank(*graph, np.array([len(graph[1])]), FocusSettings()) for graph in zip(links, biases, strict=True)]
    sizes = np.array([0, *map(len, biases), 0])
    together = pagerank(block_diag(links, "csr"), np.concatenate(biases), sizes, FocusSettings())
    assert together.tolist() == np.concatenate(alone).tolist()


def test_rank_flows_along_incoming_links_and_stops_at_the_last_step():
    links = csr_array([[0.0, 1.0], [0.0, 0.0]])
    scores = pagerank(links, np.array([0.5, 0.5]), np.array([2]), replace(EXACT, steps=1))
    assert scores == pytest.approx([0.15 + 0.7 * 0.25, 0.15 + 0.7 * 0.75])
