"""Finding a primitive, concept or entity by name, and telling what the graph knows of it."""

from difflib import get_close_matches
from typing import Any

from kg.errors import NotFoundError
from kg.graph.schema import KNOWLEDGE_LABELS
from kg.graph.statements import statement
from kg.graph.store import Row, Store

_ORIGINS = {
    "defined": "it is an anchor of a defined primitive",
    "seed": "it was learned from labelled text",
    "diffusion": "it spread there from the concepts that it is linked to",
    "vote": "its primitive's members voted for it",
    "phrase": "it is composed from its words",
    "none": "nothing gives it a polarity",
}
_INTERNAL = {"kg_id", "kg_hash", "embedding", "revision", "steer", "polarities", "origins", "notes", "corrected"}


def resolve(store: Store, name: str) -> tuple[str, str]:
    """The label and the stored name of what a person means by `name`, whatever its case and inflection."""
    for row in store.read("lookup/node", name=name):
        return row["label"], row["name"]
    if not store.state().get("build"):
        raise NotFoundError(f'"{name}" was not found: the graph is not built. Run `kg build`.')
    near = {row["name"].lower(): row for row in store.read("lookup/suggestions", name=name)}
    if same := near.get(name.strip().lower()):
        return same["label"], same["name"]
    close = [near[found]["name"] for found in get_close_matches(name.lower(), near, 5, 0.7)]
    raise NotFoundError(
        f'"{name}" was not found in the graph.' + (f" Did you mean: {', '.join(close)}?" if close else "")
    )


def describe(store: Store, name: str, top: int = 8) -> dict[str, Any]:
    """A node's properties, its direct `primitives`, its `top` `links` of each kind, and `why` it has its polarity."""
    try:
        label, stored = resolve(store, name)
    except NotFoundError:
        for pair in store.call("polarity", phrase=name):
            return _unseen_pair(pair)
        raise
    found = store.run(
        statement("lookup/describe", label=label), {"key": KNOWLEDGE_LABELS[label] + stored, "top": max(top, 5)}
    )[0]
    node, outgoing = (
        found["properties"],
        {group["type"]: group["ends"] for group in found["links"] if group["outgoing"]},
    )
    memberships = {end["pos"]: end for end in outgoing.get("EXPRESSES", [])}
    about = {"name": stored, "level": label.lower(), "polarity": node.get("polarity", 0.0)}
    about |= {key: value for key, value in sorted(node.items()) if key not in _INTERNAL}
    if label == "Concept":
        about.pop("base", None)
        about["parts"] = uses = _uses(node, memberships)
        about["lemmas"] = found["lemmas"]
        primitives = [use["primitive"] for use in uses if use["primitive"]]
        why = [sentence for use in uses for sentence in _why_use(node, use, memberships.get(use["pos"], {}))]
    else:
        primitives = [end["name"] for end in outgoing.get("IS_A", [])] if label == "Primitive" else []
        why = [why_primitive(node) if label == "Primitive" else _why_entity(node)]
    links = [group | {"ends": [_end(end) for end in group["ends"][:top]]} for group in found["links"]]
    return about | {
        "primitives": list(dict.fromkeys(primitives)),
        "why": why,
        "links": links,
        "sources": node.get("sources", []),
    }


def why_primitive(primitive: Row) -> str:
    if primitive.get("correction") is not None:
        return f"You set it to {primitive['correction']:+.2f}; it was {primitive['base']:+.2f}."
    if primitive.get("steer") is not None:
        return f"It follows your correction of a primitive that it is tied to; it was {primitive['base']:+.2f}."
    if primitive.get("origin") == "defined":
        return "It is a defined primitive, and its definition gives its polarity."
    return "It was discovered by clustering, and its members voted for its polarity."


def _unseen_pair(pair: Row) -> Row:
    about = {"name": pair["name"], "level": "phrase", "polarity": pair["polarity"], "links": [], "sources": []}
    why = "No source has this phrase; it is composed from its words."
    return about | {"primitives": [pair["primitive"]] if pair["primitive"] else [], "why": [why]}


def _uses(node: Row, memberships: dict[str, Row]) -> list[Row]:
    parts = node.get("parts", [])
    notes, corrected = node.get("notes", [""] * len(parts)), node.get("corrected", [False] * len(parts))
    return [
        {"pos": pos, "polarity": node["polarities"][rank], "base": node["base"][rank], "origin": node["origins"][rank]}
        | {"primitive": memberships.get(pos, {}).get("name"), "corrected": corrected[rank], "note": notes[rank] or None}
        for rank, pos in enumerate(parts)
    ]


def _why_use(node: Row, use: Row, primitive: Row) -> list[str]:
    if node.get(f"correction_{use['pos']}", node.get("correction")) is not None:
        reason = f"you set it; it was {use['base']:+.2f}"
    elif primitive.get("steer") is not None:
        reason = f"it follows {primitive['name']}, which a correction moved; it was {use['base']:+.2f}"
    elif use["corrected"]:
        reason = f"one of its words is corrected; it was {use['base']:+.2f}"
    else:
        reason = _ORIGINS[use["origin"]]
    kind = use["pos"] + (f", under {use['primitive']}" if use["primitive"] else "")
    return [f"{use['polarity']:+.2f} ({kind}): {reason}.", *([f"({use['pos']}) {use['note']}"] if use["note"] else [])]


def _why_entity(entity: Row) -> str:
    if entity.get("neutral"):
        return "People, places, peoples, faiths, brands and works carry no polarity."
    return "Its polarity is the weighted mean of the concepts that it is an instance of."


def _end(end: Row) -> Row:
    return {key: end[key] for key in ("name", "polarity", "pos", "strength", "source") if end[key] is not None}
