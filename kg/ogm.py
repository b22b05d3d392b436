"""py2neo models of the three levels and of documents, for browsing by object.

>>> graph = Objects()
>>> [primitive.name for primitive in graph.get(Concept, "shattered").primitives]
['DAMAGED']

py2neo is no longer maintained, so nothing else in kg depends on it. Correct with `kg set`, not by saving objects.
"""

from pathlib import Path
from typing import Any, TypeVar

from py2neo import Graph, IsNotNull
from py2neo.ogm import Model, Property, Related, RelatedFrom, RelatedTo

from kg.graph.connection import connect
from kg.home import Home

M = TypeVar("M", bound=Model)


class _Named(Model):
    __primarykey__ = "kg_id"

    kg_id = Property()
    name = Property()
    polarity = Property()


class Primitive(_Named):
    kind = Property()
    moods = Property()
    opposites = Related("Primitive", "OPPOSITE_OF")
    broader = RelatedTo("Primitive", "IS_A")
    brings_about = RelatedTo("Primitive", "BRINGS_ABOUT")
    undoes = RelatedTo("Primitive", "UNDOES")
    concepts = RelatedFrom("Concept", "EXPRESSES")


class Concept(_Named):
    gloss = Property()
    parts = Property()
    polarities = Property()
    primitives = RelatedTo("Primitive", "EXPRESSES")
    substitutes = RelatedTo("Concept", "SUBSTITUTES")
    words = RelatedTo("Concept", "COMPOSED_OF")

    @property
    def entities(self) -> list["Entity"]:
        """IS_A also comes from narrower concepts, which py2neo would not tell apart."""
        links = self.__node__.graph.match((None, self.__node__), "IS_A")
        return [Entity.wrap(link.start_node) for link in links if link.start_node.has_label("Entity")]


class Entity(_Named):
    concepts = RelatedTo("Concept", "IS_A")


class Collection(_Named):
    documents = RelatedFrom("Document", "IN_COLLECTION")


class Document(Model):
    __primarykey__ = "kg_id"

    kg_id = Property()
    id = Property()
    text = Property()
    polarity = Property()
    label = Property()
    collections = RelatedTo("Collection", "IN_COLLECTION")
    sentences = RelatedTo("Sentence", "HAS_SENTENCE")


class Sentence(Model):
    __primarykey__ = "kg_id"

    kg_id = Property()
    start = Property()
    end = Property()
    polarity = Property()
    concepts = RelatedTo("Concept", "MENTIONS")


class Objects:
    """kg's nodes on the server that commands use. Users' own nodes with the same labels are never matched."""

    def __init__(self, home: Home | str | Path | None = None) -> None:
        with connect(Home.find(home)) as store:
            address = store.address
        # py2neo's routing predates Neo4j 5, so it talks to the named server directly.
        uri = address.uri.replace("neo4j", "bolt", 1) if address.uri.startswith("neo4j") else address.uri
        self.graph = Graph(uri, name=address.database, auth=(address.username, address.password))

    def match(self, model: type[M], **properties: Any) -> Any:
        """A py2neo match, which has `all`, `first`, `where`, `order_by` and `limit`."""
        return model.match(self.graph).where(kg_id=IsNotNull(), **properties)

    def get(self, model: type[M], name: str) -> M | None:
        return self.match(model, name=name).first()
