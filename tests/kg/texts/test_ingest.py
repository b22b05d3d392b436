import csv
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pandas as pd
import pytest

import kg
from kg.errors import KgError
from kg.texts import storage
from kg.texts.identity import LONGEST_TEXT
from kg.texts.nodes import query_table
from kg.texts.rescore import rescore
from kg.texts.staleness import Changes, count_stale

THREE = "id,text,tag\n1,The screen is great.,a\n2,The battery is terrible. It does not charge.,b\n3,A good mug.,c\n"
SENTENCES = "RETURN [(d)-[:HAS_SENTENCE]->(s) | elementId(s) + s.text]"


def rejects(texts):
    with (texts.folder / "rejects.csv").open(encoding="utf-8", newline="") as file:
        return [(int(row["line"]), row["reason"]) for row in csv.DictReader(file)]


def test_what_is_stored_is_the_analysis(texts):
    text = "The screen is great, but the battery is terrible. The app does not sync on my tablet."
    frame = pd.DataFrame({"Review": [text], "Day of `sale`": [date(2026, 3, 4)], "label": [5], "zip": ["12345"]})
    assert kg.ingest(frame, texts.name, home=texts.home).stored == 1
    analysis = kg.analyze(text, home=texts.home)
    [stored] = texts.values("RETURN properties(d)")
    assert (stored["text"], stored["label"], stored["score"]) == (text, analysis.label, analysis.score)
    assert (stored["col_Day of `sale`"].to_native(), stored["col_label"]) == (date(2026, 3, 4), 5)
    assert stored["col_zip"] == "12345"
    walk = "MATCH (d)-[:HAS_SENTENCE]->(s)"
    assert texts.values(f"{walk} RETURN s.text ORDER BY s.number") == [s.span.text for s in analysis.sentences]
    mentions = texts.values(f"{walk}-[m:MENTIONS]->(c:Concept) RETURN [c.name, m.start, m.contribution]")
    assert len(mentions) >= 2
    assert set(map(tuple, mentions)) <= {(e.concept, e.span.start, e.contribution) for e in analysis.evidence}
    assert texts.values(f"{walk}-[:HAS_NEGATION]->(n) RETURN n.focus") == [analysis.negations[0].focus.span.text]
    assert sorted(texts.values(f"{walk}-[:ABOUT]->(a) RETURN a.name")) == sorted(a.name for a in analysis.aspects)


def test_empty_texts_are_rejected_with_their_lines(texts):
    assert texts.ingest('id,text\n1,\n2,"   "\n3,Lovely mug') == (1, 0, 2)
    assert rejects(texts) == [(2, "its text is empty"), (3, "its text is empty")]


def test_text_is_stored_unchanged(texts):
    text = "The 27\" monitor's stand wobbles \\ see `notes` {a} $b"
    texts.ingest([{"text": text}])
    assert texts.values("RETURN d.text") == [text]


def test_a_repeat_changes_nothing_and_an_edit_replaces_only_its_row(texts):
    assert texts.ingest(THREE, id_column="id") == (3, 0, 0)
    size, before = texts.size(), texts.values(SENTENCES)
    assert texts.ingest(THREE, id_column="id") == (0, 3, 0)
    assert (texts.size(), texts.values(SENTENCES)) == (size, before)
    edited = THREE.replace("terrible. It does not charge.,b", "great.,")
    assert texts.ingest(edited, id_column="id") == (1, 2, 0)
    after = texts.values(SENTENCES)
    assert (after[0], len(after[1]), after[2]) == (before[0], 1, before[2])
    assert texts.values("RETURN [d.label, d.col_tag]")[1] == ["positive", None]
    aspects = "MATCH (d)-->(:Collection)-[:HAS_ASPECT]->(a {name: 'battery'}) RETURN DISTINCT"
    assert texts.values(f"{aspects} [a.mentions, a.negative, a.positive, COUNT {{ (a)--() }}]") == [[1, 0, 1, 2]]


def test_a_repeated_or_empty_id_is_rejected(texts):
    assert texts.ingest("id,text\n07,Good\n7,Fine\n07,Bad\n,Poor\n", id_column="id") == (2, 0, 2)
    assert rejects(texts) == [(4, 'its id "07" repeats that of line 2'), (5, "its id is empty")]
    assert texts.values("RETURN [d.id, d.text]") == [["07", "Good"], ["7", "Fine"]]


def test_overlapping_exports_join_with_nothing_doubled_or_overwritten(texts):
    assert texts.ingest("id,text\n1,Good\n2,Bad\n2,Bad\n") == (3, 0, 0)
    assert texts.ingest("Text;ID\nBad;2\nBad;2\nBad;2\nPoor;1\n") == (2, 2, 0)
    assert texts.values("RETURN [d.col_id, d.text]") == [[1, "Good"], [2, "Bad"], [2, "Bad"], [2, "Bad"], [1, "Poor"]]


def test_a_text_past_the_limit_is_rejected_and_the_run_goes_on(texts):
    assert texts.ingest(f"text\n{'a' * (LONGEST_TEXT + 1)}\nGood\n") == (1, 0, 1)
    assert "limit is 2,000,000" in rejects(texts)[0][1]


def test_a_text_longer_than_the_parser_takes_keeps_whole_document_offsets(texts):
    text = ("The mug is good." + " " * 1200 + "\n\n") * 1000 + "The lid is terrible."
    assert texts.ingest([{"text": text}]) == (1, 0, 0)
    spans = texts.values("MATCH (d)-[:HAS_SENTENCE]->(s) RETURN [s.start, s.end, s.text] ORDER BY s.number")
    assert len(spans) == 1001 and spans[-1][0] > 1_200_000
    assert all(text[start:end] == sentence for start, end, sentence in spans)


