import pandas as pd
import pytest

from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.reports.digest import digest
from kg.text.analyzer import Analyzer

ENTRIES = [
    ("awful", "adj", -0.9, "BAD"),
    ("happy", "adj", 0.8, "JOY"),
    ("lid", "noun", 0, None),
    ("know", "verb", 0, None),
]


@pytest.fixture(scope="module")
def items(tmp_path_factory):
    """Gives each line of a text's digest with its sentence and its own words."""
    lexicon = Lexicon.from_frame(pd.DataFrame(ENTRIES, columns=["concept", "pos", "polarity", "primitive"]))
    analyzer = Analyzer(lexicon, Home(tmp_path_factory.mktemp("home")))

    def read(text):
        found = digest(analyzer.read([text])[0], lexicon)
        spans = zip(*[iter(found["digest_spans"])] * 4, strict=True)
        lines = found["digest"].splitlines()
        return {line: (text[a:b], text[c:d]) for line, (a, b, c, d) in zip(lines, spans, strict=True)}

    return read


def test_each_line_points_at_its_sentence_and_its_words(items):
    found = items("It came today 📦. The lid is awful. The lids look janky.")
    assert found["v"] == ("The lid is awful.", "")
    assert found["clid"] == ("The lid is awful.", "lid") and found["mBAD"] == ("The lid is awful.", "awful")
    assert found["ujanky"] == ("The lids look janky.", "janky")


def test_a_denial_is_named_by_its_focus_without_determiners(items):
    assert items("The app does not sync on my old tablets.")["don tablet\tsync"][1] == "on my old tablets"


def test_a_denial_counts_in_a_sentence_that_is_otherwise_positive(items):
    assert "don tablet\tsync" in items("Although the app does not sync on my tablet, I am very happy.")


@pytest.mark.parametrize("text", ["The lid is not awful.", "I do not know."])
def test_a_negation_that_faults_nothing_is_no_denial(items, text):
    assert [line for line in items(text) if line.startswith("d")] == []


def test_reversed_evidence_shows_no_mood(items):
    assert "mJOY" in items("I am happy.") and "mJOY" not in items("I am not happy.")


def test_another_language_has_no_unknown_words(items):
    assert set(items("Der Akku ist nach zwei Tagen kaputtgegangen.")) <= {"v"}
