import itertools

import pandas as pd
import pytest

from kg.errors import UsageError
from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.text.aspect_terms import load_model
from kg.text.aspects import AspectFinder
from kg.text.results import Aspect, Span
from models.aspects import training
from models.aspects.evaluation import measure, measure_marked
from models.aspects.examples import mark
from models.labelled import AspectTerm

OPINIONS = {"great": 1, "awful": -1, "here": 0}
LEXICON = Lexicon.from_frame(
    pd.DataFrame(
        [(word, "adj", 0.8 * sign, "seed") for word, sign in OPINIONS.items()],
        columns=["concept", "pos", "polarity", "origin"],
    )
)


class NoMeanings:
    def grades(self, examples):
        return {}


def marked(nouns, home):
    rows = [
        (domain, f"The {noun} was {word} on {day}.", [AspectTerm(4, 4 + len(noun), label)])
        for noun, (word, label), day, domain in itertools.product(
            nouns, OPINIONS.items(), ("Monday", "Friday", "Sunday"), training.FULLY_MARKED
        )
    ]
    return mark(rows, LEXICON, home)


def test_a_saved_model_finds_aspects_that_it_never_saw(tmp_path):
    home = Home(tmp_path)
    training.fit(marked(["soup", "bread", "wine list", "mouse", "power cord"], home), NoMeanings(), LEXICON, 0).save(
        tmp_path
    )
    scores = measure_marked(AspectFinder(LEXICON, home, load_model(tmp_path)), marked(["tent", "door handle"], home))
    assert (scores["span F1"], scores["polarity accuracy"]) == (100, 100)


def test_a_whole_domain_can_be_left_out(tmp_path):
    examples = marked(["soup"], Home(tmp_path))
    kept, held = training.split(examples, "laptop")
    assert ({row.domain for row in kept}, {row.domain for row in held}) == ({"restaurant"}, {"laptop"})
    with pytest.raises(UsageError, match="restaurant or laptop"):
        training.split(examples, "hotel")


def test_spans_must_match_exactly_and_conflicts_count_as_spans_only():
    found = [Aspect(Span(start, end, ""), "", 1, "positive") for start, end in ((0, 4), (5, 9), (10, 12))]
    gold = [AspectTerm(0, 4, 1), AspectTerm(5, 9, None), AspectTerm(10, 14, -1)]
    rows = {row["measure"]: (row["value"], row["n"]) for row in measure([found], [gold])}
    assert (rows["span F1"], rows["polarity accuracy"]) == ((66.7, 1), (100, 1))
