import pytest

from kg.errors import KgError
from models import labelled


def write(folder, name, content):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(content, encoding="utf-8")


def test_a_tree_gives_every_phrase_and_the_sentence_last(tmp_path):
    write(tmp_path, "sst/trees/train.txt", "(1 (2 not) (4 (2 very) (3 good)))\n")
    assert list(labelled.sst_trees(tmp_path, "train")) == [
        [("not", 0), ("very", 0), ("good", 1), ("very good", 2), ("not very good", -1)]
    ]


def test_odd_tweets_train_and_even_ones_test(tmp_path):
    write(tmp_path, "tweeteval/val_text.txt", "one\nit\\u2019s two\nthree\n")
    write(tmp_path, "tweeteval/val_labels.txt", "0\n1\n2\n")
    assert [row[:2] for row in labelled.tweets(tmp_path, "train")] == [("one", -1), ("three", 1)]
    assert [row[:2] for row in labelled.tweets(tmp_path, "test")] == [("it’s two", 0)]


def test_a_review_keeps_its_title_as_a_paragraph(tmp_path):
    write(tmp_path, "blitzer/dvd/negative.parsed", "<reviews>\n<review>\tDull\n\tSlept & snored\n</review></reviews>")
    write(tmp_path, "blitzer/dvd/positive.parsed", "<reviews></reviews>")
    assert labelled.blitzer(tmp_path, "dvd") == [("Dull\n\nSlept & snored", -1, "dvd")]


def test_features_come_with_their_strength(tmp_path):
    write(tmp_path, "camera.txt", "[t]title\nzoom[+2], battery life[-1][u]##good zoom , dies fast\n##it is red\n")
    assert labelled.product_features(tmp_path) == [
        ("good zoom , dies fast", {"zoom": 2, "battery life": -1}),
        ("it is red", {}),
    ]


def test_a_missing_set_is_named(tmp_path):
    with pytest.raises(KgError, match=r"polarity\.tsv is missing"):
        labelled.senticdb(tmp_path)
