import re
from pathlib import Path

import pytest

from docs import generate
from kg.graph.procedures import procedures

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(scope="module")
def sample(kg_cli):
    assert kg_cli("ingest", "--sample", "--json").json[0]["read"]


def test_the_generated_pages_are_current():
    for name, text in generate.pages().items():
        assert (ROOT / "docs" / name).read_text(encoding="utf-8") == text, "run python -m docs.generate"


def test_every_command_and_option_has_help():
    for path, command in generate.commands():
        assert command.help and all(option.help for option in command.params), path


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


@pytest.mark.parametrize("query", blocks("cookbook.md", "cypher"), ids=lambda query: query[:40])
def test_every_cookbook_query_answers(sample, store, query):
    assert store.query(query)


def test_the_python_examples_run(built_home, monkeypatch, capsys):
    monkeypatch.setenv("KG_HOME", str(built_home.path))
    for example in blocks("python.md", "python"):
        exec(example, {})
    assert capsys.readouterr().out.startswith("negative [('screen', 'positive'), ('battery', 'negative')]")


def test_the_server_describes_every_procedure(store):
    shown = store.query("SHOW PROCEDURES YIELD name, description WHERE name STARTS WITH 'custom.kg.'")
    assert {row["name"]: row["description"] for row in shown} == {
        f"custom.kg.{one.name}": one.help for one in procedures().values()
    }
