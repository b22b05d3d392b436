import pandas as pd
import pytest

from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.text.aspects import AspectFinder
from kg.text.negation import find_denials
from kg.text.parser import parse
from kg.text.patterns import Patterns
from kg.text.results import Focus, Negation, Span

OPINIONS = {"gorgeous": 0.9, "great": 0.9, "poor": -0.8, "awful": -0.9, "rude": -0.9}
LEXICON = Lexicon.from_frame(
    pd.DataFrame(
        [
            *({"concept": word, "pos": "adj", "polarity": value} for word, value in OPINIONS.items()),
            {"concept": "work", "pos": "verb", "polarity": 0.7},
            {"concept": "setup", "pos": "noun", "canonical": "apparatus"},
            {"concept": "tyre", "pos": "noun", "canonical": "tire"},
        ]
    ).assign(origin="seed")
)


@pytest.fixture
def aspects(tmp_path):
    def find(text, focus=None):
        (one,) = parse([text])
        denials = find_denials(one)
        place = focus and Focus(Span(text.index(focus), text.index(focus) + len(focus), focus), "A1")
        negations = [Negation(one.span(denial.cue[0], denial.cue[0]), (), place, ()) for denial in denials]
        found = AspectFinder(LEXICON, Home(tmp_path)).find(
            one, Patterns(LEXICON).weigh(one, denials), denials, negations
        )
        assert all(text[aspect.span.start : aspect.span.end] == aspect.span.text for aspect in found)
        return [(aspect.name, aspect.label) for aspect in found]

    return find


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The screen is gorgeous, but the battery is poor.", [("screen", "positive"), ("battery", "negative")]),
        ("Great food and rude staff.", [("food", "positive"), ("staff", "negative")]),
        ("The food was great and the waiter was rude.", [("food", "positive"), ("waiter", "negative")]),
        ("The pasta and the wine were great.", [("pasta", "positive"), ("wine", "positive")]),
        ("The battery life is not great.", [("battery life", "negative")]),
        ("We ordered the soup.", [("soup", "neutral")]),
        ("The carabiner is awful.", [("carabiner", "negative")]),
        ("My wife came on Tuesday.", []),
        ("", []),
    ],
)
def test_each_aspect_has_its_own_label(aspects, text, expected):
    assert aspects(text) == expected


def test_plurals_and_synonyms_share_a_name(aspects):
    assert aspects("The tyres are awful. The Tire is awful.") == [("tire", "negative")] * 2


def test_a_group_goes_by_the_name_that_reviews_use(aspects):
    assert aspects("The setup was awful.") == [("setup", "negative")]


def test_a_line_break_parts_two_aspects(aspects):
    assert [name for name, _ in aspects("Great screen\nKeyboard is awful")] == ["screen", "keyboard"]


def test_nothing_is_cut_from_a_long_text(aspects):
    found = aspects("The box is on the table. " * 400 + "The zipper is awful.")
    assert [aspect for aspect in found if aspect[1] != "neutral"] == [("zipper", "negative")]


@pytest.mark.parametrize(("focus", "blamed"), [("with the keyboard", "keyboard"), ("The charger", "charger")])
def test_the_focus_decides_which_aspect_a_complaint_belongs_to(aspects, focus, blamed):
    found = aspects("The charger does not work with the keyboard.", focus)
    assert [name for name, label in found if label == "negative"] == [blamed]
