import html
import json
import re
import tomllib

import pytest

from kg.graph.statements import CYPHER
from tests.chromium import log_in, run_first_guide_query

GUIDE = (CYPHER / "browser/guide.html").read_text("utf-8")
STYLE = json.loads((CYPHER / "browser/kg.grass").read_text("utf-8"))
QUERIES = [html.unescape(query) for query in re.findall(r"<pre[^>]*>(.*?)</pre>", GUIDE, re.DOTALL)]


@pytest.fixture(scope="module")
def sample(kg_cli):
    assert kg_cli("ingest", "--sample", "--workers", 1, "--json").json
    yield
    kg_cli("remove", "sample", "--yes")


@pytest.mark.parametrize("query", QUERIES)
def test_every_query_of_the_guide_answers(store, sample, query):
    rows = store.query(query)
    assert rows and not rows[0].get("note")


def test_every_label_has_a_style_whose_caption_is_one_of_its_properties():
    for file in (CYPHER / "schema").glob("*.toml"):
        for label, node in tomllib.loads(file.read_text("utf-8")).get("nodes", {}).items():
            assert STYLE[f"node.{label}"]["caption"].strip("{}") in {"kg_id", *node["properties"]}


def test_logging_in_shows_the_guide_and_its_query_draws_styled_nodes(tab, kg_cli):
    log_in(tab, kg_cli("db", "status", "--json", "--show-password").json[0])
    fills = {circle.get_attribute("fill") for circle in run_first_guide_query(tab).all()}
    assert {STYLE["node.Primitive"]["color"], STYLE["node.Concept"]["color"]} <= fills
    assert tab.locator("g.node text", has_text="INTACT").count() > 0
    assert [error for error in tab.errors if "guide.html" in error or "kg.grass" in error] == []
