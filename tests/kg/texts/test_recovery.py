"""Failures and limits, on a server of this module's own: no build, a 512 MB heap, and a database called `reviews`."""

import os
import signal
import subprocess
import sys
import time

import pytest

from kg.errors import KgError
from kg.graph import admission
from kg.graph.connection import connect
from kg.home import Home
from kg.server.managed import ManagedServer
from kg.texts import pipeline
from kg.texts.staleness import count_stale
from tests.conftest import CLI

ROWS = 2400
WHOLE = "MATCH (d:Document {collection: 'mail'}) RETURN COUNT { (d)-[:HAS_SENTENCE]->() } AS sentences, count(*) AS n"


@pytest.fixture(scope="module")
def own_home(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("recovery") / "home")
    server = ManagedServer(home)
    (server.folder / "conf").mkdir(parents=True)
    (server.folder / "conf" / "extra.conf").write_text("initial.dbms.default_database=reviews\n", encoding="utf-8")
    try:
        server.start()
        yield home
    finally:
        server.stop()


def as_anothers(home):
    address = ManagedServer(home).start().address
    return {"NEO4J_URI": address.uri, "NEO4J_PASSWORD": address.password, "NEO4J_DATABASE": "reviews"}


def ask(home, cypher, write=False):
    with connect(home) as store:
        return store.query(cypher, write=write)


def test_an_older_server_is_refused_before_any_write(own_home, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KgError, match="Upgrade"):
        for name, value in as_anothers(own_home).items():
            patch.setenv(name, value)
        patch.setattr(admission, "OLDEST", (5, 27))
        with connect(own_home, write=True, consent=lambda question: None):
            pass
    assert ask(own_home, "MATCH (n) RETURN n") == []


def test_a_database_of_another_name_gets_no_duplicates(own_home, kg_cli, home):
    command = ("ingest", "-", "--collection", "piped", "--json", "--yes")
    options = {"home": home, "env": as_anothers(own_home), "input": "id,text\n1,Lovely mug\n2,Awful lid\n3,\n"}
    runs = [kg_cli(*command, **options).json[0] for _ in range(2)]
    counts = [[run[name] for name in ("read", "stored", "unchanged", "rejected")] for run in runs]
    assert counts == [[3, 2, 0, 1], [3, 0, 2, 1]]
    found = ask(own_home, "MATCH (d:Document) CALL db.info() YIELD name RETURN name, d.label AS label ORDER BY label")
    assert found == [{"name": "reviews", "label": "negative"}, {"name": "reviews", "label": "positive"}]
    with connect(own_home) as store:
        assert count_stale(store, "piped") == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_second_run_finishes_what_ctrl_c_or_a_killed_command_or_server_left(own_home, kg_cli, tmp_path):
    file = tmp_path / "mail.csv"
    file.write_text("text\n" + "".join(f"Mug {n} is good. It is not big.{' ' * 300}\n" for n in range(ROWS)))
    command = ["ingest", str(file), "--workers", "1", "--word-graph-links", "0", "--json"]

    def hear_ctrl_c():
        """A job that a shell runs in the background inherits deafness to it."""
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    def interrupt(how):
        with connect(own_home) as store:
            before = store.query(WHOLE)
            environment = os.environ | {"KG_HOME": str(own_home.path)}
            process = subprocess.Popen(
                [sys.executable, CLI, *command], env=environment, stderr=subprocess.PIPE, preexec_fn=hear_ctrl_c
            )
            while store.query(WHOLE) == before and process.poll() is None:
                time.sleep(0.05)
        how(process)
        assert b"Traceback" not in process.communicate()[1] and process.returncode

    def kill_both(process):
        ManagedServer(own_home).process().kill()
        process.kill()

    interrupt(lambda process: process.send_signal(signal.SIGINT))
    interrupt(lambda process: process.kill())
    interrupt(kill_both)
    [summary] = kg_cli(*command, home=own_home).json
    assert summary["stored"] and summary["unchanged"] and summary["stored"] + summary["unchanged"] == ROWS
    assert ask(own_home, WHOLE) == [{"sentences": 2, "n": ROWS}]


def test_a_collection_of_100000_documents_is_removed_in_a_small_heap(own_home, kg_cli):
    hub = "CREATE (:Collection {kg_id: 'col:hub', name: 'hub', positions: 0, columns: [], kinds: [], text_columns: []})"
    fill = """
        MATCH (c:Collection {kg_id: 'col:hub'}) UNWIND range(1, 100000) AS n
        CALL (c, n) {
          CREATE (:Document {kg_id: 'd:3:hub:' + n, position: n})-[:IN_COLLECTION {kg_source: 'texts'}]->(c)
        } IN TRANSACTIONS OF 20000 ROWS
    """
    ask(own_home, hub, write=True)
    ask(own_home, fill, write=True)
    assert kg_cli("remove", "hub", "--yes", "--json", home=own_home).json[0]["documents"] == 100_000
    assert ask(own_home, "MATCH (n) WHERE n.kg_id CONTAINS ':hub' RETURN n LIMIT 1") == []


def test_removing_all_that_kg_made_leaves_the_users_own(own_home, kg_cli):
    assert kg_cli("ingest", "-", "--json", home=own_home, input="The lid is not good.\n").json[0]["stored"] == 1
    ask(own_home, "CREATE INDEX kg_own FOR (n:Concept) ON (n.own)", write=True)
    mine = "CREATE (c)<-[:LIKES]-(:Document {own: 1})-[:MENTIONS]->(:Concept {own: 2})"
    ask(own_home, f"MATCH (c:Collection) WITH c LIMIT 1 {mine}", write=True)
    assert kg_cli("remove", "--all", "--yes", "--json", home=own_home).json[0]["users_links"] == 1
    left = ask(own_home, "MATCH (n) RETURN n.own AS own, COUNT { (n)--() } AS links ORDER BY own")
    assert left == [{"own": 1, "links": 1}, {"own": 2, "links": 1}]
    assert ask(own_home, "SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' RETURN name") == [{"name": "kg_own"}]


def test_progress_gives_the_time_left_without_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(pipeline, "_SECONDS_BETWEEN_LINES", 0)
    with pipeline.row_progress("Ingesting", 5000, quiet=False) as advance:
        advance(2500)
    assert "Ingesting: 2,500 of 5,000 (50%), 0:00:00 left" in capsys.readouterr().err
