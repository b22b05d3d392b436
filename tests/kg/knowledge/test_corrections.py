import random

import pytest

from kg.build.assembly import assemble
from kg.build.recovery import read_corrections
from kg.build.runner import latest_tables
from kg.errors import KgError
from kg.graph.connection import current_lexicon
from kg.knowledge.algebra import compose
from kg.knowledge.corrections import Correction, correct
from kg.knowledge.lookup import describe

STORED = """
MATCH (n:Primitive|Concept|Entity) WHERE n.kg_hash IS NOT NULL AND n.retired IS NULL
UNWIND range(0, coalesce(size(n.parts), 1) - 1) AS rank
RETURN left(n.kg_id, 1) + n.name + rank AS key, coalesce(n.polarities[rank], n.polarity) AS polarity
"""


def stored(store):
    return {row["key"]: row["polarity"] for row in store.query(STORED)}


def computed(tables, store):
    graph = assemble(tables, read_corrections(store))
    found = {
        f"c{name}{rank}": value
        for name, values in graph["Concept"][["name", "polarities"]].values
        for rank, value in enumerate(values)
    }
    for label in ("Primitive", "Entity"):
        found |= {f"{label[0].lower()}{name}0": value for name, value in graph[label][["name", "polarity"]].values}
    return found


@pytest.fixture
def restoring(store):
    """Whatever a test corrects is unset, and that must restore every polarity."""
    before = stored(store)
    yield
    left = read_corrections(store)
    names = {name for name, _ in left.concepts} | {primitive["name"] for primitive in left.primitives}
    correct(store, [Correction(name, None) for name in names])
    assert stored(store) == pytest.approx(before, abs=1e-9)


def test_cypher_and_python_agree_after_every_correction(store, built_home, restoring):
    tables, draw = latest_tables(built_home), random.Random(0)
    tied = sorted({*tables["links"].query("start_label == 'Primitive'")["start"]})
    names = ["INTACT", "BREAK", "DECREASE", "pain", "disease", "munch toast", *draw.sample(tied, 6)]
    corrections = [Correction(name, round(draw.uniform(-1, 1), 2)) for name in names]
    for batch in (corrections[:1], corrections[1:], [Correction("love", -0.3, "verb"), Correction("INTACT", None)]):
        correct(store, batch)
        assert stored(store) == pytest.approx(computed(tables, store), abs=1e-6)


def test_correcting_a_state_flips_its_words_its_opposite_and_its_verbs(store, built_home, kg_cli, restoring):
    what_if = store.query("CALL custom.kg.propagate('INTACT', -0.9)")
    assert describe(store, "intact")["polarity"] > 0
    assert kg_cli("set", "INTACT", "-0.9", "--json").json == what_if
    after = {row["name"]: row["after"] for row in what_if}
    assert after["intact"] < 0 < after["broken"] and after["FIX"] < 0 < after["BREAK"]
    assert current_lexicon(built_home).entry("unbroken", "adj").polarity < 0
    assert "INTACT" in describe(store, "unbroken")["why"][0]
    assert kg_cli("unset", "INTACT").returncode == 0
    assert current_lexicon(built_home).entry("unbroken", "adj").polarity > 0


def test_a_correction_in_browser_reaches_the_lexicon_and_the_entities(store, built_home, restoring):
    changed = store.query("CALL custom.kg.correct('disaster', 1)", write=True)
    assert {"disaster", "Marsh Fever", "Great Flood of Nowhere"} <= {row["name"] for row in changed}
    assert current_lexicon(built_home).entry("disaster").polarity == 1
    with pytest.raises(KgError, match=r"\[-1, 1\]"):
        store.query("CALL custom.kg.correct('disaster', 1.5)", write=True)


def test_a_new_phrase_enters_the_lexicon(store, built_home, restoring):
    correct(store, [Correction("Dead on  Arrival's door", -0.7)])
    assert current_lexicon(built_home).entry("dead on arrival's door").polarity == -0.7


@pytest.mark.parametrize("row", ["loss,2", "loss,much", "loss,", "NO_SUCH_PRIMITIVE,0.5"])
def test_a_bad_row_changes_nothing_and_names_its_line(store, kg_cli, tmp_path, row):
    (tmp_path / "fixes.csv").write_text(f"name,polarity\npain,0.5\n{row}\n")
    state = store.state()
    ran = kg_cli("set", "--file", tmp_path / "fixes.csv")
    assert ran.returncode == 1 and "line 3" in ran.stderr and store.state() == state


@pytest.mark.parametrize(
    ("phrase", "sign"),
    [("increase loss", -1), ("decrease pain", 1), ("reduce the pleasure", -1), ("INCREASE_PLEASURE", 1)],
)
def test_result_verbs_multiply_unseen_pairs(store, phrase, sign):
    assert store.query("CALL custom.kg.polarity($phrase)", {"phrase": phrase})[0]["polarity"] * sign > 0


@pytest.mark.parametrize(
    ("operator", "pos"), [("lessen", "verb"), ("hate", "verb"), ("eat", "verb"), ("good", "adj"), ("flimsy", "adj")]
)
def test_the_polarity_procedure_is_pythons_algebra(store, built_home, operator, pos):
    lexicon = current_lexicon(built_home)
    for noun in ("pain", "joy"):
        first, second = lexicon.entry(operator, pos), lexicon.entry(noun, "noun")
        expected = compose(first.polarity, first.effect, pos == "verb", second.polarity)
        assert store.call("polarity", phrase=f"{operator} {noun}")[0]["polarity"] == pytest.approx(expected, abs=1e-6)
