"""`kg report`, `kg viz` and the procedure `complaints`, against a real server."""

import shlex
from pathlib import Path

import pytest

from kg.errors import NotFoundError, UsageError
from kg.views.api import report, viz
from tests.kg.views.conftest import MARKUP


def test_a_report_finds_what_got_worse_and_its_command_lists_every_sentence(kg_cli, shop):
    [found] = kg_cli("report", shop, "--json").json
    change = next(change for change in found["comparison"]["changes"] if change["topic"] == "complaint")
    assert (change["name"], change["worse"], change["after"]["mentions"]) == ("lid", True, 16)
    sentences = kg_cli(*shlex.split(change["after"]["command"])[1:], "--json").json
    assert sentences == [{"document": f"04-{n}", "text": "The lid is awful.", "start": 4, "end": 7} for n in range(16)]
    assert (found["agreement"]["share"], found["denials"][0]["name"]) == (1, "on tablet")
    assert found["denials"][0]["denied"] == ["sync"]


def test_the_terminal_shows_markup_as_text_and_no_escape_code(kg_cli, shop):
    printed = kg_cli("report", shop, "--by", "product", "--where", "stars=1").stdout
    assert MARKUP in printed and "The lid is awful." in printed and "\x1b" not in printed


def test_the_procedure_counts_as_the_report_does(store, built_home, shop):
    rows = store.query("CALL custom.kg.complaints($name)", {"name": shop})
    ranked = report(shop, home=built_home).complaints
    assert [(row["aspect"], row["complaints"]) for row in rows] == [(row.name, row.mentions) for row in ranked]
    assert rows[0]["quotations"] == ["The lid is awful."] and rows == store.call("complaints", collection=shop)


def test_a_page_goes_where_it_is_told_or_into_the_home(kg_cli, built_home, shop, tmp_path):
    assert kg_cli("report", shop, "--out", tmp_path / "a report.html").returncode == 0
    assert "The lid is awful." in (tmp_path / "a report.html").read_text("utf-8")
    path = Path(kg_cli("viz", "Broken").stdout.strip())
    assert path.is_relative_to(built_home.path) and "<title>broken</title>" in path.read_text("utf-8")


def test_the_users_own_nodes_and_links_are_not_drawn(store, built_home):
    store.query(
        """MATCH (intact:Primitive {kg_id: 'p:INTACT'})
        CREATE (:Primitive {name: 'MINE', mine: true})-[:IS_A]->(intact)
            <-[:EXPRESSES]-(:Concept {name: 'MINE', mine: true})""",
        write=True,
    )
    try:
        assert '"MINE"' not in viz(home=built_home).html + viz("INTACT", home=built_home).html
    finally:
        store.query("MATCH (node {mine: true}) DETACH DELETE node", write=True)


def test_wrong_requests_are_explained(built_home, shop):
    with pytest.raises(NotFoundError, match="zzyzxq"):
        viz("zzyzxq", home=built_home)
    with pytest.raises(NotFoundError, match='no document "404"'):
        viz(collection=shop, document=404, home=built_home)
    with pytest.raises(UsageError, match="--document"):
        viz(collection=shop, home=built_home)
