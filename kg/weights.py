"""Trained weights: a folder for each model, in the home if the user trained one, else in the package."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kg.home import DATA, Home

SHIPPED = DATA / "weights"
RECORD = "record.json"


def locate(model: str, home: Home) -> Path:
    """The folder of the weights that are in force."""
    own = home.weights / model
    return own if (own / RECORD).exists() else SHIPPED / model


def fingerprint(model: str, home: Home) -> str:
    """A hash that changes when the weights in force do."""
    digest = hashlib.sha256()
    for file in sorted(locate(model, home).glob("*")):
        if file.name != RECORD:
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


@contextmanager
def saving(model: str, home: Home, record: dict[str, Any]) -> Iterator[Path]:
    """Yield an empty folder to fill. It replaces the home's weights only when the block ends well.

    `record` holds the run's `data`, `settings`, `seed` and `scores`.
    """
    draft = home.weights / f"{model}.draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    yield draft
    (draft / RECORD).write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
    reset(model, home)
    draft.rename(home.weights / model)


def reset(model: str, home: Home) -> None:
    """Forget the home's own weights, so that the shipped ones are in force again."""
    if (home.weights / model).exists():
        shutil.rmtree(home.weights / model)
