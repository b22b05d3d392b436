import pytest

from kg.errors import NotFoundError
from kg.texts import removal

ROWS = "id,text\n1,The battery is terrible. It does not charge.\n2,The battery is bad.\n"


@pytest.mark.parametrize("bound", [removal.BATCH_LINKS, 3])
def test_removal_leaves_the_graph_as_it_was(texts, monkeypatch, bound):
    monkeypatch.setattr(removal, "BATCH_LINKS", bound)
    texts.store.query("CREATE (:OwnNode:Document {id: '1', collection: $name})", {"name": texts.name}, write=True)
    size = texts.size()
    texts.ingest(ROWS, id_column="id")
    texts.values("MATCH (d)-->(c:Collection), (n:OwnNode) CREATE (c)<-[:IN_COLLECTION]-(n)-[:TAGS]->(d) RETURN 1", True)
    assert texts.remove("1") == removal.Removed(documents=1, users_links=1)
    assert texts.values("MATCH (d)-[:HAS_SENTENCE]->()-[:ABOUT]->(a) RETURN [d.id, a.negative]") == [["2", 1]]
    with pytest.raises(NotFoundError):
        texts.remove("1")
    assert texts.remove() == removal.Removed(documents=1, users_links=3)
    assert texts.size() == size


def test_the_command_counts_the_users_links_and_asks_first(texts, kg_cli):
    texts.ingest(ROWS)
    texts.values("CREATE (:OwnNode)-[:TAGS]->(d) RETURN 1", write=True)
    refused = kg_cli("remove", texts.name)
    assert refused.returncode == 1 and "2 links of your own" in refused.stderr and "--yes" in refused.stderr
    assert len(texts.values("RETURN d")) == 2
    assert kg_cli("remove", texts.name, "--yes", "--json").json == [{"documents": 2, "users_links": 2}]


def test_batches_are_bounded_by_links():
    rows = [{"links": links} for links in (9000, 9000, 9000, 50_000, 1)]
    assert [len(batch) for batch in removal.bounded(rows)] == [2, 1, 1, 1]
