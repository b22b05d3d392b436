import pandas as pd

from models import phrases


def run(*names):
    return phrases.run({"Concept": pd.DataFrame({"name": names})})


def test_two_part_phrases_split_into_lemmas():
    pairs = run("eating an apple", "broken bottle", "hot dog", "pain free", "go to the shop")["pairs"]
    assert pairs.values.tolist() == [
        ["eating an apple", "eat", "verb", "apple"],
        ["broken bottle", "broken", "adj", "bottle"],
    ]


def test_parts_come_commonest_first_and_inflections_link_to_their_lemmas():
    tables = run("break", "kettles", "loved", "zzyzxq")
    parts = tables["parts"].sort_values("rank").groupby("concept")["pos"].agg(list)
    assert parts[["break", "kettles", "zzyzxq"]].tolist() == [["verb", "noun"], ["noun"], ["other"]]
    assert tables["links"][["start", "end"]].values.tolist() == [["kettles", "kettle"], ["loved", "love"]]
