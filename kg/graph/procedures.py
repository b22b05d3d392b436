"""The procedures in `cypher/procedures`, and their installation through APOC."""

import json
import re
import time
from dataclasses import dataclass
from functools import cache
from typing import Any

from kg.errors import KgError
from kg.graph.schema import CYPHER
from kg.graph.statements import statement
from kg.graph.store import Store


@dataclass(frozen=True)
class Procedure:
    name: str
    help: str
    signature: str
    mode: str
    body: str

    @property
    def parameters(self) -> list[str]:
        return re.findall(r"(\w+)(?: ?= ?[^:]+)?::", self.signature.partition(")")[0])

    @property
    def defaults(self) -> dict[str, Any]:
        return {name: json.loads(value) for name, value in re.findall(r"(\w+) ?= ?([^:]+)::", self.signature)}


@cache
def procedures() -> dict[str, Procedure]:
    found = {}
    for file in sorted((CYPHER / "procedures").glob("*.cypher")):
        body = statement(f"procedures/{file.stem}")
        about, _, rest = body.partition("// signature:")
        signature, mode = rest.splitlines()[0].strip(), "write" if "// mode: write" in rest else "read"
        found[file.stem] = Procedure(file.stem, " ".join(about.replace("//", " ").split()), signature, mode, body)
    return found


def can_install(store: Store) -> bool:
    return any(row["name"] == "apoc.custom.installProcedure" for row in store.read("graph/procedures"))


def install(store: Store) -> bool:
    """Install the procedures that are missing or differ. False without APOC Extended or the right to."""
    if not can_install(store):
        return False
    try:
        database = store.read("graph/database")[0]["name"]
        present = {row["name"]: row["statement"] for row in store.read("graph/custom_procedures")}
        changed = [one for one in procedures().values() if present.get(f"kg.{one.name}") != one.body]
        for one in changed:
            values = {
                "signature": f"kg.{one.name}{one.signature}",
                "body": one.body,
                "mode": one.mode,
                "help": one.help,
            }
            list(store.rows(statement("graph/install_procedure"), values | {"database": database}, True, "system"))
    except KgError:
        if store.address.managed:
            raise
        return False
    if changed:
        _await(store, {f"custom.kg.{one.name}" for one in changed})
    return True


def _await(store: Store, names: set[str]) -> None:
    """APOC registers procedures on a timer: every second on the managed server, by default every minute elsewhere."""
    deadline = time.monotonic() + (60 if store.address.managed else 3)
    while names - {row["name"] for row in store.read("graph/procedures")} and time.monotonic() < deadline:
        time.sleep(0.2)
