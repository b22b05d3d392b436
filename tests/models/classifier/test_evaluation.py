import gzip
import json

import numpy as np
import pytest

from kg.errors import UsageError
from kg.home import Home
from models.classifier.behaviour import checklist, fails, shifter_sets
from models.classifier.evaluation import measure, own_sets, public_sets, sampled, sign_accuracy
from models.classifier.systems import Ratings, Remembered
from models.labelled import Example


def literal(texts):
    """A system for texts that are their own polarity."""
    polarity = np.array([float(text) for text in texts])
    return Ratings(polarity, np.sign(polarity) * (np.abs(polarity) > 0.3))


def test_a_zero_counts_half():
    assert sign_accuracy([0.01, -3, 0], [1, 1, -1]).tolist() == [1, 0, 0.5]


def test_two_classes_go_by_sign_and_three_by_label():
    rows = [Example("0.1", 1, ""), Example("-0.9", -1, ""), Example("0.1", 0, ""), Example("0.9", 0, "")]
    table = measure(own_sets("mine", rows), {"literal": literal})
    assert [(row["set"], row["value"], row["n"]) for row in table] == [("mine", 100, 2), ("mine, three classes", 50, 4)]


def test_the_papers_claim_is_a_row_apart():
    ours, claim = measure({"sst": [Example("1", 1, "")]}, {"literal": literal})
    assert (ours["system"], claim["system"], "low" in claim) == ("literal", "paper's claim", False)


def test_a_smaller_sample_lies_within_a_larger_one():
    assert sampled(range(100), 5) == sampled(range(100), 50)[:5] != list(range(5))


def test_an_unknown_set_is_refused(tmp_path):
    with pytest.raises(UsageError, match="senticdb"):
        public_sets(tmp_path, ["films"])


def test_a_network_is_asked_once_for_each_text_and_each_set_of_weights(tmp_path):
    asked = []

    def network(texts):
        asked.extend(texts)
        return np.array([[len(text), 0] for text in texts], np.float32)

    Remembered(Home(tmp_path), "one", lambda: network).predict(["a", "bb", "a"])
    again = Remembered(Home(tmp_path), "one", lambda: network).predict(["ccc", "bb"])
    Remembered(Home(tmp_path), "other", lambda: network).predict(["a"])
    assert (asked, again[:, 0].tolist()) == (["a", "bb", "ccc", "a"], [3, 2])


@pytest.mark.parametrize(
    ("case", "texts", "failed"),
    [
        ({"type": "MFT", "label": 2}, ["0.1"], True),
        ({"type": "MFT", "label": "not_0"}, ["-0.1"], False),
        ({"type": "INV"}, ["0.35", "0.25"], False),
        ({"type": "INV"}, ["0.9", "0.9", "0"], True),
        ({"type": "DIR", "test": "intensifiers"}, ["-0.9", "-0.5"], True),
        ({"type": "DIR", "test": "reducers"}, ["-0.9", "-0.5"], False),
        ({"type": "DIR", "test": "reducers"}, ["0", "0.9"], None),
        ({"type": "DIR", "test": "add negative phrases"}, ["0", "0.5"], True),
    ],
)
def test_checklist_expectations(case, texts, failed):
    assert fails(case, *literal(texts)[:2]) is failed


def test_checklist_reports_each_test_and_all(tmp_path):
    cases = [{"test": "a", "type": "MFT", "text": "1", "label": 2}, {"test": "b", "type": "INV", "text": ["1", "-1"]}]
    (tmp_path / "checklist-sentiment").mkdir()
    (tmp_path / "checklist-sentiment/suite.jsonl.gz").write_bytes(
        gzip.compress("\n".join(map(json.dumps, cases)).encode())
    )
    rows = checklist(tmp_path, {"literal": literal}, None)
    assert [(row["test"], row["value"]) for row in rows] == [("a", 0), ("b", 100), ("all", 50)]


def test_shifter_phrases_are_grouped_by_what_the_verb_does(tmp_path):
    item = "POLAR NOUN: ache\nGOLD ANNOTATION: negative\n\nVERB PHRASE: {}\nPARSE: ()\nGOLD ANNOTATION: {}\n***\n"
    content = item.format("cure the ache", "positive") + item.format("cause an ache", "negative")
    (tmp_path / "polarity-shifters").mkdir()
    (tmp_path / "polarity-shifters/sentiment_phrases.txt.gz").write_bytes(gzip.compress(content.encode()))
    sets = shifter_sets(tmp_path)
    assert ([row[:2] for row in sets["reversed"]], len(sets["all"])) == ([("cure the ache", 1)], 2)
