import numpy as np
import pytest

from kg.errors import KgError
from models.substitution.vectors import extend, load_vectors, read_word2vec, save_vectors, unit


def test_stored_vectors_keep_their_angles(tmp_path):
    vectors = unit(np.random.default_rng(0).normal(size=(3, 160)))
    save_vectors(tmp_path / "v.npz", ["a", "café", "give up"], vectors)
    words, loaded = load_vectors(tmp_path / "v.npz")
    assert words == ["a", "café", "give up"]
    assert np.allclose(loaded @ loaded.T, vectors @ vectors.T, atol=0.04)


def test_a_missing_word_is_rotated_in_from_the_donor():
    random, words = np.random.default_rng(0), list("abcdefghij")
    vectors, rotation = unit(random.normal(size=(10, 4))), np.linalg.qr(random.normal(size=(4, 4)))[0]
    known, donor = dict(zip(words[:9], vectors[:9], strict=True)), dict(zip(words, vectors @ rotation, strict=True))
    assert np.allclose(extend(known, donor, words), vectors, atol=1e-4)


def test_the_lower_case_word_wins_over_the_name(tmp_path):
    (tmp_path / "v.txt").write_text("3 2\nApple 1 0\napple 0 1\nParis 1 1\n")
    assert {word: list(v) for word, v in read_word2vec(tmp_path / "v.txt").items()} == {
        "apple": [0, 1],
        "paris": [1, 1],
    }


def test_another_kind_of_file_is_refused(tmp_path):
    (tmp_path / "v.txt").write_text("just some words\n")
    with pytest.raises(KgError, match="word2vec"):
        read_word2vec(tmp_path / "v.txt")
