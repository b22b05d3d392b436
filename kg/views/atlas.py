"""The data of the map, and of one name's surroundings. Both are drawn by assets/atlas.js.

A concept is the row [name, polarity, number of entities, [[entity, polarity]]], which keeps the full map small. The
concepts that a name's figure shows first have a fifth item, their primitives.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kg.errors import KgError
from kg.graph.schema import KNOWLEDGE_LABELS
from kg.graph.store import Row, Store
from kg.knowledge.lookup import describe, resolve, why_primitive
from kg.views.layout import islands, smoothed
from kg.views.page import Page

_MAP_CONCEPTS = 60_000  # in all, which keeps the page under 5 MB
_MAP_ENTITIES = 12  # for each primitive
_CONCEPTS = 60  # for each primitive, at most
_ENTITIES = 18  # for each concept of a name's figure
_NEIGHBOURS = 8
_TIED_CONCEPTS = 12  # of each primitive, whose links say which primitives are related
_KIND_WEIGHT = 0.4  # in the layout, beside 1 for meaning
_RELATED = 40  # primitives around a name


def map_page(store: Store) -> Page:
    rows = store.read("views/embeddings")
    if not rows:
        raise KgError("The graph has no primitives to draw. Run `kg build`.")
    names, sizes = [row["name"] for row in rows], np.array([row["members"] for row in rows])
    limit = next((n for n in range(_CONCEPTS, 1, -1) if np.minimum(sizes, n).sum() <= _MAP_CONCEPTS), 1)
    primitives = _primitives(store, names, limit, entities=3)
    for primitive in primitives:
        _trim_entities(primitive["concepts"])
    ties = [(row["name"], other) for row in store.read("views/ties", limit=_TIED_CONCEPTS) for other in row["others"]]
    links = _links(store, names)
    ties += [(start, end) for start, _, end, _ in links]
    regions = place(primitives, {row["name"]: row["embedding"] for row in rows}, ties)
    data = {"primitives": primitives, "regions": regions, "links": links, "substitutes": []}
    return Page("Map of primitives", "atlas", data)


def figure_page(store: Store, wanted: str) -> Page:
    label, name = resolve(store, wanted)
    key = KNOWLEDGE_LABELS[label] + name
    near = store.read("views/neighbours", key=key, limit=_NEIGHBOURS)
    own = [name] if label == "Concept" else []
    first = list(_concepts(store, own + [row["name"] for row in near], _ENTITIES).values())
    centres = [name] if label == "Primitive" else _centres(first[: len(own)]) or _centres(first)
    described = describe(store, wanted)
    if label == "Entity":
        _add_entity(first, [name, _rounded(described["polarity"])])
    linked = [end for start, _, other, _ in _links(store, centres) for end in (start, other)]
    names = list(dict.fromkeys(centres + linked))[:_RELATED]
    primitives = _primitives(store, names, _CONCEPTS, _ENTITIES)
    concepts = sorted({row[0] for row in first} | {row[0] for one in primitives for row in one["concepts"]})
    substitutes = store.read("views/substitutes", names=concepts)
    strongest = max((row["score"] for row in substitutes), default=0) or 1
    subject = {"id": key, "label": label, "name": name, "primitives": centres, "concepts": first}
    parts = [row["name"] for row in near if row["type"] == "COMPOSED_OF"]
    data = {
        "primitives": primitives,
        "links": _links(store, names),
        "substitutes": [[row["start"], row["end"], _rounded(max(row["score"] / strongest, 0))] for row in substitutes],
        "subject": subject | {"polarity": described["polarity"], "why": described["why"], "parts": parts},
    }
    return Page(name, "atlas", data)


def place(primitives: list[Row], embeddings: dict[str, list[float]], ties: Sequence[tuple[str, str]]) -> list[Row]:
    """Give each primitive its circle, and mark the one that names each region. Returns the regions' circles."""
    rows = {primitive["name"]: row for row, primitive in enumerate(primitives)}
    vectors = np.zeros((len(rows), max(2, *map(len, embeddings.values()))))
    for name, row in rows.items():
        vectors[row, : len(embeddings[name])] = embeddings[name]
    pairs = np.array([(rows[one], rows[other]) for one, other in ties], np.intp).reshape(-1, 2)
    kinds = np.array([[primitive["kind"] == kind for kind in ("state", "action", "thing")] for primitive in primitives])
    polarities = np.array([primitive["polarity"] for primitive in primitives])
    vectors = np.c_[smoothed(vectors, pairs), _KIND_WEIGHT * kinds]
    sizes = np.array([primitive["members"] for primitive in primitives], float)
    radii = 2.5 + 8 * np.sqrt(sizes / max(np.quantile(sizes, 0.98), 1))
    layout = islands(vectors, polarities, radii)
    # A region is best named by a large, typical primitive whose name is short and was chosen, not discovered.
    standing = np.sqrt(sizes + 1) * [2 if primitive["origin"] == "defined" else 1 for primitive in primitives]
    standing *= np.exp(3 * layout.typicality) / [1 + primitive["name"].count("_") for primitive in primitives]
    leaders = {int(np.where(layout.region == region, standing, 0).argmax()) for region in range(len(layout.radii))}
    for row, primitive in enumerate(primitives):
        primitive.update(_circle(layout.places[row], radii[row]), leads=row in leaders)
    return list(map(_circle, layout.centres, layout.radii))


def _primitives(store: Store, names: Sequence[str], limit: int, entities: int) -> list[Row]:
    rows = store.read("views/primitives", names=names, limit=limit)
    concepts = _concepts(store, sorted({name for row in rows for name in row["concepts"]}), entities)
    return [
        {field: row["primitive"][field] for field in ("name", "kind", "origin", "gloss")}
        | {
            "polarity": _rounded(row["primitive"]["polarity"]),
            "moods": row["primitive"]["moods"] or [],
            "why": [why_primitive(row["primitive"])],
            "members": row["members"],
            "concepts": [concepts[name][:4] for name in row["concepts"]],
        }
        for row in rows
    ]


def _concepts(store: Store, names: Sequence[str], entities: int) -> dict[str, list[Any]]:
    return {
        row["name"]: [
            row["name"],
            _rounded(row["polarity"]),
            row["count"],
            [[name, _rounded(polarity)] for name, polarity in row["entities"]],
            row["primitives"],
        ]
        for row in store.read("views/concepts", names=names, limit=entities)
    }


def _links(store: Store, names: Sequence[str]) -> list[list[Any]]:
    rows = store.read("views/links", names=names)
    return [[row["start"], row["type"], row["end"], _rounded(row["strength"])] for row in rows]


def _centres(concepts: Sequence[list[Any]]) -> list[str]:
    return list(dict.fromkeys(primitive for *_, primitives in concepts for primitive in primitives))[:3]


def _add_entity(concepts: Sequence[list[Any]], entity: list[Any]) -> None:
    """The entity that was asked for shows under each of its concepts, however many outweigh it."""
    for _, _, _, entities, _ in concepts:
        if entity[0] not in dict(entities):
            entities.insert(0, entity)


def _trim_entities(concepts: Sequence[list[Any]]) -> None:
    room = _MAP_ENTITIES
    for concept in concepts:
        concept[3] = concept[3][:room]
        room -= len(concept[3])


def _circle(centre: Sequence[float], radius: float) -> Row:
    x, y = centre
    return {"x": round(float(x), 1), "y": round(float(y), 1), "radius": round(float(radius), 1)}


def _rounded(value: float | None) -> float:
    return round(value or 0.0, 2)
