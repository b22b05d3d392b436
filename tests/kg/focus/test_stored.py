import pickle
import random
from dataclasses import replace

import pytest

from kg.focus.finder import FocusFinder
from kg.focus.settings import FocusSettings
from kg.focus.stored import word_graph_rows, write_word_graphs
from kg.knowledge.lexicon import Lexicon
from kg.text.analyzer import Analyzer

TABLET = "The app does not sync on my tablet. On my phone it syncs fine, which is good."
WORDS = "cat dog tablet film price hotel runs breaks charges slowly good cheap the not it . ."


@pytest.fixture(scope="module")
def analyzer(built_home):
    return Analyzer(Lexicon.open(built_home), built_home)


@pytest.fixture
def ingested(kg_cli, tmp_path):
    """Stores texts under the ids 0, 1, ... and removes them afterwards."""

    def ingest(texts, *options):
        file = tmp_path / "texts.csv"
        file.write_text("id,text\n" + "".join(f'{n},"{text}"\n' for n, text in enumerate(texts)), encoding="utf-8")
        done = kg_cli("ingest", str(file), "--collection", "focus", "--id-column", "id", *options)
        assert done.returncode == 0, done.stderr

    yield ingest
    kg_cli("remove", "focus", "--yes")


def test_pagerank_in_cypher_equals_pythons_on_generated_graphs(store, analyzer):
    draw = random.Random(0)
    texts = ["The tablet.", *(" ".join(draw.choices(WORDS.split(), k=draw.randint(8, 150))) for _ in range(11))]
    graphs = {}
    for number, reading in enumerate(analyzer.read(texts)):
        settings = FocusSettings(mu=draw.random(), damping=draw.random(), window=draw.randint(0, 2))
        settings = replace(settings, tolerance=draw.choice([1e-3, 1e-9]), steps=draw.choice([2, 100]))
        rows = word_graph_rows(
            reading, FocusFinder(analyzer.focus_finder.lexicon, analyzer.focus_finder.home, "paper", settings)
        )
        graphs[str(number)] = pickle.loads(pickle.dumps(rows))
    keyed = [(f"d:5:ranks:{name}", rows) for name, rows in graphs.items()]
    keys = {"keys": [key for key, _ in keyed]}
    store.query("UNWIND $keys AS key CREATE (:Document {kg_id: key})", keys, write=True)
    try:
        store.transact(lambda tx: write_word_graphs(tx, keyed))
        for name, rows in graphs.items():
            found = {row["lemma"]: row["score"] for row in store.call("pagerank", collection="ranks", id=name)}
            assert found == pytest.approx(dict(zip(rows.lemmas, rows.scores, strict=True)), abs=1e-6)
    finally:
        store.query(
            "MATCH (d:Document) WHERE d.kg_id IN $keys OPTIONAL MATCH (d)-[:HAS_WORD]->(w) DETACH DELETE d, w",
            keys,
            write=True,
        )
        store.write("focus/remove_unused_topics")


def test_procedures_work_from_what_ingest_stores(store, ingested, analyzer):
    ingested([TABLET, "Not again.", "It is not."])
    assert "no content word" in store.call("pagerank", collection="focus", id="2")[0]["note"]
    best = store.query("CALL custom.kg.focus('focus', '0')")[0]
    assert (best["rank"], best["candidate"], best["words"], best["note"]) == (1, "on my tablet", ["tablet"], None)
    assert [(row["cue"], row["candidate"]) for row in store.call("focus", collection="focus", id="1")] == [
        ("Not", None)
    ]
    counts = store.query(
        "CALL custom.kg.word_graph('focus', '0') YIELD path RETURN type(relationships(path)[0]) AS type, count(*) AS n"
    )
    counts = {row["type"]: row["n"] for row in counts}
    rows = word_graph_rows(analyzer.read([TABLET])[0], analyzer.focus_finder)
    assert 0 < counts.pop("MEANS") <= len(rows.lemmas)
    assert counts == {"LEADS_TO": len(rows.sources), "IN_TOPIC": len(rows.memberships), "FOCUS_ON": 1}
    assert sum(row["score"] for row in store.query("CALL custom.kg.pagerank('focus', '0')")) == pytest.approx(1)


def test_a_graph_that_is_not_stored_names_the_remedy(store, ingested):
    ingested([TABLET], "--word-graph-links", "0")
    for procedure in ("word_graph", "pagerank", "focus"):
        assert "kg rescore --word-graphs" in store.call(procedure, collection="focus", id="0")[0]["note"]
        assert 'no document "7"' in store.call(procedure, collection="focus", id="7")[0]["note"]
    assert store.call("focus", collection="focus", id="0")[0]["candidate"] == "on my tablet"
