"""Driving headless Chromium, for the tests of pages and for docs/screenshots.py."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

EXECUTABLE = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PATIENCE = 120_000  # milliseconds: Neo4j Browser is a large program, and CI's machines are small


@contextmanager
def launched():
    with sync_playwright() as playwright:
        options = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=EXECUTABLE, args=options)


def log_in(tab, status):
    """Log in to the Neo4j Browser that `kg db status --json --show-password` describes, and wait for our guide."""
    tab.set_default_timeout(PATIENCE)
    tab.goto(status["browser"])
    tab.fill("input[data-testid=password]", status["password"])
    tab.click("button[data-testid=connect]")
    tab.get_by_text("kg: three levels").wait_for()


def run_first_guide_query(tab):
    """Returns the circles of the nodes that it draws."""
    tab.locator("pre.runnable", has_text="custom.kg.primitive").locator("i").click()
    circles = tab.locator("g.node circle.b-outline")
    circles.first.wait_for()
    return circles
