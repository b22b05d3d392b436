import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from kg.graph.connection import connect
from kg.home import Home
from kg.server.managed import ManagedServer


@pytest.fixture(scope="module")
def own(tmp_path_factory, kg_cli):
    """A home whose server two commands started at once, and what each printed."""
    home = Home(tmp_path_factory.mktemp("own") / "home")
    try:
        with ThreadPoolExecutor(2) as threads:
            started = list(threads.map(lambda _: kg_cli("db", "start", "--json", home=home).json[0], range(2)))
        yield home, started
    finally:
        ManagedServer(home).stop()


def notes(home):
    with connect(home) as store:
        return [row["text"] for row in store.query("MATCH (n:Note) RETURN n.text AS text ORDER BY text")]


def test_two_starts_at_once_get_one_server_on_loopback_with_a_private_password(own, kg_cli):
    home, (first, second) = own
    assert first["running"] and first["bolt"] == second["bolt"] and "password" not in first
    process = ManagedServer(home).process()
    listening = {one.laddr.ip for one in process.net_connections() if one.status == psutil.CONN_LISTEN}
    assert listening <= {"127.0.0.1", "::ffff:127.0.0.1"} and listening
    password = kg_cli("db", "status", "--json", "--show-password", home=home).json[0]["password"]
    holders = [
        file
        for file in home.server.rglob("*")
        if file.suffix in (".json", ".log", ".conf") and password.encode() in file.read_bytes()
    ]
    assert [file.name for file in holders] == ["access.json"] and password not in " ".join(process.cmdline())
    assert sys.platform == "win32" or holders[0].stat().st_mode & 0o077 == 0


def test_restore_checks_its_file_asks_and_saves_the_present_store(own, kg_cli, tmp_path):
    home, dump, cut = own[0], tmp_path / "my backup.dump", tmp_path / "cut.dump"
    kg_cli("query", "CREATE (:Note {text: 'kept'})", "--write", home=home)
    assert kg_cli("db", "backup", dump, home=home).returncode == 0
    kg_cli("query", "CREATE (:Note {text: 'later'})", "--write", home=home)
    cut.write_bytes(dump.read_bytes()[: dump.stat().st_size // 2])
    assert "not a whole backup" in kg_cli("db", "restore", cut, "--yes", home=home).stderr
    assert "--yes" in kg_cli("db", "restore", dump, home=home).stderr
    assert notes(home) == ["kept", "later"]
    assert kg_cli("db", "restore", dump, "--yes", home=home).returncode == 0
    assert notes(home) == ["kept"]
    assert len(list((home.path / "backups").glob("*.dump"))) == 1


def test_a_killed_server_restarts_on_other_ports_if_its_own_are_taken(own, kg_cli):
    server = ManagedServer(own[0])
    before, process = server.start(), server.process()
    process.kill()
    process.wait(30)
    assert not kg_cli("db", "status", "--json", home=own[0]).json[0]["running"]
    with socket.create_server(("127.0.0.1", before.bolt_port)):
        assert server.start().bolt_port != before.bolt_port
    assert kg_cli("query", "RETURN 1 AS one", "--json", home=own[0]).json == [{"one": 1}]


def test_a_copied_home_never_stops_the_original(own, home):
    home.server.mkdir(parents=True)
    for name in ("access.json", "ready"):
        (home.server / name).write_bytes((own[0].server / name).read_bytes())
    assert not ManagedServer(home).stop()
    assert ManagedServer(own[0]).is_ready()


def test_a_stored_graph_of_format_1_opens_whole(own, kg_cli):
    """The dump holds the miniature build, `kg set kettle 0.25`, and three made-up reviews in the collection `mugs`."""
    home = own[0]
    assert kg_cli("db", "restore", Path(__file__).with_name("format-1.dump"), "--yes", home=home).returncode == 0
    assert kg_cli("show", "kettle", "--json", home=home).json[0]["polarity"] == 0.25
    assert kg_cli("analyze", "A kettle.", "--json", home=home).json[0]["label"] == "positive"
    assert kg_cli("query", "CALL custom.kg.complaints('mugs')", "--json", home=home).json
    assert kg_cli("query", "CALL custom.kg.focus('mugs', '3')", "--json", home=home).json
    assert kg_cli("report", "mugs", "--json", home=home).json


@pytest.mark.parametrize("command", [["stop"], ["backup", "x.dump"], ["restore", __file__, "--yes"]])
def test_another_server_is_never_managed(kg_cli, home, command):
    ran = kg_cli("db", *command, home=home, env={"NEO4J_URI": "bolt://127.0.0.1:9"})
    assert ran.returncode == 1 and "does not manage" in ran.stderr and not home.path.exists()
