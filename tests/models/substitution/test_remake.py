import numpy as np
import pytest

from kg import weights
from kg.errors import KgError
from models.substitution import remake
from models.substitution.remake import Recipe
from models.substitution.substituter import Substituter
from models.substitution.targets import Target


def test_a_users_corpus_and_vectors_make_working_weights(home, tmp_path, labelled):
    words, random = ["the", "dog", "cat", "ate", "food", "big", "large"], np.random.default_rng(0)
    rows = "".join(f"{word} {' '.join(map(str, random.normal(size=4)))}\n" for word in words)
    (tmp_path / "vectors.txt").write_text(f"{len(words)} 4\n{rows}")
    (tmp_path / "corpus.txt").write_text("The big dog ate food. A bright boy solved it.\nThe cat ate.\n")
    record = remake.remake(
        home, Recipe([tmp_path / "corpus.txt"], False, tmp_path / "vectors.txt", data=labelled, steps=2)
    )
    assert record["data"]["network"]["tokens"] == 10, "the test set's sentence is left out"
    trained = Substituter(weights.locate("substitution", home))
    assert trained.folder.parent == home.weights
    assert trained.knowledge.vectors.shape[1] == 4
    assert len(trained.substitute([Target("a ", "big", " dog", "big", "adj")])[0]) == 10


def test_an_empty_corpus_changes_nothing(home, tmp_path):
    (tmp_path / "corpus.txt").write_text("word\n")
    with pytest.raises(KgError, match="no sentence"):
        remake.remake(home, Recipe([tmp_path / "corpus.txt"], False))
    assert weights.locate("substitution", home).parent == weights.SHIPPED
