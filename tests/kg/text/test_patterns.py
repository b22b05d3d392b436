"""The rules, over a small lexicon and with their default factors."""

import math

import pandas as pd
import pytest

from kg.knowledge.lexicon import Lexicon
from kg.text.negation import find_denials
from kg.text.parser import parse
from kg.text.patterns import Patterns

WORDS = {
    "adj": {
        **{"good": 0.6, "bad": -0.6, "terrible": -0.9, "happy": 0.7, "sweet": 0.5, "perfect": 0.9, "comfy": 0.6},
        **{"beautiful": 0.8, "dull": -0.5, "best": 0.9, "great": 0.8, "muslim": -0.5, "fed up": -0.7, "high": 0.0},
    },
    "noun": {"pain": -0.6, "charm": 0.5, "disaster": -0.8, "joy": 0.7, "fail": -0.5, "epic": 0.4, "high price": -0.4},
    "verb": {"love": 0.8, "work": 0.3, "kill": -0.5, "praise": 0.6, "waste": -0.6, "let down": -0.6, "feed": 0.1},
    "adv": {"terribly": -0.6, "kindly": 0.4},
    "other": {"🙂": 0.6, "👍": 0.6, "blow one's mind": 0.9, "no brainer": 0.5},
}


def lexicon_with(*changes, rules=None):
    rows = [{"concept": name, "pos": pos, "polarity": value} for pos in WORDS for name, value in WORDS[pos].items()]
    frame = pd.DataFrame([{"origin": "seed", "corrected": False, "effect": 0} | row for row in (*changes, *rows)])
    return Lexicon.from_frame(frame.drop_duplicates(["concept", "pos"]), rules)


def evidence(text, lexicon=None):
    [parsed] = parse([text])
    return [term.evidence for term in Patterns(lexicon or lexicon_with()).weigh(parsed, find_denials(parsed))]


def score(text, lexicon=None):
    return sum(row.contribution for row in evidence(text, lexicon))


@pytest.mark.parametrize(
    ("text", "concept", "rule", "sign"),
    [
        ("The soup is not good.", "good", "negation", -1),
        ("I don't think it is good.", "good", "negation", -1),
        ("I felt no pain.", "pain", "absence", 1),
        ("It is not perfect.", "perfect", "negated extreme", -1),
        ("I couldn't be happier.", "happy", "unsurpassed", 1),
        ("I cannot praise it enough.", "praise", "unsurpassed", 1),
        ("The lid does not close.", "not", "negated neutral", -1),
        ("The film has little charm.", "charm", "near negation", -1),
        ("Nobody can save this dull film.", "dull", "distant negation", -1),
        ("The cream is pain-free.", "pain", "affix", 1),
        ("It is shorter than the good one.", "good", "comparison", 1),
        ("It hardly works.", "work", "near negation", -1),
        ("The film lacks charm.", "charm", "reversed by lack", -1),
        ("This cream kills the pain.", "pain", "reversed by kill", 1),
        ("The pain disappeared.", "pain", "reversed by disappear", 1),
        ("It is far from good.", "good", "reversed by far from", -1),
        ("The room is beautiful, but the bed is bad.", "beautiful", "before contrast", -1),
        ("Although the start is dull, the ending is good.", "dull", "concession", 1),
        ("The vase is beautiful, but it is made of paper.", "but", "implied contrast", None),
        ("It was a perfect disaster.", "perfect", "outweighed", -1),
        ("The soup is terribly good.", "terribly", "degree word", 1),
        ("The tea is too sweet.", "sweet", "too", -1),
        ("The box is too big.", "too", "excess", -1),
        ("I wish it worked.", "work", "wish", -1),
        ("If it is good, we will stay.", "good", "condition", 1),
        ("Is the soup good?", "good", "question", 1),
        ("The sofa is uncomfy.", "comfy", "affix", -1),
        ("The view is beautifull.", "beautiful", "nearest word", 1),
        ("Monday again #epicfail", "fail", "hashtag", -1),
    ],
)
def test_rule_is_named_in_the_evidence(text, concept, rule, sign):
    rows = evidence(text)
    assert any(row.concept == concept and rule in [one.name for one in row.rules] for row in rows), rows
    assert sign is None or sign * sum(row.contribution for row in rows) > 0
    for row in rows:
        assert row.contribution == pytest.approx(row.polarity * math.prod(one.factor for one in row.rules))
        assert text[row.span.start : row.span.end] == row.span.text


