import numpy as np
import pandas as pd

from models.substitution.relations import make_thesaurus
from models.substitution.thesaurus import LEVELS, RELATIONS, Thesaurus

SENSES = pd.DataFrame(
    [
        ("eat", "verb", "eat.v", 0, 9, "take in food"),
        ("devour", "verb", "devour.v", 0, 2, "eat greedily"),
        ("gobble", "verb", "devour.v", 0, 1, "eat greedily"),
        ("fast", "verb", "fast.v", 0, 1, "go without food"),
        ("fast", "adj", "fast.a", 0, 7, "moving with speed"),
        ("food", "noun", "food.n", 0, 9, "what people eat"),
    ],
    columns=["lemma", "pos", "synset", "rank", "count", "gloss"],
).assign(named=False)
POINTERS = pd.DataFrame(
    [("devour.v", None, "hypernym", "eat.v", None), ("eat.v", "eat", "antonym", "fast.v", "fast")],
    columns=["synset", "lemma", "relation", "target", "target_lemma"],
)


def test_the_thesaurus_keeps_links_by_part_of_speech_through_saving(tmp_path):
    translations = pd.DataFrame({"synset": ["eat.v", "devour.v"], "word": "fressen"})
    lemmas, moby = ["food", "eat", "fast", "devour", "gobble"], [["devour", "gobble", "food"]]
    make_thesaurus(lemmas, SENSES, POINTERS, translations, moby, {}, [["eat", "food"]] * 8).save(tmp_path / "t.npz")
    thesaurus = Thesaurus.load(tmp_path / "t.npz")

    def linked(lemma):
        partners = zip(*thesaurus.links.partners(thesaurus.entry(lemma, "verb")), strict=True)
        return {thesaurus.words[word]: dict(zip(RELATIONS, strengths, strict=True)) for word, strengths in partners}

    assert linked("devour").keys() == {"eat", "gobble"}
    assert linked("devour")["gobble"]["synonym"] == linked("devour")["eat"]["broader"] == LEVELS
    assert linked("devour")["eat"]["translation"] == linked("eat")["fast"]["antonym"] == LEVELS
    assert thesaurus.entry("food", "verb") < 0
    assert thesaurus.bigrams.get(np.array([1, 0, -1]), np.array([0, 1, 0])).ravel().tolist() == [6, 0, 0]
