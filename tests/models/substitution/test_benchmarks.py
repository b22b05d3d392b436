import pytest

from kg.errors import KgError
from models.substitution.benchmarks import gap, read_instances
from models.substitution.evaluation import measure


def test_gap_weighs_answers_by_how_many_people_gave_them():
    assert gap([3, 1, 0], [0.1, 0.9, 0.5]) == pytest.approx(0.4667, abs=1e-4)
    assert gap([3, 1, 0], [0.9, 0.5, 0.1]) == 1


def test_phrases_are_dropped_and_candidates_do_not_follow_the_gold_order(labelled):
    found = read_instances(labelled, "LST-07", "test")
    assert [(one.target.candidates, one.gold) for one in found] == [
        (("clever", "shining", "smart"), [3, 0, 1]),
        (("clever", "shining", "smart"), [0, 2, 0]),
        (("barrier", "pub"), [0, 4]),
    ]
    assert (found[1].target.before, found[1].target.after) == ("the ", " lamp lit the café .")


def test_another_layout_is_named(labelled):
    (labelled / "lst07/lst_test.preprocessed").write_text("<corpus>")
    with pytest.raises(KgError, match="LST-07.*layout"):
        read_instances(labelled, "LST-07", "test")


def test_every_baseline_is_measured_on_both_sets(substituter, labelled):
    rows = list(measure(substituter, labelled, "fast"))
    assert {"word2vec alone", "averaged context", "network alone, eq. 16", "fast without the network", "fast"} < {
        row["system"] for row in rows
    }
    assert all(row["n"] == 3 and row["low"] <= row["value"] <= row["high"] for row in rows)
    assert [row["set"] for row in rows[:2]] == ["LST-07", "CoInCo"]