@pytest.mark.parametrize(
    ("weaker", "stronger"),
    [
        ("It is good.", "It is very good."),
        ("Good soup.", "Very good soup."),
        ("It is slightly good.", "It is good."),
        ("It is kind of good.", "It is good."),
        ("It is good.", "It is GOOD."),
        ("It is good.", "It is goooood."),
        ("It is good.", "It is good!"),
        ("Is it good?", "It is good, isn't it?"),
    ],
)
def test_degree_and_emphasis(weaker, stronger):
    assert 0 < score(weaker) < score(stronger)


def test_an_emoji_is_outside_every_scope():
    assert [row.contribution for row in evidence("I did not miss it 🙂") if row.concept == "🙂"] == [0.6]


def test_a_long_text_gives_its_verdict_last():
    text, lexicon = (
        "We came. It was good. We ate. We sat. It was good.",
        lexicon_with(rules={"closing of positive": 1.5}),
    )
    assert [row.contribution for row in evidence(text, lexicon)] == pytest.approx([0.6, 0.9])


def test_two_reversals_cancel():
    assert score("It never lacks charm.") > 0


def test_a_negated_intensifier_does_not_intensify():
    assert score("It is not very good.") == pytest.approx(score("It is not good."))


def test_a_spoiler_leaves_what_is_bad():
    assert all(row.contribution < 0 for row in evidence("I wasted two dull hours."))


def test_a_verb_without_a_shift_follows_its_primitive():
    lexicon = lexicon_with({"concept": "trim", "pos": "verb", "origin": "vote", "effect": -1})
    assert score("They trimmed the pain.", lexicon) > 0 > score("They trimmed the charm.", lexicon)


@pytest.mark.parametrize(
    ("text", "concept"),
    [
        ("We are fed up.", "fed up"),
        ("They let me down.", "let down"),
        ("The price is high.", "high price"),
        ("It blew my mind.", "blow one's mind"),
        ("It is a no-brainer.", "no brainer"),
        ("Done :-)", "🙂"),
        ("Done 👍🏽", "👍"),
    ],
)
def test_one_concept_stands_for_its_parts(text, concept):
    assert [row.concept for row in evidence(text)] == [concept]


@pytest.mark.parametrize(
    "text", ["I met Joy at the station.", "We drove to Best Buy.", "My neighbour is muslim.", "Kindly send the form."]
)
def test_names_identities_and_courtesies_move_no_score(text):
    assert evidence(text) == []


def test_a_headline_is_no_name():
    assert score("Great Value") > 0


def test_a_correction_wins_over_forms_phrases_and_rules_of_trust():
    corrected = {"concept": "feed", "pos": "verb", "polarity": 0.9, "origin": "diffusion", "corrected": True}
    lexicon = lexicon_with(
        corrected,
        {"concept": "feeds", "pos": "verb", "polarity": -0.5},
        {"concept": "feed cat", "pos": "verb", "polarity": -0.5},
        rules={"inferred of positive": 0.3},
    )
    [row] = evidence("She feeds the cat.", lexicon)
    assert (row.concept, row.contribution) == ("feed", 0.9)


def test_an_inferred_phrase_counts_only_without_learned_seeds():
    phrase = {"concept": "good soup", "pos": "noun", "polarity": -0.9, "origin": "diffusion"}
    assert score("It is a good soup.", lexicon_with(phrase)) < 0
    assert score("It is a good soup.", lexicon_with(phrase, rules={"wish of positive": -0.4})) > 0


def test_learned_factors_replace_the_defaults():
    lexicon = lexicon_with(rules={"negation of negative": -0.25})
    assert score("It is not bad.", lexicon) == pytest.approx(0.15)
