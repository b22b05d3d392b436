"""Finding each source's files: in the user's folder, in the cache, or at its publisher."""

import os
import tomllib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from kg.build.stage import Source
from kg.downloads import PATIENCE, REACH, Reach, download
from kg.errors import UnreachableError, UsageError
from kg.home import cache_folder
from kg.resources import nltk_folder

INDEX: dict[str, dict[str, Any]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_PAPERWORK = ("licen", "readme", "notice", "data-credits")


@dataclass(frozen=True)
class Found:
    sources: list[Source]  # every source of the index; one that is not supplied has no files
    unrecognised: list[Path]


def droppable(names: list[str]) -> list[str]:
    allowed = [name for name in INDEX if name != "wordnet"]
    if wrong := [name for name in names if name.lower() not in allowed]:
        raise UsageError(f"--drop takes {', '.join(allowed)}, not {wrong[0]}.")
    return [name.lower() for name in names]


def find(folder: Path | None, in_graph: Collection[str] = (), dropped: Collection[str] = ()) -> Found:
    """NLTK's copy stands in only for a source that the graph lacks, so it never replaces a better one."""
    given, unrecognised = _sort(folder) if folder else ({}, [])
    sources = []
    for name, entry in INDEX.items():
        files = given.get(name, [])
        if name in dropped:
            files = []
        elif not files and "url" in entry and folder is None:
            files = _published(entry["url"])
        elif not files and "nltk" in entry and name not in in_graph:
            files = _sort(nltk_folder(entry["nltk"]))[0][name]
        sources.append(Source(name, f"loaders.{name}", files, entry["properties"], entry["add"]))
    return Found(sources, unrecognised)


def _sort(folder: Path) -> tuple[dict[str, list[Path]], list[Path]]:
    given: dict[str, list[Path]] = {}
    unrecognised: list[Path] = []
    for file in sorted(Path(place, name) for place, _, names in os.walk(folder, followlinks=True) for name in names):
        path = f"/{folder.name}/{file.relative_to(folder).as_posix()}".lower()
        if "/." in path.removeprefix(f"/{folder.name.lower()}") or file.name.lower().startswith(_PAPERWORK):
            continue
        name = next((name for name, entry in INDEX.items() if any(fnmatchcase(path, p) for p in entry["files"])), None)
        (given.setdefault(name, []) if name else unrecognised).append(file)
    return given, unrecognised


def _published(url: str) -> list[Path]:
    file = cache_folder() / "sources" / url.rpartition("/")[2]
    if not file.exists() and REACH.get() == Reach.PUBLISHERS:
        with suppress(UnreachableError):
            download(url, file, None, PATIENCE)
    return [file] if file.exists() else []
