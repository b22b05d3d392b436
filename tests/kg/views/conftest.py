import csv
import os
from urllib.parse import urlsplit

import pytest

from tests import chromium as driving

MARKUP = '<img src=x onerror="document.title=1"></script>[italic]'
THINGS = """apple bag bottle bowl box bread brush camera candle chair cheese clock coat comb cup desk egg fork glove
hammer hat jar key knife lamp map mirror nail pen pillow plate radio rope scarf shoe soap spoon tent towel whistle"""


@pytest.fixture(scope="session")
def shop(kg_cli, tmp_path_factory):
    """A collection in which the lid gets worse in April. Its first review holds markup, an emoji and an escape code."""
    rows = [
        ("m1", "2026-03-01", MARKUP, 1, f"😀 \x1b[2J{MARKUP} The app does not sync on my tablet. The cord is awful.")
    ]
    for month, faulted in (("03", 1), ("04", 16)):
        for n in range(30):
            stars, text = (1, "The lid is awful.") if n < faulted else (5, "The screen is wonderful.")
            rows.append((f"{month}-{n}", f"2026-{month}-{n + 1:02}", "kettle" if n % 2 else "toaster", stars, text))
    rows.append(("long", "2026-03-31", "kettle", 3, " ".join(f"We packed the {thing}." for thing in THINGS.split())))
    file = tmp_path_factory.mktemp("shop") / "shop.csv"
    with file.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows([("id", "date", "product", "stars", "text"), *rows])
    options = ("--collection", "views shop", "--id-column", "id", "--text-column", "text", "--workers", 1, "--json")
    assert kg_cli("ingest", file, *options).json
    yield "views shop"
    kg_cli("remove", "views shop", "--yes")


@pytest.fixture(scope="module")
def chromium():
    if not driving.EXECUTABLE:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on the PATH.")
    with driving.launched() as browser:
        yield browser


@pytest.fixture
def tab(chromium):
    """A tab that notes console errors, and every request that leaves for another host."""
    context = chromium.new_context(viewport={"width": 1400, "height": 900})
    tab = context.new_page()
    tab.set_default_timeout(driving.PATIENCE)
    tab.errors, tab.strangers = [], []
    tab.on("pageerror", lambda error: tab.errors.append(str(error)))
    tab.on("console", lambda message: message.type in ("error", "warning") and tab.errors.append(message.text))

    def stop(route):
        tab.strangers.append(route.request.url)
        route.abort()

    context.route(lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), stop)
    yield tab
    context.close()
    assert tab.strangers == []


@pytest.fixture
def show(tab, tmp_path):
    """Opens a page from a file. The test fails if the page reports any error."""

    def opened(page, width=1400):
        tab.set_viewport_size({"width": width, "height": 900})
        tab.goto(page.save(tmp_path / "page.html").as_uri())
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        return tab

    yield opened
    assert tab.errors == []
