import math
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.text.hybrid import CLASSIFIER, Hybrid
from kg.text.negation import find_denials
from kg.text.parser import parse
from kg.text.patterns import Patterns
from kg.text.verdict import judge

LEXICON = Lexicon.from_frame(
    pd.DataFrame(
        [
            ("superb", "adj", 1.0, False),
            ("wonderful", "adj", 1.0, False),
            ("cheap", "adj", 0.25, False),
            ("quirky", "adj", 0.1, True),
            ("sick", "adj", 0.0, True),
            ("fall over", "verb", 0.0, True),
        ],
        columns=["concept", "pos", "polarity", "corrected"],
    ).assign(origin="seed")
)


class Fixed:
    def __init__(self, *chances):
        self.chances, self.asked = chances, []

    def predict(self, texts):
        self.asked += texts
        return np.array([self.chances] * len(texts), np.float32)


def evidence(texts, classifier):
    parses = parse(texts)
    terms = [Patterns(LEXICON).weigh(one, find_denials(one)) for one in parses]
    amended = Hybrid(LEXICON, Home.find(), classifier).amend(parses, terms)
    return [[term.evidence for term in found] for found in amended]


def label(rows):
    return judge([row.contribution for row in rows], 5, LEXICON)[2]


def test_the_classifier_decides_an_unsure_sentence_in_a_row_of_its_own():
    (rows,) = evidence(["The lid is cheap."], Fixed(0.9, 0.05, 0.05))
    assert [(row.concept, row.span.text) for row in rows] == [("cheap", "cheap"), (CLASSIFIER, "The lid is cheap.")]
    assert label(rows) == "negative"
    for row in rows:
        assert row.contribution == pytest.approx(row.polarity * math.prod(rule.factor for rule in row.rules))


def test_the_classifier_can_call_a_sentence_neutral():
    assert label(evidence(["The lid is cheap."], Fixed(0.05, 0.75, 0.2))[0]) == "neutral"


@pytest.mark.parametrize(
    "text", ["It is superb and wonderful.", "The lid is quirky.", "The lid is sick.", "It falls over.", "", "?!"]
)
def test_sure_corrected_and_wordless_sentences_are_not_handed_over(text):
    classifier = Fixed(1, 0, 0)
    (rows,) = evidence([text], classifier)
    assert classifier.asked == []
    assert all(row.concept != CLASSIFIER for row in rows)


def test_only_the_less_sure_half_of_a_text_is_handed_over():
    classifier = Fixed(1, 0, 0)
    evidence(["The lid is cheap. The box is square. The cup is cheap. The mat is round."], classifier)
    assert classifier.asked == ["The box is square.", "The mat is round."]


def test_names_and_identities_are_hidden_from_the_classifier():
    classifier = Fixed(0, 1, 0)
    evidence(["I met Jamal Brown, a Muslim teacher.", "I met Susan, an American teacher."], classifier)
    assert classifier.asked == ["I met X, a X teacher."] * 2


def test_torch_waits_until_the_classifier_is_asked():
    code = "import sys, kg.text.hybrid, kg.text.aspects; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
