"""Compiling the lexicon from the graph, whenever the graph has changed."""

import shutil
from pathlib import Path

from kg.graph.store import Store
from kg.home import Home
from kg.progress import progress


def refresh_lexicon(store: Store, home: Home) -> None:
    """Make the home's lexicon match the graph. During a build, the lexicon of the last whole graph stays."""
    state, mark = store.state(), home.lexicon / "stamp"
    if not state.get("complete", True):
        return
    if not state.get("build"):
        shutil.rmtree(home.lexicon, ignore_errors=True)
    elif not mark.exists() or mark.read_text(encoding="utf-8") != state["stamp"]:
        compile_lexicon(store, home.lexicon)


def compile_lexicon(store: Store, folder: Path) -> None:
    from filelock import FileLock

    from kg.knowledge.lexicon import Entry, Lexicon

    folder.mkdir(parents=True, exist_ok=True)
    with progress("Compiling the lexicon"), FileLock(folder.with_suffix(".lock")):
        import pandas as pd

        # Read first, so that a correction made meanwhile leaves the lexicon stale instead of wrongly current.
        version = store.version()
        rows = [entry for row in store.stream("lexicon/entries") for entry in row["entries"]]
        entries = pd.DataFrame(rows, columns=["rank", *Entry._fields]).sort_values(["concept", "rank"])
        rules = {row["name"]: row["factor"] for row in store.read("lexicon/rules")}
        Lexicon.from_frame(entries, rules, version).save(folder)
        (folder / "stamp").write_text(version.stamp, encoding="utf-8")
