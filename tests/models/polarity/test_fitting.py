from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest

from kg.knowledge.lexicon import Lexicon
from kg.text.negation import find_denials
from kg.text.parser import parse
from kg.text.patterns import Patterns
from kg.text.verdict import NEUTRAL
from models.labelled import Example
from models.polarity.ablation import UNSEEN, measure, variants
from models.polarity.adaptation import SOURCE, adapt
from models.polarity.design import design
from models.polarity.fitting import Settings, fit
from models.polarity.lessons import lessons
from models.polarity.parses import Parses
from models.polarity.priors import NO_GRAPH
from models.polarity.vocabulary import find_phrases

THINGS = ["kettle", "chair", "lamp", "table", "door", "window", "pillow", "carpet", "mirror", "shelf"]
SEEDS = pd.DataFrame(
    [("good", "adj", 0.6, 1.0), ("bad", "adj", -0.6, 1.0), ("quiet", "adj", 0.0, 1.0), ("very", "adv", 0.0, 1.3)],
    columns=["concept", "pos", "polarity", "shift"],
).assign(count=1, source="text")


def examples(frames):
    return [Example(frame.format(thing), label, "own") for (frame, label), thing in product(frames.items(), THINGS)]


def test_training_computes_the_patterns_own_sum():
    rows = lessons(
        examples({"The {} is very good, but bad!": -1, "I wish the {} was not bad.": -1, "The {} is not red.": 0})
    )
    parses = parse(rows["text"].tolist())
    start = SEEDS["polarity"]
    entries = SEEDS.assign(start=start, listed=start, affect=1.0, vader=0.0, primitive=None, may_shift=False)
    terms = design(parses, entries, NO_GRAPH)
    found = fit(terms, rows, entries, np.zeros((len(entries), 1), np.float32), {}, replace(Settings(), steps=9), 0)
    patterns = Patterns(Lexicon.from_frame(found.entries.assign(origin="seed"), found.rules))
    scores = [sum(term.evidence.contribution for term in patterns.weigh(one, find_denials(one))) for one in parses]
    assert scores == pytest.approx(found.scores.tolist(), abs=0.02)
    assert min(map(abs, scores)) > 0.05


def test_adapting_learns_a_users_words_and_leaves_the_rest():
    frames = {"The {} is quiet.": 1, "The {} is not quiet.": -1, "The {} is wet.": -1, "The {} is good.": 1}
    rows = lessons(examples(frames) * 3, one_held_in=5)
    found = adapt(rows, parse(rows["text"].tolist()), SEEDS, {}, NO_GRAPH, 0)
    seeds = found.seeds.drop_duplicates("concept").set_index("concept")
    assert seeds.loc["quiet", "polarity"] > NEUTRAL and seeds.loc["wet", "polarity"] < -NEUTRAL
    assert seeds.loc["wet", "source"] == SOURCE
    assert seeds.loc["bad", ["polarity", "source"]].tolist() == [-0.6, "text"]
    assert found.after["own"] > found.before["own"]


def test_a_phrase_is_proposed_when_its_texts_err_to_one_side():
    texts = [f"The {thing} came with a {colour} ribbon." for colour in ("purple", "yellow") for thing in THINGS * 2]
    errors = np.array([1.0] * 20 + [-1.0] * 20)
    assert set(find_phrases(parse(texts), errors)["concept"]) == {"purple ribbon", "yellow ribbon"}


def test_kept_parses_equal_fresh_ones(home, tmp_path):
    texts = ["It works. Isn't that good? 😀", "", "The lid broke."]
    parses = Parses([pd.DataFrame({"text": texts})], home, tmp_path)
    assert list(parses) == list(parses) == parse(texts)
    assert len(list(tmp_path.glob("*.npz"))) == 1


def test_ablation_shows_what_a_family_adds():
    rows = [Example("The lamp is not good.", -1, "own"), Example("It is good.", 1, "own")]
    lexicon = Lexicon.from_frame(SEEDS.assign(origin="seed"), {"wish of positive": -0.4})
    found = measure(rows, parse([row.text for row in rows]), variants(lexicon), {"good"})
    change = {(row["set"], row["variant"]): row["change"] for row in found}
    assert change["own", "no negation rules"] == -50 and change[UNSEEN, "no negation rules"] == -100
    assert change["own", "no contrast rules"] == 0
