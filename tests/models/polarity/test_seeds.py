"""The shipped seeds, read by the patterns."""

import pandas as pd
import pytest

from kg import weights
from kg.knowledge.lexicon import Lexicon
from kg.knowledge.terms import PARTS, concept_name
from kg.text.names import identity_terms
from kg.text.negation import find_denials
from kg.text.parser import parse
from kg.text.patterns import Patterns
from kg.text.verdict import judge
from models.polarity import seeds

SEEDS, RULES = seeds.load(weights.SHIPPED / seeds.MODEL)
LEXICON = Lexicon.from_frame(SEEDS.assign(origin="seed"), RULES)
PATTERNS = Patterns(LEXICON)


def read(text):
    [parsed] = parse([text])
    rows = [term.evidence for term in PATTERNS.weigh(parsed, find_denials(parsed))]
    score, _, label = judge([row.contribution for row in rows], len(parsed.word), LEXICON)
    return score, label, rows


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Nobody on our team likes the new dashboard.", "negative"),
        ("None of the guests enjoyed the meal.", "negative"),
        ("This is without question a superb blender.", "positive"),
        ("I don’t recommend this charger.", "negative"),
        ("Would recommend: No", "negative"),
        ("The tent is not only cheap but also beautiful.", "positive"),
        ("The screen is gorgeous, but the battery is poor.", "negative"),
        ("The screen is gorgeous, but the app does not sync on my tablet.", "negative"),
        ("The room was small, but the staff were lovely.", "positive"),
        ("My order came today 💓💓💓", "positive"),
        ("Third delay this week #useless!!!!!", "negative"),
        ("We are fed up with this router.", "negative"),
        ("The repair cost an arm and a leg.", "negative"),
        ("The heater does not work.", "negative"),
        ("The food was delicious and the service was terrible.", "mixed"),
        ("Kindly send the invoice again.", "neutral"),
        ("Please find the report attached. Best regards", "neutral"),
        ("The movie starts at nine and runs for two hours.", "neutral"),
        ("The battery goes into the slot under the cover.", "neutral"),
        ("The committee will meet on Tuesday to discuss the budget.", "neutral"),
        ("Der Akku ist nach zwei Tagen kaputtgegangen.", "unscored"),
        pytest.param("The box is on the table. " * 400 + "The zipper is awful.", "negative", id="long"),
    ],
)
def test_label(text, label):
    assert read(text)[1] == label


def test_a_negated_extreme_is_weak():
    assert abs(read("It is not the worst kettle I have owned.")[0]) < 0.5 * read("It is a good kettle.")[0]
    assert read("The hotel was terrible.")[0] < 0 <= read("The hotel wasn't terrible.")[0]


def test_each_use_of_a_word_has_its_own_place_and_rules():
    first, second = (
        row for row in read("The lid is not sturdy, and the base is sturdy.")[2] if row.concept == "sturdy"
    )
    assert (first.span.start, second.span.start) == (15, 39)
    assert first.contribution < 0 < second.contribution


def test_an_intensifier_strengthens():
    assert read("The seat is definitely comfortable.")[0] > read("The seat is comfortable.")[0] > 0


def test_an_apostrophe_may_be_curly():
    assert read("I don’t recommend this charger.")[0] == read("I don't recommend this charger.")[0]


def test_a_phrase_is_one_concept():
    assert [row.concept for row in read("We are fed up with this router.")[2]] == ["fed up"]


def test_polarities_keep_their_published_scale():
    polarity = {name: LEXICON.entry(name).polarity for name in ("excellent", "good", "bad", "movie", "battery")}
    assert polarity == pytest.approx({"excellent": 0.9, "good": 0.6, "bad": -0.6, "movie": 0, "battery": 0}, abs=0.15)


def test_seeds_are_well_formed():
    assert SEEDS["polarity"].between(-1, 1).all() and SEEDS["pos"].isin(PARTS).all()
    assert all(name and name == concept_name(name) for name in SEEDS["concept"])
    assert not SEEDS.duplicated(["concept", "pos"]).any()
    assert identity_terms().isdisjoint(SEEDS.query("polarity != 0")["concept"])


def test_the_stage_brings_concepts_shifts_and_rules(home):
    rows = [("null", "adj", -0.3, 1.0, 4, "text"), ("lack", "verb", -0.4, -0.6, 9, "text")]
    columns = ["concept", "pos", "polarity", "shift", "count", "source"]
    shipped = seeds.stage(home).settings
    seeds.save(home, pd.DataFrame(rows, columns=columns), {"wish of positive": -0.2}, {})
    tables = seeds.stage(home).run({})
    assert tables["seeds"]["concept"].tolist() == ["null", "lack"]
    assert tables["Concept"].set_index("name")["shift_verb"].dropna().to_dict() == {"lack": -0.6}
    assert tables["Rule"].to_dict("records") == [{"name": "wish of positive", "factor": -0.2}]
    assert seeds.stage(home).settings != shipped
