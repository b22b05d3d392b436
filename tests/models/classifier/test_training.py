import random

import numpy as np
import pytest
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from kg import weights
from kg.home import Home
from kg.text.classifier import LONGEST, Classifier, tidy
from models.classifier import teacher, training
from models.classifier.mixture import SURE, Lesson

LABELS = {"awful": -1, "wooden": 0, "lovely": 1}
WORDS = ["<s>", "<pad>", "</s>", "<unk>", "it", "is", "so", *LABELS]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """A home whose adapter was trained over a tiny random encoder, and the classifier as training left it."""
    folder, home = tmp_path_factory.mktemp("encoder"), Home(tmp_path_factory.mktemp("home"))
    pieces = Tokenizer(models.WordLevel({word: number for number, word in enumerate(WORDS)}, "<unk>"))
    pieces.pre_tokenizer = pre_tokenizers.Whitespace()
    pieces.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    transformers.PreTrainedTokenizerFast(tokenizer_object=pieces, pad_token="<pad>").save_pretrained(folder)
    transformers.set_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    transformers.RobertaModel(transformers.RobertaConfig(vocab_size=len(WORDS), **shape)).save_pretrained(folder)
    lessons = [Lesson(f"it is {'so ' * n}{word}", SURE[label], "toy") for word, label in LABELS.items() for n in (0, 1)]
    settings = training.Settings(str(folder), layers=1, rate=0.02, epochs=60)
    classifier, tensors = training.fit(lessons, settings, seed=0)
    with weights.saving("classifier", home, {}) as draft:
        training.save(tensors, settings, draft)
    return home, classifier


def test_the_merged_adapter_answers_as_training_left_it(trained):
    home, classifier = trained
    texts = [f"it is {word}" for word in LABELS]
    chances = Classifier.load(home).predict(texts)
    assert chances.argmax(axis=1).tolist() == [0, 1, 2]
    assert chances == pytest.approx(classifier.predict(texts), abs=0.03)


def test_batching_changes_no_result(trained):
    classifier, draw = Classifier.load(trained[0]), random.Random(0)
    texts = [" ".join(draw.choices(WORDS[4:], k=draw.randint(1, 6))) for _ in range(40)]
    assert np.array_equal(classifier.predict(texts), np.vstack([classifier.predict([text]) for text in texts]))


def test_a_long_sentence_keeps_its_start_and_its_end(trained):
    (row,) = trained[1].encode(["awful " + "so " * 900 + "lovely"])
    assert (len(row), WORDS[row[1]], WORDS[row[-2]]) == (LONGEST, "awful", "lovely")


def test_the_teacher_resumes_where_it_stopped(trained, tmp_path, monkeypatch):
    import pandas as pd

    monkeypatch.setattr(teacher, "gather", lambda data, seed: [(f"it is {word}", "toy") for word in LABELS])
    monkeypatch.setattr(teacher, "SHARD", 2)
    teacher.label_corpus(tmp_path, trained[0], tmp_path / "out")
    first, second = sorted((tmp_path / "out").iterdir())
    written = first.stat().st_mtime_ns
    second.unlink()
    teacher.label_corpus(tmp_path, trained[0], tmp_path / "out")
    chances = pd.read_parquet(tmp_path / "out").set_index("text")[["negative", "neutral", "positive"]]
    assert chances.idxmax(axis=1).tolist() == ["negative", "neutral", "positive"]
    assert first.stat().st_mtime_ns == written


def test_batches_hold_every_sentence_once_and_little_padding():
    lengths = [random.Random(number).randint(3, 60) for number in range(2000)]
    batches = training.batches(lengths, 512, random.Random(0))
    assert sorted(number for batch in batches for number in batch) == list(range(2000))
    assert sum(len(batch) * max(lengths[number] for number in batch) for batch in batches) < 1.05 * sum(lengths)


@pytest.mark.parametrize(
    ("given", "tidied"),
    [
        ("it is n't -lrb- very -rrb- good , is it ?", "it isn't (very) good, is it?"),
        ("Fish &amp; chips<br />@sam https://example.org/a :)", "Fish & chips @user http :)"),
        ("a broken \ud83d half", "a broken half"),
    ],
)
def test_text_is_tidied(given, tidied):
    assert tidy(given) == tidied
