import math
import random
import subprocess
import sys

import pandas as pd
import pytest

import kg
from kg.errors import UsageError

PIECES = (
    "the screen|is|not|never|very|gorgeous|but|the battery|poor|I|don’t|love|it|.|!|😀|<br />|without|fails to|work"
)


def spans(one):
    yield from (row.span for row in (*one.sentences, *one.evidence, *one.aspects))
    for negation in one.negations:
        yield from (negation.cue, *negation.scope, *(candidate.span for candidate in negation.candidates))


def test_evidence_sums_to_the_score_spans_index_the_text_and_batching_changes_nothing():
    rng = random.Random(2)
    texts = [" ".join(rng.choices(PIECES.split("|"), k=rng.randrange(1, 40))) for _ in range(100)]
    analyses = kg.analyze(texts)
    assert sum(len(one.negations) for one in analyses) > 100
    for text, one in zip(texts, analyses, strict=True):
        assert one.score == math.fsum(row.contribution for row in one.evidence)
        for row in one.evidence:
            assert row.contribution == pytest.approx(row.polarity * math.prod(rule.factor for rule in row.rules))
        assert all(span.text and text[span.start : span.end] == span.text for span in spans(one))
        alone = kg.analyze(text)
        assert (alone.evidence, alone.negations, alone.aspects) == (one.evidence, one.negations, one.aspects)


def test_missing_empty_and_foreign_texts_are_unscored_and_keep_their_place():
    found = kg.analyze(iter([None, math.nan, " ", "Der Akku ist kaputtgegangen.", "Awful.", "It is a box."]))
    assert [one.label for one in found] == ["unscored"] * 4 + ["negative", "neutral"]
    assert [one.id for one in found] == list("123456")


def test_the_end_of_a_long_text_is_read():
    one = kg.analyze("The box is on the table. " * 400 + "The zipper is awful.")
    assert (one.aspects[-1].span.text, one.aspects[-1].label) == ("zipper", "negative")


def test_a_frame_keeps_its_index():
    reviews = pd.DataFrame({"stars": [5, 1], "body": ["A lovely mug.", None]}, index=["a", "b"])
    for given in (reviews, reviews["body"]):
        assert kg.analyze_frame(given)["label"].to_dict() == {"a": "positive", "b": "unscored"}


@pytest.mark.parametrize("given", [b"bytes", 5, [5], {"text": "x"}, pd.DataFrame({"text": ["x"]})])
def test_what_is_not_text_is_refused(given):
    with pytest.raises(UsageError):
        kg.analyze(given)


def test_the_spacy_component_survives_serialisation():
    import spacy
    from spacy.tokens import Doc

    import kg.text.component

    nlp = spacy.blank("en")
    nlp.add_pipe("kg")
    text = "The screen is not good on trips."
    doc = Doc(nlp.vocab).from_bytes(next(nlp.pipe([text])).to_bytes())
    expected = kg.analyze(text)
    assert doc._.analysis == expected
    assert (doc._.polarity, doc._.negations, doc._.aspects) == (expected.polarity, expected.negations, expected.aspects)


def test_the_command_loads_no_large_package():
    script = (
        "import sys, cli; cli.own_process(); cli.app(['analyze', 'It is not good on trips.'], standalone_mode=False); "
        "assert not {'torch', 'pandas', 'sklearn', 'nltk', 'gensim'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
