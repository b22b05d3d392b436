import pytest

from models.substitution.targets import Target


def best(substituter, target, top=10):
    return [one.word for one in substituter.substitute([target], top=top)[0]]


def test_the_context_chooses_the_sense(substituter):
    candidates = ("intelligent", "shining")
    assert (
        best(substituter, Target("She is a very ", "bright", " student.", "bright", "adj", candidates))[0]
        == "intelligent"
    )
    assert (
        best(substituter, Target("The ", "bright", " sun rose in the sky.", "bright", "adj", candidates))[0]
        == "shining"
    )


def test_generated_words_have_the_part_of_speech_and_are_no_antonyms(substituter):
    words = best(substituter, Target("Prices ", "increase", " every year.", "increase", "verb"), top=200)
    assert {"rise", "grow"} <= set(words[:10])
    assert not {"increase", "decrease"} & set(words)
    assert all(substituter.knowledge.thesaurus.entry(word, "verb") >= 0 for word in words)


def test_phrasal_verbs_are_targets_and_substitutes(substituter):
    words = best(substituter, Target("He ", "gave up", " smoking.", "give up", "verb"))
    assert "quit" in words and "give" not in words
    assert "put off" in best(substituter, Target("They ", "postponed", " the match.", "postpone", "verb"))


def test_answers_keep_their_order_and_do_not_depend_on_the_batch(substituter):
    targets = [
        Target("a ", "big", " dog", "big", "adj", ("zzqx", "Large", "☃")),
        Target("a ", "zzqx", " dog", "zzqx", "adj"),
        Target("a ", "big", " dog", "big", "adj", ()),
        Target("", "car", "", "car", "noun"),
    ]
    given, unknown, none, generated = substituter.substitute(targets)
    assert (given[0].word, len(given), unknown, none) == ("Large", 3, [], [])
    alone = substituter.substitute(targets[3:])[0]
    assert [one.score for one in generated] == pytest.approx([one.score for one in alone], abs=1e-4)
