"""The word classes of focus.toml."""

import tomllib

from kg.home import DATA

CLASSES = tomllib.loads((DATA / "focus.toml").read_text(encoding="utf-8"))


def class_of(table: str) -> dict[str, str]:
    """Each word's class in one table."""
    return {word: name for name, words in CLASSES[table].items() for word in words}
