import pytest

from kg.text.negation import find_denials
from kg.text.parser import parse


def denials(text):
    """Each negation's cue, kind, event and scope, as words."""
    [read] = parse([text])

    def words(tokens):
        return " ".join(read.word[token] for token in tokens)

    return [
        (words(found.cue), found.kind, None if found.event is None else read.word[found.event], words(found.scope))
        for found in find_denials(read)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don’t recommend this charger.", ("n't", "particle", "recommend", "i do recommend this charger")),
        ("The hotel wasn't terrible.", ("n't", "particle", "was", "the hotel was terrible")),
        ("It never arrived.", ("never", "adverb", "arrived", "it arrived")),
        ("Nobody likes the dashboard.", ("nobody", "pronoun", "likes", "likes the dashboard")),
        ("No one answered the phone.", ("no", "determiner", "answered", "one answered the phone")),
        ("They gave me no refund.", ("no", "determiner", "refund", "they gave me refund")),
        ("It came without a charger.", ("without", "preposition", "charger", "a charger")),
        ("It is neither cheap nor good.", ("neither nor", "conjunction", "is", "it is cheap good")),
        ("Would recommend: No", ("no", "answer", "recommend", "would recommend")),
        ("Would I buy it again? No.", ("no", "answer", "buy", "would i buy it again")),
        ("No, it works.", ("no", "answer", None, "")),
        ("The staff were unhelpful.", ("unhelpful", "affix", "unhelpful", "the staff were unhelpful")),
    ],
)
def test_each_kind_of_cue(text, expected):
    assert denials(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "This is without question a superb blender.",
        "The tent is not only cheap but also beautiful.",
        "It is not just cheap, it is good.",
        "No doubt the best we have had.",
        "I can't wait to come back!",
        "It is lovely, isn't it?",
        "Oh no, it broke.",
        "The unique wireless unit is understandable.",
        "",
    ],
)
def test_what_only_looks_like_a_cue_denies_nothing(text):
    assert denials(text) == []


@pytest.mark.parametrize(
    ("text", "scope"),
    [
        ("The lid is not sturdy, and the base is sturdy.", "the lid is sturdy"),
        ("The room was not cheap but lovely.", "the room was cheap"),
        ("It looks great but does not charge.", "it does charge"),
        ("the app does not sync on my tablet 😡 :(", "the app does sync on my tablet"),
        ("It does not charge or sync.", "it does charge or sync"),
        ("If it rains, we will not come.", "we will come"),
        ("I love the apps that do not crash.", "the apps that do crash"),
        ("Easy to use: Yes\nWould recommend: No\nPrice: Fair", "would recommend"),
    ],
)
def test_scope_ends_with_the_negated_clause(text, scope):
    assert [found[3] for found in denials(text)] == [scope]


def test_an_affix_is_placed_in_the_text_as_given():
    text = "😀 A  Useless and impossible task."
    assert [text[slice(*found.affix)] for found in find_denials(parse([text])[0])] == ["less", "im"]
