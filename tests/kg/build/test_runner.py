"""The build against someone else's server: one without APOC, whose database is named `reviews`."""

import shutil

import pandas as pd
import pytest

from kg.build import runner, trimming
from kg.build.stage import Stage, links
from kg.errors import KgError
from kg.graph import admission, writer
from kg.graph.connection import connect
from kg.graph.store import Address, Store
from kg.home import Home
from kg.knowledge.corrections import Correction, correct
from kg.server.managed import ManagedServer
from kg.server.status import server_status
from loaders import sources as finder
from models import phrases
from tests.miniature.sources import EDGES, write_conceptnet, write_seeds

SNAPSHOT = """
MATCH (n) WHERE NOT n:KgState
RETURN n {.*, revision: null} AS node,
       COLLECT { MATCH (n)-[r]->(m) RETURN [type(r), m.name, properties(r)] ORDER BY m.name, r.kg_hash } AS links
ORDER BY n.kg_id, n.name
"""


@pytest.fixture(scope="module")
def plain_server(tmp_path_factory):
    server = ManagedServer(Home(tmp_path_factory.mktemp("plain")))
    (server.folder / "conf").mkdir(parents=True)
    (server.folder / "conf" / "extra.conf").write_text(
        "dbms.security.procedures.allowlist=none.*\ninitial.dbms.default_database=reviews\n"
    )
    try:
        yield server.start().address
    finally:
        server.stop()


@pytest.fixture
def graph(plain_server, home, monkeypatch):
    for name, value in (("URI", plain_server.uri), ("PASSWORD", plain_server.password), ("DATABASE", "reviews")):
        monkeypatch.setenv(f"NEO4J_{name}", value)
    with Store(Address.from_environment()) as store:
        store.query("MATCH (n) DETACH DELETE n", write=True)
        store.query("DROP CONSTRAINT theirs IF EXISTS", write=True)
        yield store


@pytest.fixture
def folder(sources, tmp_path):
    return shutil.copytree(sources, tmp_path / "sources")


def clusters(name, members):
    def run(tables):
        expresses = pd.DataFrame({"start": members, "end": name, "pos": "noun", "similarity": 0.5})
        return {
            "Primitive": pd.DataFrame({"name": [name], "kind": "thing", "base": 0.0}),
            "links": links(expresses, "Concept", "Primitive", "EXPRESSES"),
        }

    return Stage("primitives", run, {name: members})


def build(graph, home, folder, last=None, **options):
    found = finder.find(folder, runner.recorded_stages(graph), options.get("drop", ()))
    return runner.build(
        graph, home, found.sources, [phrases.stage(), last or clusters("POT", ["kettle", "pot"])], **options
    )


def concept(graph, name):
    return next(
        (row["c"] for row in graph.query("MATCH (c:Concept {kg_id: 'c:' + $name}) RETURN c", {"name": name})), None
    )


def test_a_rebuild_writes_only_the_difference(graph, home, folder):
    build(graph, home, folder)
    state = graph.state()
    assert build(graph, home, folder).written == {} and graph.state() == state
    write_conceptnet(folder, [*EDGES[:-1], ("UsedFor", "kettle", "tea", 1.0, None)])
    written = build(graph, home, folder).written
    assert written == {"nodes_created": 1, "links_created": 1, "nodes_deleted": 2, "links_deleted": 1}


def test_a_source_that_is_not_supplied_stays_until_it_is_dropped(graph, home, folder):
    build(graph, home, folder)
    before = graph.query(SNAPSHOT)
    for gone in (home.stages, *folder.iterdir()):
        shutil.rmtree(gone)
    assert build(graph, home, folder, clusters("POT", ["pot", "kettle"])).written == {}
    assert graph.query(SNAPSHOT) == before
    build(graph, home, folder, drop=["conceptnet"])
    assert concept(graph, "boil water") is None and concept(graph, "kettle")["sources"] == ["wordnet", "primitives"]


def test_a_damaged_source_leaves_the_graph_as_it_was(graph, home, folder):
    build(graph, home, folder)
    before, state = graph.query(SNAPSHOT), graph.state()
    file = write_conceptnet(folder, EDGES[1:])
    file.write_bytes(file.read_bytes()[:-10])
    with pytest.raises(KgError, match=file.name):
        build(graph, home, folder)
    assert (graph.query(SNAPSHOT), graph.state()) == (before, state)


def test_a_stopped_build_is_reported_and_finished_by_the_next(graph, home, folder, monkeypatch):
    build(graph, home, folder)
    whole = graph.query(SNAPSHOT)
    graph.query("MATCH (n) DETACH DELETE n", write=True)
    write_links = writer._write_links

    def interrupted(store, kind, *rest):
        if kind == "IS_A":
            raise KeyboardInterrupt
        write_links(store, kind, *rest)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(writer, "_write_links", interrupted)
        build(graph, home, folder)
    assert "incomplete" in server_status(home)["graph"]
    graph.query(
        "MATCH (a)-[r:CAUSES]->(b) WITH * LIMIT 1 CREATE (a)-[twin:CAUSES]->(b) SET twin = properties(r)", write=True
    )
    build(graph, home, folder)
    assert server_status(home)["graph"] == "complete" and graph.query(SNAPSHOT) == whole


