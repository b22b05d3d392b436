import json

import pytest

from kg.errors import KgError
from kg.text.parser import parse
from loaders.tables import open_table
from models.substitution.queries import Query, ask, read_queries, to_target


@pytest.mark.parametrize(
    ("word", "text", "expected"),
    [
        ("eat", "When idle, Dave enjoys eating cake.", ("eating", "eat", "verb")),
        ("book", "The bookshop sold me a Book.", ("Book", "book", "noun")),
        ("book", "We will book a table.", ("book", "book", "verb")),
        ("gave", "She gave it up.", ("gave up", "give up", "verb")),
        ("gave up", "She gave up smoking.", ("gave up", "give up", "verb")),
        ("broken", "I found a broken glass.", ("broken", "broken", "adj")),
    ],
)
def test_a_word_gets_its_lemma_and_part_of_speech(substituter, home, word, text, expected):
    target = to_target(ask(word, text, None, None, home), parse([text])[0], substituter.knowledge)
    assert (target.word, target.lemma, target.pos) == expected


def test_a_word_must_be_in_its_sentence(home):
    with pytest.raises(KgError, match="not a word of the sentence"):
        ask("cat", "A caterpillar crawls.", None, None, home)


def test_a_sheet_lists_candidates_in_one_cell(tmp_path):
    (tmp_path / "f.csv").write_text("Text,Start,End,Candidates\n a big dog,3,6,large; huge\na big dog,2.0,5,\n")
    assert list(read_queries(open_table(tmp_path / "f.csv"))) == [
        Query(" a big dog", 3, 6, ("large", "huge")),
        Query("a big dog", 2, 5, id="2"),
    ]


@pytest.mark.parametrize(
    "cells",
    [{"end": 99}, {"start": -1}, {"start": None}, {"start": 2.5}, {"end": 2}, {"candidates": [1]}, {"pos": "x"}],
)
def test_a_bad_row_is_named(tmp_path, cells):
    good = {"text": "a big dog", "start": 2, "end": 5}
    (tmp_path / "f.jsonl").write_text(f"{json.dumps(good)}\n{json.dumps(good | cells)}\n")
    with pytest.raises(KgError, match="line 2"):
        list(read_queries(open_table(tmp_path / "f.jsonl")))


def test_the_command_answers_each_row_without_a_database(kg_cli, home):
    rows = [
        {"text": "😀 a big dog", "start": 4, "end": 7, "candidates": ["green", "large"]},
        {"text": "I bought it", "start": 2, "end": 8},
    ]
    given, generated = kg_cli(
        "substitute", "--file", "-", "--json", home=home, input="\n".join(map(json.dumps, rows))
    ).json
    assert [one["word"] for one in given["substitutes"]] == ["large", "green"]
    assert (generated["substitutes"][0]["word"], generated["substitutes"][0]["form"]) == ("purchase", "purchased")
    assert not home.server.exists()


def test_a_word_without_a_sentence_is_wrong_usage(kg_cli, home):
    assert kg_cli("substitute", "big", home=home).returncode == 2