def test_quoted_replies_score_nothing(texts):
    texts.ingest([{"text": "This is great.\n\nOn Monday, Support wrote:\n> It is terrible and bad.\n> It is awful."}])
    assert texts.values("RETURN d.label") == ["positive"]


@pytest.mark.parametrize("failure", [KeyboardInterrupt, KgError("No space left on device")])
def test_a_failure_in_the_middle_of_a_write_stores_no_part_of_a_document(texts, monkeypatch, failure):
    def fail(*arguments):
        raise failure

    with monkeypatch.context() as patch, pytest.raises((KeyboardInterrupt, KgError)):
        patch.setattr(storage, "write_word_graphs", fail)
        texts.ingest(THREE)
    assert texts.values("RETURN d") == []
    assert texts.ingest(THREE) == (3, 0, 0)


def test_rejects_that_cannot_be_written_stop_the_run_and_the_next_finishes(texts):
    with pytest.raises(KgError, match="cannot be written.*again"):
        texts.ingest(THREE + "4,,d\n", rejects=texts.folder)
    assert texts.ingest(THREE + "4,,d\n") == (3, 0, 1)


def test_two_ingests_at_once_make_no_duplicates(texts, monkeypatch):
    from threading import Barrier, Lock

    from kg.texts import pipeline

    together, alone, analyse = Barrier(2, timeout=120), Lock(), pipeline.analyse_batch

    def analyse_then_meet(analyzer, batch):
        with alone:
            documents = analyse(analyzer, batch)
        together.wait()
        return documents

    monkeypatch.setattr(pipeline, "analyse_batch", analyse_then_meet)
    rows = [{"text": f"The battery is terrible, part {number}."} for number in range(20)]
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(texts.ingest, [rows, rows])) == [(0, 20, 0), (20, 0, 0)]
    assert texts.values("RETURN COUNT { (d)-[:HAS_SENTENCE]->() }") == [1] * 20


def test_the_users_nodes_are_linked_back_and_not_changed(texts):
    texts.store.query("UNWIND ['Great help', 'Bad help'] AS body CREATE (:OwnNode {body: body})", write=True)
    for expected in ((2, 0, 0), (0, 2, 0)):
        with query_table(texts.store, "MATCH (n:OwnNode) RETURN n ORDER BY n.body") as table:
            assert texts.ingest(table) == expected
    sources = texts.values("MATCH (d)-[:READ_FROM]->(n) WHERE n.body = d.text RETURN properties(n) ORDER BY n.body")
    assert sources == [{"body": "Bad help"}, {"body": "Great help"}]
    assert texts.remove().users_links == 0
    assert len(texts.store.query("MATCH (n:OwnNode) RETURN n")) == 2


def test_word_graphs_keep_to_the_budget_and_rescore_stores_the_rest(texts):
    has_words = "RETURN EXISTS { (d)-[:HAS_WORD]->() }"
    texts.ingest(THREE, id_column="id", word_graph_links=18)
    assert texts.values(has_words) == [True, False, False]
    assert rescore(texts.store, texts.home, texts.collection, "3", word_graphs=True).word_graphs == 1
    assert texts.values(has_words) == [True, False, True]
    assert rescore(texts.store, texts.home, texts.collection, word_graphs=True).rescored == 1


def test_a_correction_makes_stale_only_what_it_touches(texts, kg_cli):
    texts.ingest("text\nThe lid is blorpy.\nThe lid is good.\n")
    assert count_stale(texts.store, texts.name) == 0
    assert kg_cli("set", "blorpy", "-0.9").returncode == 0
    try:
        assert count_stale(texts.store, texts.name) == 1
        assert rescore(texts.store, texts.home, texts.collection).rescored == 1
        assert texts.values("RETURN d.label") == ["negative", "positive"]
        assert count_stale(texts.store, texts.name) == 0
    finally:
        kg_cli("unset", "blorpy")
        stale = count_stale(texts.store, texts.name)
        texts.store.query("MATCH (c:Concept {kg_id: 'c:blorpy'}) DETACH DELETE c", write=True)
    assert stale == 1
    texts.values("SET d.build = 'another' RETURN 1", write=True)
    assert count_stale(texts.store, texts.name) == 2


def test_a_phrase_touches_only_a_sentence_with_all_its_words():
    changes = Changes(["game changer"])
    assert changes.touch("the end\na changer game")
    assert not changes.touch("a game\nthe changer")


def test_the_users_links_survive_a_rescore_and_an_edit(texts):
    texts.ingest(THREE, id_column="id")
    texts.values(
        "MATCH (d {id: '2'})-[:HAS_SENTENCE|HAS_NEGATION*0..2]->(n) CREATE (:OwnNode)-[:TAGS]->(n) RETURN 1", True
    )
    size = texts.size()
    assert rescore(texts.store, texts.home, texts.collection, everything=True).rescored == 3
    assert texts.size() == size
    tagged = "MATCH (:OwnNode)-[:TAGS]->(n) RETURN count(n.retired) AS retired, count(n) AS all"
    assert texts.store.query(tagged) == [{"retired": 0, "all": 4}]
    texts.ingest(THREE.replace(" It does not charge.", ""), id_column="id")
    assert texts.store.query(tagged) == [{"retired": 2, "all": 4}]
    assert texts.remove().users_links == 4
