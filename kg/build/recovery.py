"""What a build reads from the graph: users' corrections, and sources whose files are not supplied this time."""

from dataclasses import dataclass

import pandas as pd

from kg.build.stage import LINK_KEY, Source, Tables, in_order
from kg.graph.schema import knowledge_types
from kg.graph.statements import statement
from kg.graph.store import Row, Store


@dataclass(frozen=True)
class Corrections:
    concepts: dict[tuple[str, str | None], float]  # by name and part of speech; None stands for every part
    primitives: list[Row]  # all properties of each corrected primitive
    links: pd.DataFrame  # those primitives' links: their members, and their neighbours among the primitives


def read_corrections(store: Store) -> Corrections:
    concepts = {(row["name"], row["pos"]): row["value"] for row in store.read("build/corrected_concepts")}
    primitives = [row["primitive"] for row in store.read("build/corrected_primitives")]
    return Corrections(concepts, primitives, _links(store.read("build/corrected_links")))


def read_source(store: Store, source: Source) -> Tables:
    """The tables that the source's loader once gave."""
    tables = {}
    for label, properties in source.properties.items():
        rows = store.rows(statement("build/source_nodes", label=label), {"source": source.name, "keys": properties})
        tables[label] = pd.DataFrame([[row["name"], *row["values"]] for row in rows], columns=["name", *properties])
    statements = (statement("build/source_links", link_type=kind) for kind in sorted(knowledge_types()))
    found = [_links(list(store.rows(cypher, {"source": source.name}))) for cypher in statements]
    tables["links"] = pd.concat([frame for frame in found if len(frame)] or found[:1]).drop(columns="source")
    return in_order(tables)


def _links(rows: list[Row]) -> pd.DataFrame:
    keys = pd.DataFrame(rows, columns=LINK_KEY, dtype="str")
    properties = pd.DataFrame([row["properties"] for row in rows] or {"kg_source": [], "kg_hash": []})
    return keys.join(properties.drop(columns="kg_hash").rename(columns={"kg_source": "source"}))
