"""The graph's closed lists of labels, link types and properties, read from `cypher/schema`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

CYPHER = Path(__file__).parents[2] / "cypher"
FORMAT = 1

KNOWLEDGE_LABELS = {"Primitive": "p:", "Concept": "c:", "Entity": "e:", "Roleset": "rs:", "Role": "r:", "Rule": "rule:"}
"""The labels that a build writes, each with the prefix that turns a name into a `kg_id`."""


@cache
def descriptions() -> dict[str, dict[str, Any]]:
    """Each part of the schema by its file's name: `nodes` by label, and `links`."""
    files = sorted((CYPHER / "schema").glob("*.toml"))
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in files}


@cache
def relations() -> frozenset[str]:
    """The types of the links from a concept to a concept that the sources give."""
    return frozenset(kind for kinds in descriptions()["knowledge"]["relations"].values() for kind in kinds)


@cache
def knowledge_types() -> frozenset[str]:
    """The link types that a build writes."""
    return relations() | {link["type"] for link in descriptions()["knowledge"]["links"]}


@cache
def labels() -> frozenset[str]:
    return frozenset(label for part in descriptions().values() for label in part.get("nodes", {}))


@cache
def link_types() -> frozenset[str]:
    return relations() | {link["type"] for part in descriptions().values() for link in part.get("links", [])}


def built_properties(label: str) -> list[str]:
    """The properties that a build sets, and clears when its sources no longer give them."""
    node = descriptions()["knowledge"]["nodes"][label]
    return [name for name in node["properties"] if name not in node.get("kept", [])]