def test_users_nodes_links_and_properties_are_left_alone(graph, home, folder):
    graph.query("CREATE (:Concept {name: 'kettle', polarity: 7})-[:IS_A]->(:Entity {name: 'Lisbon'})", write=True)
    theirs = graph.query(SNAPSHOT)
    counts = build(graph, home, folder).counts
    assert counts["Concept"] == graph.query("MATCH (c:Concept) RETURN count(c) - 1 AS n")[0]["n"]
    graph.query(
        "MATCH (a {kg_id: 'c:boil water'}), (b {kg_id: 'c:kettle'}) CREATE (a)-[:IS_A]->(b) SET b.colour = 'red'",
        write=True,
    )
    build(graph, home, folder, drop=["conceptnet"])
    assert [row for row in graph.query(SNAPSHOT) if "kg_id" not in row["node"]] == theirs
    assert concept(graph, "boil water")["retired"] and concept(graph, "kettle")["colour"] == "red"
    build(graph, home, folder)
    assert "retired" not in concept(graph, "boil water")


def test_corrections_survive_and_a_corrected_primitive_keeps_its_name_and_members(graph, home, folder):
    build(graph, home, folder)
    correct(graph, [Correction("POT", -0.8), Correction("boil water", 0.3), Correction("a new phrase", 0.6)])
    build(graph, home, folder, clusters("VESSEL", ["kettle", "glass"]), drop=["conceptnet"])
    assert [concept(graph, name)["polarity"] for name in ("kettle", "boil water", "a new phrase")] == [-0.4, 0.3, 0.6]
    assert [row["reaches"] for row in graph.call("explain", name="kettle")] == ["kettle", "POT"]


def test_a_small_build_keeps_within_its_limits(graph, home, folder, monkeypatch):
    monkeypatch.setattr(trimming, "MOST_NODES", 40)
    monkeypatch.setattr(trimming, "MOST_LINKS", 20)
    build(graph, home, folder, small=True)
    assert graph.query("RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS links") == [{"nodes": 40, "links": 20}]
    assert graph.call("polarity", phrase="kettle")[0]["primitive"] == "POT"


def test_the_commands_work_without_apoc_after_asking(graph, home, folder, kg_cli):
    write_seeds(home, most=100)
    (folder / "holiday.jpg").touch()
    shutil.rmtree(folder / "affect")
    refused = kg_cli("build", "--sources", folder, home=home)
    assert refused.returncode == 1 and graph.address.host in refused.stderr
    planned = kg_cli("build", "--sources", folder, "--dry-run", "--json", home=home).json[0]
    assert not planned["server"]["procedures"] and graph.query("MATCH (n) RETURN n") == []
    built = kg_cli("build", "--sources", folder, "--yes", "--json", home=home).json[0]
    assert built["concepts"] == planned["concepts"] and list(built["missing"]) == ["affect"]
    assert built["skipped_files"] == [str(folder / "holiday.jpg")]
    assert kg_cli("set", "kettle", "-0.5", "--json", home=home).json[0]["after"] == -0.5
    pasted = kg_cli("cypher", "explain", home=home).stdout
    assert kg_cli("query", pasted, "--param", "name=Kettles", "--json", home=home).json[0]["polarity"] == -0.5


@pytest.mark.parametrize(("key", "refused"), [("name", True), ("isbn", False)])
def test_a_constraint_that_our_nodes_would_break_is_refused_before_any_write(graph, key, refused):
    graph.query("DROP INDEX kg_concept_name IF EXISTS", write=True)
    graph.query(f"CREATE CONSTRAINT theirs FOR (n:Concept) REQUIRE n.{key} IS UNIQUE", write=True)
    asked = []
    try:
        admission.admit(graph, asked.append)
    except KgError as error:
        assert "theirs" in str(error)
    assert bool(asked) != refused and graph.state() == {}


def test_a_newer_format_is_refused_untouched(graph, home):
    graph.query("CREATE (:KgState {kg_id: 'state', format: 2})", write=True)
    with pytest.raises(KgError, match="format 2"), connect(home, write=True):
        pass
    assert graph.state() == {"kg_id": "state", "format": 2}


def test_a_wrong_password_is_named_but_never_shown(graph, home, kg_cli):
    ran = kg_cli("query", "RETURN 1", home=home, env={"NEO4J_PASSWORD": "not-the-secret"})
    assert ran.returncode == 1 and "NEO4J_PASSWORD" in ran.stderr and "not-the-secret" not in ran.stderr


def test_only_versions_before_5_26_are_refused():
    for version in ("5.26.0", "5.27-aura", "2025.01.0"):
        admission.check_version(version, "host")
    for version in ("4.4.30", "5.9.0"):
        with pytest.raises(KgError, match="5.26 or later"):
            admission.check_version(version, "host")
