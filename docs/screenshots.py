"""Remake the pictures in docs/images from a built home. From the repository's root:

kg ingest --sample
python -m docs.screenshots [--home FOLDER]
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from PIL import Image

from kg.home import Home
from kg.views.api import report, viz
from tests.chromium import PATIENCE, launched, log_in, run_first_guide_query

IMAGES = Path(__file__).parent / "images"
WINDOW = {"width": 1440, "height": 900}
LARGEST = 400_000  # bytes; a larger picture is cut to 256 colours
DOCUMENT = "r132"  # of the sample: one with a negation


def save(tab: Any, name: str) -> None:
    file = IMAGES / f"{name}.png"
    if len(tab.screenshot(path=file, timeout=PATIENCE)) > LARGEST:
        picture = Image.open(file).convert("RGB")
        picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, optimize=True)
    tab.close()


def photograph_pages(chromium: Any, home: Home) -> None:
    pages = {
        "map": viz(home=home),
        "figure": viz("INTACT", home=home),
        "document": viz(collection="sample", document=DOCUMENT, home=home),
        "report": report("sample", home=home).page,
    }
    for name, page in pages.items():
        tab = chromium.new_page(viewport=WINDOW)
        tab.set_content(page.html, timeout=PATIENCE)
        tab.wait_for_timeout(1000)
        save(tab, name)


def photograph_browser(chromium: Any, home: Home) -> None:
    command = [sys.executable, str(IMAGES.parents[1] / "cli.py"), "db", "status", "--json", "--show-password"]
    status = json.loads(subprocess.run([*command, "--home", home.path], capture_output=True, check=True).stdout)
    tab = chromium.new_page(viewport=WINDOW | {"height": 1080})
    log_in(tab, status)
    run_first_guide_query(tab)
    tab.wait_for_timeout(5000)  # for its layout to come to rest
    save(tab, "browser")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home")
    chosen = Home.find(parser.parse_args().home)
    with launched() as chromium:
        photograph_pages(chromium, chosen)
        photograph_browser(chromium, chosen)
