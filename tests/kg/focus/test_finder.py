import pandas as pd
import pytest

from kg.focus.finder import FocusFinder, ranking
from kg.focus.phrases import Clause
from kg.knowledge.lexicon import Lexicon
from kg.text.negation import find_denials
from kg.text.parser import parse

TABLET = "The app does not sync on my tablet. On my phone it syncs fine."


def lexicon(**roles):
    verbs = [{"concept": verb, "pos": "verb", "roles": numbers} for verb, numbers in ({"be": "1 2"} | roles).items()]
    return Lexicon.from_frame(pd.DataFrame(verbs))


@pytest.fixture
def negations(home):
    def find(*texts, method="fused"):
        parses = parse(texts)
        return FocusFinder(lexicon(), home, method).find(parses, [find_denials(read) for read in parses])

    return find


@pytest.mark.parametrize(
    ("text", "focus"),
    [
        (TABLET, "on my tablet"),
        ("He didn't stop until he got home.", "until he got home"),
        ("The room was not very clean.", "very clean"),
        ("The room was not cheap but lovely.", "cheap"),
        ("I don't like it.", "like"),
        ("The driver didn't show up.", "show up"),
        ("No refund.", "refund"),
        ("They sent it without a charger.", "a charger"),
        ("Not worth the money.", "worth the money"),
        ("Would recommend: No", "recommend"),
        ("The staff were unhelpful.", "unhelpful"),
    ],
)
def test_the_focus_is_what_is_denied(negations, text, focus):
    [[negation]] = negations(text)
    assert negation.focus.span.text == focus == text[negation.focus.span.start : negation.focus.span.end]
    assert negation.candidates[0].span == negation.focus.span
    assert sum(candidate.score for candidate in negation.candidates) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("method", ["fused", "paper"])
def test_a_negation_of_nothing_is_kept_without_a_focus(negations, method):
    [[negation]] = negations("Not again.", method=method)
    assert (negation.cue.text, negation.focus, negation.candidates) == ("Not", None, ())


def test_the_papers_method_gives_a_pronoun_no_score(negations):
    [[negation]] = negations("It does not charge my phone.", method="paper")
    assert [(c.span.text, c.score > 0) for c in negation.candidates] == [
        ("my phone", True),
        ("charge", True),
        ("It", False),
    ]


def test_a_tie_goes_to_the_later_candidate():
    assert ranking([0.2, 0.5, 0.5, 0.0]) == [2, 1, 0, 3]


@pytest.mark.parametrize("method", ["fused", "paper"])
def test_a_batch_changes_no_result(negations, method):
    texts = [TABLET, "", "Lovely.", "No signal in the cellar, and nobody could tell us why.", "I never got it. " * 50]
    assert negations(*texts, method=method) == [negations(text, method=method)[0] for text in texts]


def test_the_verbs_rolesets_limit_its_numbered_roles(home):
    [read] = parse(["They did not give me the keys."])
    clause, labeller = Clause(read, read.word.index("give")), FocusFinder(lexicon(), home).labeller
    [free], [limited] = (labeller.label([clause], lexicon(give=roles)) for roles in ("0 1 2", "0 1"))
    assert [argument.role for argument in free] == ["ARG0", "ARGM-NEG", "ARG2", "ARG1"]
    assert "ARG2" not in [argument.role for argument in limited]
