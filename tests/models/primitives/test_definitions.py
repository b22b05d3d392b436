from models.primitives.definitions import anchors, definitions, language

BY_NAME = {one.name: one for one in definitions()}


def test_there_are_150_polar_states_with_opposites_of_the_other_sign():
    pairs = [(one, BY_NAME[one.opposite]) for one in definitions() if one.opposite]
    assert all(one.polarity * other.polarity <= 0 for one, other in pairs)
    assert sum(one.kind == "state" and one.polarity * other.polarity < 0 for one, other in pairs) >= 150


def test_names_and_anchors_are_unique_and_polar_primitives_have_a_mood():
    assert len(BY_NAME) == len(definitions())
    assert not anchors().duplicated(["concept", "pos"]).any()
    assert all(one.anchors and (one.mood in language()["moods"]) == bool(one.polarity) for one in definitions())


def test_result_verbs_agree_in_sign_with_their_states():
    for one in definitions():
        for state, direction in ((one.brings_about, 1), (one.undoes, -1)):
            if state:
                assert (one.kind, BY_NAME[state].kind) == ("action", "state")
                assert one.polarity * direction * BY_NAME[state].polarity > 0, one.name


def test_a_parent_has_no_parent():
    assert {BY_NAME[one.parent].parent for one in definitions() if one.parent} == {None}


def test_the_papers_examples_are_not_anchors():
    examples = "munch devour slurp ingest pasta noodle noodles steak broken crumble crumbled shred shredded shattered"
    assert not set(examples.split()) & set(anchors()["concept"])
