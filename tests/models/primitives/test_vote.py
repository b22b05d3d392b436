import numpy as np
import pandas as pd
import pytest

from models.primitives.definitions import definitions
from models.primitives.vote import ballots, settle, vote

FIRST = len(definitions())
NO_PARENTS = pd.DataFrame({"parent": np.zeros(0, int), "strength": np.zeros(0)}, index=np.zeros(0, int))


def test_affective_space_decides_only_for_undecided_words():
    sides = ballots(np.array([0.5, 0.05, 0.05, 0.05]), np.array([0, 0, 0, 1], bool), np.array([-0.9, 0.9, 0.1, 0.9]))
    assert sides.tolist() == [1, 1, 0, 0]


def test_a_majority_gives_the_polarity_and_a_tie_gives_none():
    own, label = np.array([0.4, 0.6, -0.9, 0.5, -0.5]), FIRST + np.array([0, 0, 0, 1, 1])
    base = vote(label, np.ones(5, np.float32), np.sign(own), own, NO_PARENTS)
    assert base[FIRST:] == pytest.approx([0.5, 0])
    assert base[0] == definitions()[0].polarity


def test_a_dissenter_leaves_with_its_reason_and_the_undecided_follow():
    words = pd.DataFrame(
        {
            "base": [-0.4, 0.0, 0.3],
            "side": [-1, 0, 1],
            "fixed": [False, False, True],
            "origin": ["diffusion", "diffusion", "seed"],
        }
    ).assign(label=0, similarity=0.8, neutral=False)
    settled = settle(words, pd.DataFrame({"name": ["INTACT"], "base": [0.5]}))
    assert settled["label"].tolist() == [-1, 0, 0]
    assert settled["note"][0] == "Discarded from INTACT (+0.50): its own polarity (-0.40) dissents."
    assert settled["base"].tolist() == pytest.approx([-0.4, 0.32, 0.3])
    assert settled["origin"].tolist() == ["diffusion", "vote", "seed"]
