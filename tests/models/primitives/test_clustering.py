import numpy as np
from scipy import sparse

from models.primitives.clustering import agglomerate
from models.primitives.matrices import matrix
from models.primitives.meaning import Points

ALIKE = Points(np.array([[1, 0], [1, 0.1], [1, 0.3], [0, 1]], np.float32), sparse.csr_array((4, 1))).normalised()


def groups(polarity=(0, 0, 0, 0), defined=(-1, -1, -1, -1), opposed=([], [])):
    apart = matrix(*opposed, 1, (4, 4))
    labels = agglomerate(ALIKE, np.array(polarity, np.float32), np.array(defined), apart + apart.T, 0.5)
    return sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))


def test_similar_words_cluster():
    assert groups() == [[0, 1, 2], [3]]


def test_antonyms_stay_apart_even_through_a_third_word():
    assert groups(opposed=([0], [2])) == [[0, 1], [2], [3]]


def test_opposite_polarities_split_a_cluster():
    assert groups(polarity=(0.5, 0.5, -0.5, 0)) == [[0, 1], [2], [3]]


def test_anchors_join_their_own_and_no_others():
    assert groups(defined=(0, 1, 1, 0)) == [[0, 3], [1, 2]]
