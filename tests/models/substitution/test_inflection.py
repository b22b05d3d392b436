import pytest

from models.substitution.inflection import form_of


@pytest.mark.parametrize(
    ("before", "word", "lemma", "pos", "candidate", "expected"),
    [
        ("she ", "chewed", "chew", "verb", "eat", "ate"),
        ("she has ", "chewed", "chew", "verb", "eat", "eaten"),
        ("she ", "ate", "eat", "verb", "gobble up", "gobbled up"),
        ("she is ", "halting", "halt", "verb", "stop", "stopping"),
        ("she is ", "making", "make", "verb", "create", "creating"),
        ("she ", "attempts", "attempt", "verb", "try", "tries"),
        ("she ", "placed", "place", "verb", "put", "put"),
        ("she has ", "arrived", "arrive", "verb", "come", "come"),
        ("she ", "had", "have", "verb", "need", "needed"),
        ("she ", "owns", "own", "verb", "have", "has"),
        ("she ", "required", "require", "verb", "need", "needed"),
        ("she ", "toiled", "toil", "verb", "work", "worked"),
        ("she ", "displayed", "display", "verb", "show", "showed"),
        ("she ", "acted", "act", "verb", "star", "starred"),
        ("two ", "kids", "kid", "noun", "child", "children"),
        ("two ", "guys", "guy", "noun", "man", "men"),
        ("two ", "ladies", "lady", "noun", "woman", "women"),
        ("a ", "gladder", "glad", "adj", "happy", "happier"),
        ("a ", "brighter", "bright", "adj", "intelligent", "more intelligent"),
    ],
)
def test_a_candidate_takes_the_form_of_the_target(substituter, before, word, lemma, pos, candidate, expected):
    assert substituter.knowledge.written(candidate, pos, form_of(word, lemma, pos, before)) == expected
