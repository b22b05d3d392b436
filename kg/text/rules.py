"""The patterns' linguistic data, and the factors that a lexicon gives their rules."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from kg.home import DATA
from kg.knowledge.terms import PARTS

PATTERNS: dict[str, Any] = tomllib.loads((DATA / "patterns.toml").read_text(encoding="utf-8"))
RULES: dict[str, dict[str, Any]] = PATTERNS["rules"]
WORDS = {name: frozenset(words) for name, words in PATTERNS["words"].items()}
SIDES = ("positive", "negative")


def factor_name(rule: str, side: str) -> str:
    """What the graph calls a rule's factor for positive or negative evidence."""
    return f"{rule} of {side}"


def factors(learned: Mapping[str, float]) -> dict[str, list[float]]:
    """Each rule's factor for each of `SIDES`: the learned one, else the default."""
    return {
        name: [learned.get(factor_name(name, side), value) for side, value in zip(SIDES, rule["factors"], strict=True)]
        for name, rule in RULES.items()
    }


def read_graded(file: Path) -> dict[tuple[str, str], float]:
    """A list of `word` or `word/pos` under numeric keys, by concept and part of speech (empty for any).

    Commas part the items where there are any, and else spaces do.
    """
    values: dict[tuple[str, str], float] = {}
    for value, items in tomllib.loads(file.read_text(encoding="utf-8")).items():
        for item in filter(None, map(str.strip, items.split("," if "," in items else None))):
            concept, _, pos = item.rpartition("/")
            values.setdefault((concept, pos) if concept and pos in PARTS else (item, ""), float(value))
    return values


@cache
def listed_shifts() -> dict[tuple[str, str], float]:
    return read_graded(DATA / "shifters.toml")
