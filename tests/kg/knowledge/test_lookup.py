import pytest

import kg
from kg.knowledge.lookup import describe, resolve
from kg.ogm import Concept, Entity, Objects, Primitive


@pytest.mark.parametrize(
    ("typed", "label", "name"),
    [
        ("Flimsier", "Concept", "flimsy"),
        ("KETTLES", "Concept", "kettle"),
        ("mice", "Concept", "mouse"),
        (" Fed_Up ", "Concept", "fed up"),
        ("intact", "Concept", "intact"),
        ("INTACT", "Primitive", "INTACT"),
        ("marsh fever", "Entity", "Marsh Fever"),
    ],
)
def test_a_name_resolves_whatever_its_case_and_inflection(store, typed, label, name):
    assert resolve(store, typed) == (label, name)


def test_a_participle_leads_to_its_verb(store):
    about = describe(store, "Loved")
    assert "love" in (about["name"], *about["lemmas"]) and about["polarity"] > 0


def test_an_unknown_name_gets_a_plain_message_and_suggestions(kg_cli):
    unknown, misspelt = kg_cli("show", "zzyzxq"), kg_cli("show", "ketle")
    assert unknown.returncode == 1 and "not found" in unknown.stderr
    assert "Did you mean: kettle" in misspelt.stderr


def test_a_disease_has_a_polarity_and_a_person_or_place_has_none(store):
    polarities = [describe(store, name)["polarity"] for name in ("Marsh Fever", "Doctor Placeholder", "Lisbon")]
    assert polarities[0] < -0.1 and polarities[1:] == [0, 0]


def test_explain_and_primitive_give_paths_across_the_levels(store):
    assert any("Primitive" in row["path"].end_node.labels for row in store.query("CALL custom.kg.explain('shattered')"))
    names = {node["name"] for row in store.query("CALL custom.kg.primitive('INTACT')") for node in row["path"].nodes}
    assert names >= {"INTACT", "BREAK", "FIX", "intact", "broken"}


def test_search_reads_syntax_as_plain_words(store):
    found = store.query("CALL custom.kg.search($text)", {"text": "on/off switch (USB-C AND"})
    assert {row["name"] for row in found[:2]} == {"on off switch", "usb-c switch"}


def test_a_query_is_read_only_unless_told(kg_cli):
    ran = kg_cli("query", "MATCH (c:Concept {name: 'kettle'}) SET c.colour = 'red'")
    assert ran.returncode == 1 and "--write" in ran.stderr
    values = kg_cli(
        "query", "RETURN $n AS n, $t AS t, date('2026-03-04') AS d", "--param", "n=2", "--param", "t=it's 007", "--json"
    )
    assert values.json == [{"n": 2, "t": "it's 007", "d": "2026-03-04"}]


def test_python_looks_up_and_queries(built_home):
    assert kg.lookup("unbroken", home=built_home)["primitives"] == ["INTACT"]
    frame = kg.query(
        "MATCH (c:Concept {name: $name}) RETURN c, c.polarity AS polarity", {"name": "pain"}, home=built_home
    )
    assert frame["c"][0]["labels"] == ["Concept"] and frame["polarity"][0] < 0


def test_objects_walk_the_three_levels(built_home):
    graph = Objects(built_home)
    assert [primitive.name for primitive in graph.get(Concept, "unbroken").primitives] == ["INTACT"]
    assert "broken" in {
        concept.name for state in graph.get(Primitive, "INTACT").opposites for concept in state.concepts
    }
    assert {concept.name for concept in graph.get(Entity, "Marsh Fever").concepts} == {"disease", "disaster"}
    assert [entity.name for entity in graph.get(Concept, "food").entities] == ["Crunchy Oats"]
