"""Each page, used as a person would use it."""

import xml.etree.ElementTree as ElementTree

import pytest

from kg.views.api import report, viz
from tests.kg.views.conftest import MARKUP


@pytest.fixture(scope="module")
def whole_map(built_home):
    return viz(home=built_home)


def click(tab, canvas, node):
    """A real click, where the node is drawn."""
    box = tab.evaluate(f"{canvas}.surface.getBoundingClientRect().toJSON()")
    place = tab.evaluate(f"id => {canvas}.cy.getElementById(id).renderedPosition()", node)
    tab.mouse.click(box["x"] + place["x"], box["y"] + place["y"])


def drawn(tab, canvas, selector):
    return tab.evaluate(f"selector => {canvas}.cy.nodes(selector).map(node => node.data('name'))", selector)


def saved(tab, kind):
    with tab.expect_download() as download:
        tab.get_by_role("button", name=f"Save as {kind}").click()
    return download.value.path().read_bytes()


def test_the_map_is_searched_filtered_and_opened(show, whole_map):
    tab = show(whole_map)
    assert len(drawn(tab, "map", ".primitive")) == len(whole_map.data["primitives"])
    tab.get_by_label("Polarity").select_option("Negative")
    faded = drawn(tab, "map", ".faded")
    assert "INTACT" in faded and "DAMAGED" not in faded
    tab.get_by_label("Polarity").select_option("Any polarity")
    click(tab, "map", "p:INTACT")
    assert "intact" in drawn(tab, "figure", ".concept")
    tab.get_by_role("button", name="← Map").click()
    tab.keyboard.press("/")
    tab.keyboard.type("disease")
    tab.keyboard.press("Enter")
    assert "Marsh Fever" in drawn(tab, "figure", ".entity")


def test_the_map_works_by_keyboard_on_a_phone(show, whole_map):
    tab = show(whole_map, width=375)
    tab.get_by_role("application").focus()
    tab.keyboard.press("ArrowRight")
    [first] = drawn(tab, "map", ".current")
    tab.keyboard.press("ArrowDown")
    [second] = drawn(tab, "map", ".current")
    assert first != second == tab.inner_text("aside h2")
    tab.keyboard.press("Enter")
    assert second in drawn(tab, "figure", ".primitive")
    tab.keyboard.press("Escape")
    assert tab.get_by_label("Map of primitives").is_visible()


def test_a_figure_shows_the_opposite_and_the_result_verbs_and_is_saved(show, built_home):
    tab = show(viz("INTACT", home=built_home))
    assert {"INTACT", "DAMAGED", "FIX", "BREAK"} <= set(drawn(tab, "figure", ".primitive"))
    assert "defined primitive" in tab.inner_text("aside")
    click(tab, "figure", "c:broken")
    assert tab.inner_text("aside h2") == "broken"
    assert saved(tab, "PNG").startswith(b"\x89PNG")
    assert {"INTACT", "broken", "opposite of"} <= set(ElementTree.fromstring(saved(tab, "SVG")).itertext())


def test_a_hub_is_capped_and_expands(show, built_home):
    page = viz("INTACT", home=built_home)
    hub = next(primitive for primitive in page.data["primitives"] if primitive["name"] == "INTACT")
    hub.update(members=5000, concepts=[[f"{n} {MARKUP}", 0.5, 0, []] for n in range(60)])
    tab = show(page, width=375)
    label = "figure.cy.getElementById('more:concepts:INTACT').data('label')"
    assert tab.evaluate(label) == "4,988 more"
    click(tab, "figure", "more:concepts:INTACT")
    assert tab.evaluate(label) == "4,964 more"
    tab.get_by_role("searchbox").fill("59 <img")
    tab.keyboard.press("Enter")
    assert tab.inner_text("aside h2") == f"59 {MARKUP}"


@pytest.mark.parametrize(
    ("name", "kind"), [("broken", ".concept"), ("Marsh Fever", ".entity"), ("reduce pain", ".concept")]
)
def test_a_word_a_phrase_and_an_entity_are_each_the_subject_of_a_figure(show, built_home, name, kind):
    tab = show(viz(name, home=built_home))
    assert drawn(tab, "figure", f"{kind}.subject") == [name] == [tab.inner_text("aside h2")]


def test_a_document_shows_its_text_as_text_with_cue_and_focus_marked(show, built_home, shop):
    tab = show(viz(collection=shop, document="m1", home=built_home))
    assert MARKUP in tab.inner_text("article") and tab.locator("img").count() == 0
    assert tab.locator("article .cue").all_inner_texts() == ["not"]
    assert "tablet" in "".join(tab.locator("article .focus").all_inner_texts())
    tab.locator("article .evidence", has_text="awful").click()
    assert "concept awful" in tab.inner_text("aside")
    tab.get_by_role("searchbox").fill("tabl")
    assert drawn(tab, "graph", ".current") == tab.locator("article .lit").all_inner_texts() == ["tablet"]


def test_a_long_document_expands(show, built_home, shop):
    tab = show(viz(collection=shop, document="long", home=built_home))
    before = drawn(tab, "graph", ".word")
    click(tab, "graph", "more")
    assert len(drawn(tab, "graph", ".word")) > len(before) and "pack" in before


@pytest.mark.parametrize("width", [1400, 375])
def test_a_report_leads_from_its_numbers_to_their_sentences(show, built_home, shop, width):
    tab = show(report(shop, by="product", home=built_home).page, width)
    assert MARKUP in tab.inner_text(".sheet") and tab.locator("img").count() == 0
    assert tab.evaluate("document.querySelector('.sheet').scrollWidth") <= width
    tab.get_by_title("Complaints about lid, 2026-04").click()
    assert tab.locator("aside mark").all_inner_texts() == ["lid"]
    tab.keyboard.press("Escape")
    tab.get_by_role("searchbox").fill("cord")
    assert not tab.get_by_title("Complaints about lid:").is_visible()
    tab.get_by_title("Complaints about cord:").press("Enter")
    assert tab.locator("aside mark").all_inner_texts() == ["cord"]


def test_a_report_expands_its_lists(show, built_home, shop):
    found = report(shop, home=built_home)
    found.complaints[:] = found.complaints[:1] * 9
    rows = show(found.page).locator("section", has_text="Mentions, and the share").first
    assert rows.locator(".row:visible").count() == 6
    rows.get_by_text("3 more").click()
    assert rows.locator(".row:visible").count() == 9


def test_a_page_draws_inside_a_notebook(tab, built_home):
    tab.set_content(viz("INTACT", home=built_home)._repr_html_())
    assert tab.frame_locator("iframe").locator("aside h2").inner_text() == "INTACT" and tab.errors == []
