"""The parser's tables of layout and spelling."""

import tomllib

from kg.home import DATA

TABLES = tomllib.loads((DATA / "parsing.toml").read_text(encoding="utf-8"))


def listed(table: str, key: str) -> frozenset[str]:
    return frozenset(TABLES[table][key].split())


def any_of(table: str, key: str) -> str:
    """A regular expression for any item of a list."""
    items = TABLES[table][key]
    return f"(?:{'|'.join(items.split() if isinstance(items, str) else items)})"
