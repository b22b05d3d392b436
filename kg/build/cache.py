"""Stages' tables on disk, as Parquet, under a hash of their inputs, settings and code."""

import hashlib
import json
import re
import shutil
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from kg.build.stage import Tables
from kg.downloads import checksum, filling
from kg.errors import KgError
from kg.home import DATA, Home

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"(?m)^\s*from ((?:kg|loaders|models)[\w.]*) import \(?([\w, ]*)")


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]


@cache
def code_version(module: str) -> str:
    """A hash of a module, of all of ours that it imports, and of the data files beside them."""
    files: set[Path] = set()
    waiting = [module]
    while waiting:
        file = _ROOT.joinpath(*waiting.pop().split(".")).with_suffix(".py")
        if file.exists() and file not in files:
            files.add(file)
            for package, names in _IMPORT.findall(file.read_text(encoding="utf-8")):
                waiting += [package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]
    folders = {file.parent for file in files} | ({DATA} if module.startswith("models") else set())
    files |= {file for folder in folders for pattern in ("*.toml", "*.tsv") for file in folder.glob(pattern)}
    return digest([checksum(file) for file in sorted(files)])


def fetch(home: Home, stage: str, key: str) -> Tables | None:
    """None if the tables are not cached, or are damaged."""
    try:
        folder = home.stages / stage / key
        names = json.loads((folder / "tables.json").read_text(encoding="utf-8"))
        return {name: pd.read_parquet(folder / f"{name}.parquet") for name in names}
    except (OSError, ValueError, pa.ArrowException):
        return None


def cached(home: Home, stage: str, key: str, make: Callable[[], Tables]) -> Tables:
    """Always read back from disk, so that later stages see the same types either way."""
    tables = fetch(home, stage, key)
    if tables is None:
        made = make()
        shutil.rmtree(home.stages / stage, ignore_errors=True)
        with filling(home.stages / stage / key) as draft:
            for name, table in made.items():
                table.to_parquet(draft / f"{name}.parquet", index=False)
            (draft / "tables.json").write_text(json.dumps(list(made)), encoding="utf-8")
        tables = {name: pd.read_parquet(home.stages / stage / key / f"{name}.parquet") for name in made}
    return tables


def remember(home: Home, keys: Mapping[str, str]) -> None:
    (home.stages / "latest.json").write_text(json.dumps(keys), encoding="utf-8")


def latest(home: Home) -> dict[str, Tables]:
    """The output of each stage of the home's last build."""
    record = home.stages / "latest.json"
    keys = json.loads(record.read_text(encoding="utf-8")) if record.exists() else {}
    outputs = {stage: tables for stage, key in keys.items() if (tables := fetch(home, stage, key)) is not None}
    if not keys or len(outputs) < len(keys):
        raise KgError(f"{home.stages} does not hold the tables of a whole build. Run `kg build` with its sources.")
    return outputs
