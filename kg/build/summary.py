"""What `kg build` tells at its end."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kg.build.runner import Outcome
from kg.build.stage import Source
from kg.graph.procedures import can_install
from kg.graph.store import Store

_NAMES = {
    "Primitive": "primitives",
    "Concept": "concepts",
    "Entity": "entities",
    "Roleset": "rolesets",
    "Role": "roles",
}


def summarise(
    store: Store, outcome: Outcome, missing: Sequence[Source], unrecognised: Sequence[Path], browser: str | None
) -> dict[str, Any]:
    counts = {name: outcome.counts[label] for label, name in _NAMES.items()} | {"links": outcome.counts["links"]}
    return counts | {
        "written": outcome.written,
        "skipped_rows": outcome.skipped,
        "skipped_files": [str(file) for file in unrecognised],
        "missing": {source.name: source.remedy for source in missing},
        "server": store.read("graph/version")[0] | {"host": store.address.host, "procedures": can_install(store)},
        "browser": browser,
    }


def for_people(summary: dict[str, Any], dry_run: bool) -> str:
    server = summary["server"]
    written = ", ".join(f"{count:,} {what.replace('_', ' ')}" for what, count in summary["written"].items())
    lines = [f"{summary[name]:>10,} {name}" for name in (*_NAMES.values(), "links")]
    lines.append(
        "Dry run: nothing was written." if dry_run else f"Written: {written or 'nothing, as nothing changed'}."
    )
    lines += [
        f"{name}: {rows:,} rows skipped (other languages, links to the web, loops)."
        for name, rows in summary["skipped_rows"].items()
        if rows
    ]
    lines += [f"Not a source, skipped: {file}" for file in summary["skipped_files"]]
    lines += [f"Missing: {name}. To add it, {remedy} and build again." for name, remedy in summary["missing"].items()]
    able = (
        "with procedures"
        if server["procedures"]
        else "without APOC Extended: `kg cypher NAME` prints a procedure as a query"
    )
    lines.append(f"Neo4j {server['version']} {server['edition']} at {server['host']}, {able}.")
    if summary["browser"]:
        lines += [
            f"Browser: {summary['browser']}",
            "Password: `kg db status --show-password`. Then try CALL custom.kg.explain('shattered')",
        ]
    return "\n".join(lines)
