import hashlib
import html
import tomllib

import pytest

from kg.errors import KgError
from kg.views.page import ASSETS, Page


def test_cytoscape_is_the_pinned_copy():
    pinned = tomllib.loads((ASSETS / "vendor/cytoscape.toml").read_text("utf-8"))
    assert hashlib.sha256((ASSETS / "vendor/cytoscape.min.js").read_bytes()).hexdigest() == pinned["sha256"]


def test_no_text_can_close_its_element():
    page = Page("</title><b>", "report", {"text": "</script><!-- {style}"})
    assert page.html.count("</script>") == 2 and page.html.count("</title>") == 1 and "<!--" not in page.html


def test_a_notebook_gets_the_whole_page_in_a_sandbox():
    page = Page('A "title"', "report", {})
    opening, _, rest = page._repr_html_().partition(' srcdoc="')
    assert "sandbox" in opening and html.unescape(rest.partition('"')[0]) == page.html


def test_a_page_does_not_overwrite_a_file_of_another_kind(tmp_path):
    (tmp_path / "reviews.csv").write_text("mine")
    with pytest.raises(KgError, match=r"\.html"):
        Page("", "report", {}).save(tmp_path / "reviews.csv")
    with pytest.raises(KgError, match="Cannot write"):
        Page("", "report", {}).save(tmp_path / "reviews.csv" / "page.html")
    assert (tmp_path / "reviews.csv").read_text() == "mine"
