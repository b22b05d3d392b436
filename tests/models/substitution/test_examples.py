import pandas as pd

from models.substitution.examples import for_another_sense, locate


def test_a_word_is_found_whole_and_in_any_form(substituter):
    knowledge = substituter.knowledge
    assert locate("eat", "verb", "She ate meat.", knowledge).word == "ate"
    assert locate("eat", "verb", "She likes meat.", knowledge) is None
    assert locate("walk", "verb", "She took a walk.", knowledge) is None


def test_a_synonym_of_another_sense_does_not_suit_the_example():
    rows = [("stress", "a", ["stress on a vowel"]), ("accent", "a", []), ("stress", "b", []), ("tension", "b", [])]
    senses = pd.DataFrame(rows, columns=["lemma", "synset", "examples"]).assign(pos="noun")
    ends, contexts = ["accent", "tension", "weight", "tension"], ["stress on a vowel"] * 3 + ["stress at work"]
    ranked = pd.DataFrame({"start": "stress", "end": ends, "pos": "noun", "context": contexts})
    assert for_another_sense(ranked, senses).tolist() == [False, True, False, False]
