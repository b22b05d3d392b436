"""The patterns' linguistic data, and the factors that a lexicon gives their rules."""

import tomllib
from collections.abc import Mapping
from typing import Any

from kg.home import DATA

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
