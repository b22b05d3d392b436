import pandas as pd
import pytest

from kg.build.stage import merge
from kg.knowledge.pair_primitives import pair_primitive
from models import phrases
from models.primitives.definitions import definitions
from models.primitives.evaluation import Graph
from models.primitives.stage import run


@pytest.fixture(scope="module")
def graph(built):
    return Graph(built)


@pytest.fixture(scope="module")
def base(built):
    return built["base"].set_index(["concept", "pos"])["base"]


@pytest.fixture(scope="module")
def seeded(tables, vectors):
    rows = [("sturdy", "adj", 0.1234), ("kettle", "noun", 0.0), ("muslim", "noun", -0.6), ("cheerful", "adj", 0.4)]
    rows += [("elated", "adj", -0.22), ("munching toast", "verb", -0.3)]
    return run(tables | {"seeds": pd.DataFrame(rows, columns=["concept", "pos", "polarity"]).assign(count=1)}, vectors)


@pytest.mark.parametrize(
    ("words", "pos", "primitive"),
    [
        ("munch devour slurp ingest", "verb", "EAT"),
        ("pasta noodles steak", "noun", "FOOD"),
        ("broken crumbled shredded shattered", "adj", "DAMAGED"),
    ],
)
def test_the_papers_examples_reach_their_primitives(graph, words, pos, primitive):
    assert [word for word in words.split() if not graph.reaches(word, pos, primitive)] == []


def test_phrases_that_share_a_pair_get_its_primitive(graph):
    assert graph.primitive["munching toast", "verb"] == graph.primitive["slurp noodles", "verb"] == "EAT_FOOD"
    assert graph.primitive["decrease pain", "verb"] == "DECREASE"


def test_an_unseen_pair_is_named_from_its_words(graph):
    verb, noun = graph.primitive["chew", "verb"], graph.primitive["steak", "noun"]
    assert pair_primitive(verb, noun, graph.parents) == "EAT_FOOD"


def test_result_verbs_multiply_and_negators_reverse(base):
    assert base["decrease pain", "verb"] == -base["pain", "noun"] > 0
    assert base["increase loss", "verb"] == base["loss", "noun"] < 0
    assert base["not very happy", "noun"] == -base["happy", "adj"]


def test_polarity_reaches_words_that_are_no_anchors(base):
    assert base["elated", "adj"] > 0.2 > -0.2 > base["gloomy", "adj"]
    assert base["shattered", "adj"] < -0.2


def test_derived_words_follow_their_adjective(graph):
    assert graph.primitive["flimsily", "adv"] == graph.primitive["flimsiness", "noun"] == "FLIMSY"


def test_noisy_links_do_not_make_a_neutral_word_polar(base):
    assert base["kettle", "noun"] == 0


def test_synonyms_cluster_under_a_members_name_and_antonyms_part(graph):
    assert graph.primitive["yell", "verb"] == graph.primitive["shout", "verb"] in {"SHOUT", "YELL", "SCREAM"}
    assert graph.share([("ascend", "descend", "verb"), ("northern", "southern", "adj")]) == [False, False]


def test_different_things_of_one_kind_are_not_named_after_one_of_them(graph):
    assert graph.primitive["violin", "noun"] not in {"GUITAR", "CELLO", "HARP", "BANJO"}
    assert graph.primitive["guitar", "noun"] not in {"VIOLIN", "CELLO", "HARP", "BANJO"}


def test_names_are_neutral_but_diseases_and_disasters_are_not(built, base):
    neutral = built["Entity"].set_index("name")["neutral"]
    assert sorted(neutral.index[~neutral]) == ["Hurricane Zed", "Zed Fever"]
    assert base["hitler"].eq(0).all() and base["muslim"].eq(0).all() and base["gay"].eq(0).all()
    assert base["hope", "noun"] > 0


def test_a_seed_is_the_base_unless_the_word_names_an_identity(seeded):
    base = seeded["base"].set_index(["concept", "pos"])
    assert base.loc[("sturdy", "adj"), ["base", "origin"]].tolist() == [0.1234, "seed"]
    assert base.loc[("munching toast", "verb"), "base"] == -0.3
    assert base.loc[("muslim", "noun"), "base"] == 0


def test_the_tables_keep_the_graphs_rules(built):
    primitives, links = built["Primitive"], built["links"]
    members, between = links.query("type == 'EXPRESSES'"), links.query("type != 'EXPRESSES'")
    assert primitives["name"].is_unique and primitives["base"].between(-1, 1).all()
    assert not members.duplicated(["start", "pos"]).any()
    assert members["similarity"].between(0, 1, inclusive="right").all()
    assert between["strength"].between(0, 1, inclusive="right").all()
    assert {*links["end"], *between["start"]} <= set(primitives["name"])
    broader, opposed = between.query("type == 'IS_A'"), between.query("type == 'OPPOSITE_OF'")
    assert broader["start"].is_unique and not set(broader["start"]) & set(broader["end"])
    assert pd.concat([opposed["start"], opposed["end"]]).is_unique


def test_polar_concepts_have_two_moods_on_their_side(built):
    concepts = built["Concept"].set_index("name")
    assert concepts.loc["happy", "moods"][0] == "joy" and concepts.loc["happy", "pleasantness"] == 0.8
    assert concepts.loc["gloomy", "moods"][0] == "sadness" and len(concepts.loc["gloomy", "moods"]) == 2
    assert len(concepts.loc["happy", "embedding"]) == 64


def test_one_faith_is_never_filed_under_another(graph):
    assert {graph.primitive.get((word, "noun"), "PERSON") for word in ("muslim", "jew")} == {"PERSON"}


def test_a_graph_of_one_word_still_has_the_defined_primitives(vectors):
    outputs = {"wordnet": {"Concept": pd.DataFrame({"name": ["intact"]})}}
    built = run(merge(outputs | {"phrases": phrases.run(merge(outputs))}), vectors)
    assert built["Primitive"]["name"].tolist() == [one.name for one in definitions()]
    assert built["base"][["concept", "base", "origin"]].to_numpy().tolist() == [["intact", 0.5, "defined"]]


def test_the_same_inputs_give_the_same_tables(built, tables, vectors):
    for name, table in run(tables, vectors).items():
        pd.testing.assert_frame_equal(table, built[name])
