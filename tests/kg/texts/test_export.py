import json
from datetime import UTC, date, datetime

import networkx as nx
import openpyxl
import pyarrow.parquet as pq
import pytest

from kg.errors import KgError
from kg.graph.schema import labels
from kg.texts import graphml
from kg.texts.export import export_rows
from loaders.tables import open_table

MOMENT = datetime(2026, 3, 4, 10, 30, tzinfo=UTC)
ROWS = [
    {"id": "007", "text": "=1+1 The battery is terrible.", "day": date(2026, 3, 4), "at": MOMENT, "kg_label": -2},
    {"id": "008", "text": "<r>Great & good\x0b</r>", "day": date(2026, 3, 5), "at": MOMENT, "kg_label": 3},
]


def exported(texts, name):
    assert export_rows(texts.store, texts.collection, texts.folder / name) == 2
    return texts.folder / name


def test_rows_come_back_in_order_with_ours_added(texts):
    texts.ingest(ROWS, id_column="id")
    first, second = pq.read_table(exported(texts, "out.parquet")).to_pylist()
    assert list(first.values())[:5] == list(ROWS[0].values())
    assert (first["kg_id"], first["kg_label"], first["kg_complaints"]) == ("007", "negative", "battery")
    assert (second["kg_label (2)"], second["text"]) == (3, ROWS[1]["text"])
    line = json.loads(exported(texts, "out.jsonl").read_bytes().splitlines()[0])
    assert (line["text"], line["day"], line["kg_polarity"]) == (ROWS[0]["text"], "2026-03-04", first["kg_polarity"])


def test_text_stays_text_in_sheets(texts):
    texts.ingest(ROWS)
    cells = next(open_table(exported(texts, "out.csv")).rows()).cells
    assert (cells["text"], cells["kg_label (2)"]) == ("'" + ROWS[0]["text"], "-2")
    book = exported(texts, "out.xlsx")
    assert [cell.data_type for cell in openpyxl.load_workbook(book).active[2][:3]] == ["s", "s", "d"]
    assert [row.text for row in open_table(book).texts()] == [row["text"] for row in ROWS]


def test_a_text_too_long_for_a_workbook_is_not_cut(texts):
    texts.ingest([{"text": "Good" + " " * 40_000}])
    with pytest.raises(KgError, match="32,767.*csv"):
        export_rows(texts.store, texts.collection, texts.folder / "out.xlsx")
    assert not list(texts.folder.glob("*out.xlsx*"))


def test_graphml_holds_a_document_a_query_or_the_graph(texts):
    def read(elements):
        counts = graphml.write_graphml(elements, texts.folder / "out.graphml")
        graph = nx.read_graphml(texts.folder / "out.graphml", force_multigraph=True)
        assert counts == (len(graph), graph.number_of_edges())
        return [data for _, data in graph.nodes(data=True)], {kind for *_, kind in graph.edges(data="type")}

    texts.ingest(ROWS, id_column="id")
    nodes, kinds = read(graphml.collection_elements(texts.store, texts.collection, "008"))
    assert [node["text"] for node in nodes if node["labels"] == "Document"] == ["<r>Great & good\ufffd</r>"]
    assert {"HAS_SENTENCE", "MENTIONS", "IN_COLLECTION"} <= kinds
    nodes, kinds = read(graphml.query_elements(texts.store, "MATCH (a)-[r:EXPRESSES]->(b) RETURN r, a, b LIMIT 1"))
    assert ({node["labels"] for node in nodes}, kinds) == ({"Concept", "Primitive"}, {"EXPRESSES"})
    texts.store.query("CREATE (:OwnNode:Document)", write=True)
    nodes, kinds = read(graphml.labelled_elements(texts.store, labels()))
    assert all("kg_id" in node for node in nodes) and {"EXPRESSES", "HAS_SENTENCE"} <= kinds


def test_the_commands_ingest_nodes_then_rescore_and_export_them(texts, kg_cli):
    texts.store.query("CREATE (:OwnNode {n: '07', body: 'The battery is terrible.'})", write=True)
    query = "MATCH (t:OwnNode) RETURN t, t.n AS id, t.body AS text"
    assert kg_cli("ingest", "--query", query, "--collection", texts.name, "--id-column", "id", "--json").json[0][
        "stored"
    ]
    assert kg_cli("rescore", texts.name, "--id", "07", "--json").json[0]["rescored"] == 0
    assert kg_cli("export", texts.name, "--out", texts.folder / "out.jsonl", "--json").json[0]["rows"] == 1
    assert json.loads((texts.folder / "out.jsonl").read_bytes())["kg_label"] == "negative"
    assert kg_cli("export", "lexicon", "--out", texts.folder / "lexicon.csv", "--json").json[0]["rows"] > 10
