"""The graph, or a part of it, as GraphML. It is written as a stream, which NetworkX's writers cannot do."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from neo4j import graph

from kg.graph.statements import statement
from kg.graph.store import Store
from kg.graph.values import plain
from kg.texts.collection import Collection, document_keys
from kg.texts.export import drafted

Element = graph.Node | graph.Relationship
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TYPES = {bool: "boolean", int: "long", float: "double"}
_INTERNAL = frozenset({"embedding", "kg_hash", "digest", "digest_spans", "words", "content"})
_DOCUMENTS = 20  # at a time; the driver keeps every node of a result until the result ends


def labelled_elements(store: Store, labels: Iterable[str]) -> Iterator[Element]:
    """Our nodes with those labels, and our links among them."""
    names = sorted(labels)
    for query in ("texts/export_nodes", "texts/export_links"):
        for label in names:
            for row in store.rows(statement(query, label), {"labels": names}):
                yield from row.values()


def collection_elements(store: Store, collection: Collection, document: str | None) -> Iterator[Element]:
    """Its documents with their parts, and the concepts, aspects and topics that those link to."""
    keys = document_keys(store, collection, document)
    for start in range(0, len(keys), _DOCUMENTS):
        yield from _within(store.stream("texts/export_documents", keys=keys[start : start + _DOCUMENTS]))


def query_elements(store: Store, cypher: str) -> Iterator[Element]:
    """The nodes, links and paths that a read-only query returns."""
    links: dict[str, graph.Relationship] = {}
    for element in _within(store.rows(cypher)):
        if isinstance(element, graph.Node):
            yield element
        else:
            links[element.element_id] = element
    for link in links.values():  # An end that the query did not return comes without its properties.
        yield from (node for node in link.nodes if node is not None)
        yield link


def write_graphml(elements: Iterable[Element], out: Path) -> tuple[int, int]:
    """Gives the numbers of nodes and links. Lists are written as JSON, and dates in ISO form."""
    keys: dict[tuple[str, str, str], str] = {}
    nodes: set[str] = set()
    links = 0
    # The keys must stand before the graph and are known only after it.
    with drafted(out) as draft, tempfile.TemporaryFile("w+", encoding="utf-8", newline="", dir=out.parent) as body:
        for element in elements:
            if isinstance(element, graph.Relationship):
                links += 1
                source, target = (quoteattr(node.element_id) for node in element.nodes if node is not None)
                data = _data("edge", {**element, "type": element.type}, keys)
                body.write(f"<edge source={source} target={target}>{data}</edge>\n")
            elif element.element_id not in nodes:
                nodes.add(element.element_id)
                data = _data("node", {**element, "labels": ":".join(sorted(element.labels))}, keys)
                body.write(f"<node id={quoteattr(element.element_id)}>{data}</node>\n")
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.write(
                '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
            )
            for (domain, name, kind), key in keys.items():
                file.write(f'<key id="{key}" for="{domain}" attr.name={quoteattr(_xml(name))} attr.type="{kind}"/>\n')
            file.write('<graph edgedefault="directed">\n')
            body.seek(0)
            shutil.copyfileobj(body, file)
            file.write("</graph>\n</graphml>\n")
    return len(nodes), links


def _within(values: Iterable[Any]) -> Iterator[Element]:
    for value in values:
        if isinstance(value, graph.Node | graph.Relationship):
            yield value
        elif isinstance(value, graph.Path):
            yield from value.nodes
            yield from value.relationships
        elif isinstance(value, list | dict):
            yield from _within(value.values() if isinstance(value, dict) else value)


def _data(domain: str, properties: dict[str, Any], keys: dict[tuple[str, str, str], str]) -> str:
    internal = _INTERNAL if "kg_id" in properties or "kg_source" in properties else ()
    items = []
    for name, value in properties.items():
        if name not in internal:
            key = keys.setdefault((domain, name, _TYPES.get(type(value), "string")), f"k{len(keys)}")
            cell = plain(value)
            text = json.dumps(cell, ensure_ascii=False, default=str) if isinstance(cell, list | bool) else str(cell)
            items.append(f'<data key="{key}">{escape(_xml(text), {chr(13): "&#13;"})}</data>')
    return "".join(items)


def _xml(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)
