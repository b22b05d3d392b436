"""What is checked before kg writes to a server, and what it sets up there."""

import re
from collections.abc import Callable

from kg.errors import KgError
from kg.graph.procedures import install
from kg.graph.schema import CYPHER, FORMAT, descriptions, labels, link_types
from kg.graph.statements import script
from kg.graph.store import Row, Store

OLDEST = (5, 26)
Consent = Callable[[str], None]
"""Asks the user a question, and raises unless the answer is yes."""


def check_version(version: str, host: str) -> None:
    """Calendar versions (2025.01) and hosted ones (5.27-aura) compare like any other."""
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST:
        raise KgError(f"{host} runs Neo4j {version}, and kg needs 5.26 or later. Upgrade it, or unset NEO4J_URI.")


def check_format(store: Store) -> None:
    found = store.state().get("format", FORMAT)
    if found > FORMAT:
        raise KgError(
            f"The graph at {store.address.host} has format {found}, and this kg reads up to {FORMAT}. Upgrade kg."
        )


def admit(store: Store, consent: Consent | None) -> None:
    """Refuse a server that our writes would harm, and ask before the first write to one that is not ours."""
    broken = [constraint["name"] for constraint in store.read("graph/constraints") if _would_break(constraint)]
    if broken:
        raise KgError(
            f"{store.address.host} has constraints that kg's nodes would break: {', '.join(broken)}. "
            "Nothing was written. Name another database in NEO4J_DATABASE."
        )
    if not store.address.managed and not store.state():
        question = f"kg has never written to {store.address.host}. Add its nodes, indexes and procedures there?"
        if consent is None:
            raise KgError(f"{question} Pass yes=True to go ahead.")
        consent(question)


def prepare(store: Store) -> None:
    """Constraints, the state node and the procedures. Nothing is written where they are all in place."""
    present = {row["name"] for row in store.read("graph/indexes")}
    for file in sorted((CYPHER / "schema").glob("*.cypher")):
        for cypher in script(f"schema/{file.stem}"):
            if present.isdisjoint(cypher.split()):
                store.run(cypher, {}, write=True)
    if not store.state():
        store.write("graph/claim", format=FORMAT)
    install(store)


def _would_break(constraint: Row) -> bool:
    """Whether a node or link of ours could fail a constraint of the user's."""
    subject, properties = constraint["labelsOrTypes"][0], constraint["properties"]
    if properties == ["kg_id"] or subject not in (labels() if constraint["entityType"] == "NODE" else link_types()):
        return False
    if "UNIQUENESS" not in constraint["type"] and "TYPE" not in constraint["type"]:
        return True
    ours = {"weight", "example", "pos"} if constraint["entityType"] != "NODE" else set()
    for part in descriptions().values():
        ours.update(part.get("nodes", {}).get(subject, {}).get("properties", ()))
        ours.update(
            name for link in part.get("links", []) if link["type"] == subject for name in link.get("properties", ())
        )
    return all(name in ours or name.startswith(("kg_", "col_")) for name in properties)
