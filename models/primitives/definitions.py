"""The data files: the primitives that anchors define, and what the stage knows of the language."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from kg.knowledge.terms import PARTS, concept_name

DEFINITIONS = Path(__file__).with_name("definitions.toml")


@dataclass(frozen=True)
class Definition:
    name: str
    kind: str  # state, action or thing
    anchors: tuple[tuple[str, str], ...]  # concept and part of speech
    polarity: float = 0.0
    mood: str | None = None
    opposite: str | None = None
    parent: str | None = None
    brings_about: str | None = None
    undoes: str | None = None
    effect: int = 0


@cache
def definitions() -> tuple[Definition, ...]:
    found = []
    for kind, entries in tomllib.loads(DEFINITIONS.read_text(encoding="utf-8")).items():
        for name, entry in entries.items():
            anchors = tuple((concept_name(word), pos) for pos in entry if pos in PARTS for word in entry[pos].split())
            found.append(Definition(name, kind, anchors, **{key: entry[key] for key in entry if key not in PARTS}))
    return tuple(found)


def anchors() -> pd.DataFrame:
    """A row for each anchor: `concept`, `pos`, and its `primitive` with that one's `polarity` and `mood`."""
    rows = [(*anchor, one.name, one.polarity, one.mood) for one in definitions() for anchor in one.anchors]
    return pd.DataFrame(rows, columns=["concept", "pos", "primitive", "polarity", "mood"])


@cache
def language() -> dict[str, Any]:
    """The word lists and categories of language.toml."""
    return tomllib.loads(DEFINITIONS.with_name("language.toml").read_text(encoding="utf-8"))
