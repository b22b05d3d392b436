import pandas as pd

from kg.build.stage import links
from models.substitution import bootstrapping
from models.substitution.bootstrapping import infer_pairs
from models.substitution.stage import stage

WORDS = {"verb": ["buy", "purchase", "sell"], "adj": ["tasty", "delicious", "big", "large"], "noun": ["meal", "car"]}


def pairs(*rows):
    return pd.DataFrame(
        [(f"{a} {b}", a, pos, b) for a, pos, b in rows],
        columns=["concept", "operator", "operator_pos", "argument"],
        dtype="str",
    )


def tables(words, known):
    parts = pd.DataFrame([(word, pos) for pos in words for word in words[pos]], columns=["concept", "pos"], dtype="str")
    said = pd.DataFrame({"start": ["big"], "end": "large", "type": "ANTONYM"})
    concepts = pd.DataFrame({"name": [*parts["concept"], *known["concept"]]}, dtype="str")
    return {"Concept": concepts, "parts": parts, "pairs": known, "links": links(said, "Concept", "Concept")}


def test_links_join_known_concepts_that_are_not_antonyms(home):
    made = stage(home).run(tables(WORDS, pairs(("tasty", "adj", "food"))))
    found = made["links"].query("type == 'SUBSTITUTES'").set_index(["start", "end"])
    assert set(found.index) == {
        ("food", "meal"),
        ("buy", "purchase"),
        ("purchase", "buy"),
        ("tasty", "delicious"),
        ("delicious", "tasty"),
    }
    link = found.loc["tasty", "delicious"]
    assert (link["pos"], link["model"], "tasty" in link["context"], 0 < link["score"] < 1) == (
        "adj",
        "fast",
        True,
        True,
    )


def test_a_pair_that_the_corpus_confirms_becomes_an_inferred_concept(home):
    made = stage(home).run(tables({"adj": ["huge", "enormous"]}, pairs(("enormous", "adj", "mistake"))))
    assert made["Concept"].to_numpy().tolist() == [["huge mistake", True, "enormous mistake"]]
    assert made["parts"][["concept", "pos"]].to_numpy().tolist() == [["huge mistake", "noun"]]
    assert made["pairs"].to_numpy().tolist() == [["huge mistake", "huge", "adj", "mistake"]]
    assert set(made["links"].query("type == 'COMPOSED_OF'")["end"]) == {"huge", "mistake"}


def test_no_known_word_gives_empty_tables(home):
    assert all(table.empty for table in stage(home).run(tables({"noun": ["zzqx"]}, pairs())).values())


def test_a_new_pair_needs_two_witnesses_and_must_fit(substituter, monkeypatch):
    monkeypatch.setattr(bootstrapping, "SLACK", 2)
    substitutes = pd.DataFrame(
        [("tasty", "delicious", "adj"), ("biscuit", "cookie", "noun")], columns=["start", "end", "pos"]
    )
    one, two = ("tasty", "adj", "cookie"), ("delicious", "adj", "biscuit")
    assert infer_pairs(pairs(one), substitutes, substituter.knowledge).empty
    assert "delicious cookie" in set(infer_pairs(pairs(one, two), substitutes, substituter.knowledge)["concept"])
    monkeypatch.setattr(bootstrapping, "SLACK", -2)
    assert infer_pairs(pairs(one, two), substitutes, substituter.knowledge).empty
