"""Tests start servers of their own, in temporary homes, and never touch one that the environment names."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from kg.graph.connection import connect
from kg.home import Home
from kg.server.managed import ManagedServer
from tests.miniature.sources import write_seeds, write_sources

CLI = Path(__file__).parents[1] / "cli.py"


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_") or name == "KG_DEBUG"]:
            patch.delenv(name)
        patch.setenv("KG_HOME", str(tmp_path_factory.mktemp("unused") / "home"))
        patch.setenv("KG_MEMORY_MB", "1024")
        patch.setenv("BROWSER", f'"{sys.executable}" -c pass %s')
        # Short-lived servers start sooner without Java's optimising compiler.
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
        yield


@dataclass
class Ran:
    returncode: int
    stdout: str
    stderr: str

    @property
    def json(self):
        assert self.returncode == 0, self.stderr
        return [json.loads(line) for line in self.stdout.split("\n") if line]


def run_kg(*arguments, home, input=None, env=None):
    done = subprocess.run(
        [sys.executable, str(CLI), *map(str, arguments)],
        input=input or "",
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"KG_HOME": str(home.path), "COLUMNS": "200"} | (env or {}),
    )
    assert "Traceback" not in done.stderr and "a fault in kg" not in done.stderr, done.stderr
    return Ran(done.returncode, done.stdout, done.stderr)


@pytest.fixture
def home(tmp_path):
    empty = Home(tmp_path / "home")
    yield empty
    ManagedServer(empty).stop()


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    return write_sources(tmp_path_factory.mktemp("sources"))


@pytest.fixture(scope="session")
def built_home(tmp_path_factory, sources, _own_environment):
    """A miniature build in a running server. KG_TEST_HOME names a folder in which to keep both between runs."""
    kept = os.environ.get("KG_TEST_HOME")
    built = Home.find(kept or tmp_path_factory.mktemp("built") / "a home, café")
    try:
        write_seeds(built)
        assert run_kg("build", "--sources", sources, "--json", home=built).json
        yield built
    finally:
        if not kept:
            ManagedServer(built).stop()


@pytest.fixture
def store(built_home):
    with connect(built_home) as connected:
        yield connected


@pytest.fixture(scope="session")
def kg_cli(request):
    """Runs the command, by default in the built home."""

    def run(*arguments, home=None, **options):
        return run_kg(*arguments, home=home or request.getfixturevalue("built_home"), **options)

    return run
