"""Deleting a document, a collection or all that kg made. No transaction deletes much more than `BATCH_LINKS` links."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from kg.errors import KgError
from kg.graph.procedures import can_install
from kg.graph.schema import CYPHER, labels
from kg.graph.statements import statement
from kg.graph.store import Row, Store, Transaction
from kg.progress import progress
from kg.texts.collection import Collection, document_keys
from kg.texts.identity import aspect_key
from kg.texts.storage import lock_collection

BATCH_LINKS = 20_000
_INSPECTED = 2000  # nodes at a time
_STATE = "KgState"
_CREATED = re.compile(r"(CONSTRAINT|INDEX) (kg_\w+) IF NOT EXISTS")


@dataclass(frozen=True)
class Removed:
    documents: int
    users_links: int  # links without our mark that were cut, as one of their ends is gone


Approval = Callable[[Removed], None]
"""Hears what would go, and raises to stop it."""


def remove_texts(store: Store, collection: Collection, document: str | None, approve: Approval) -> Removed:
    """One document, or else the whole collection."""
    keys = document_keys(store, collection, document)
    cut = _users_links(store, "texts/users_links", keys)
    if document is None:
        cut |= _users_links(store, "texts/users_links_on", [row["key"] for row in _frame(store, collection)])
    removed = Removed(len(keys), len(cut))
    approve(removed)
    with progress("Removing", len(keys)) as advance:
        while keys:
            _delete_documents(store, collection.name, keys, advance)
            keys = document_keys(store, collection) if document is None else []  # an ingest may still be running
        if document is None:
            _delete_nodes(store, _frame(store, collection))
    store.write("focus/remove_unused_topics")
    return removed


def remove_everything(store: Store, approve: Approval) -> Removed:
    """Every node and link with our mark, and our indexes and procedures."""
    # The state goes first, so that a build after an interrupted removal takes nothing to be in place.
    order = sorted(labels(), key=lambda label: (label != _STATE, label))
    cut, counts = set[str](), {}
    for label in order:
        keys = [row["key"] for row in _our_nodes(store, label)]
        counts[label] = len(keys)
        cut |= _users_links(store, "texts/users_links_on", keys)
    removed = Removed(counts["Document"], len(cut))
    approve(removed)
    with progress("Removing", len(order)) as advance:
        for label in order:
            _delete_nodes(store, _our_nodes(store, label))
            advance(1)
    _drop_schema(store)
    return removed


def bounded(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Batches with at most `BATCH_LINKS` nodes and links. A node with more makes a batch of its own."""
    batch: list[Row] = []
    weight = 0
    for row in rows:
        if batch and weight + row["links"] + 1 > BATCH_LINKS:
            yield batch
            batch, weight = [], 0
        batch.append(row)
        weight += row["links"] + 1
    if batch:
        yield batch


def _slices(keys: Sequence[str]) -> Iterator[Sequence[str]]:
    return (keys[start : start + _INSPECTED] for start in range(0, len(keys), _INSPECTED))


def _users_links(store: Store, query: str, keys: Sequence[str]) -> set[str]:
    return {row["link"] for some in _slices(keys) for row in store.read(query, keys=some)}


def _our_nodes(store: Store, label: str, prefix: str = "", exact: bool = False) -> list[Row]:
    return store.run(statement("texts/our_nodes", label), {"prefix": prefix, "exact": exact})


def _frame(store: Store, collection: Collection) -> list[Row]:
    """What a collection has besides documents: its aspects, and its own node."""
    aspects = _our_nodes(store, "Aspect", aspect_key(collection.name, ""))
    return aspects + _our_nodes(store, "Collection", collection.key, exact=True)


def _thin(store: Store, query: str, batch: list[Row]) -> None:
    """Delete a hub's links a part at a time."""
    while batch[0]["links"] > BATCH_LINKS and store.write(query, key=batch[0]["key"], limit=BATCH_LINKS)[0]["deleted"]:
        pass


def _delete_documents(store: Store, collection: str, keys: Sequence[str], advance: Callable[[int], None]) -> None:
    def delete(some: list[str], tx: Transaction) -> None:
        lock_collection(tx, collection)
        tx.run("texts/uncount_aspects", keys=some)
        tx.run("texts/delete_documents", keys=some)

    for batch in bounded(row for some in _slices(keys) for row in store.read("texts/weigh_documents", keys=some)):
        _thin(store, "texts/thin_document", batch)
        store.transact(partial(delete, [row["key"] for row in batch]))
        advance(len(batch))


def _delete_nodes(store: Store, nodes: list[Row]) -> None:
    for batch in bounded(nodes):
        _thin(store, "texts/thin_node", batch)
        store.write("texts/delete_nodes", keys=[row["key"] for row in batch])


def _drop_schema(store: Store) -> None:
    """Only the constraints and indexes that our own files name."""
    for file in sorted(CYPHER.rglob("*.cypher")):
        for kind, name in _CREATED.findall(file.read_text(encoding="utf-8")):
            store.run(f"DROP {kind} {name} IF EXISTS", {}, write=True)
    if can_install(store):
        database = store.read("graph/database")[0]["name"]
        names = [row["name"] for row in store.read("graph/custom_procedures") if row["name"].startswith("kg.")]
        with suppress(KgError):  # a user with no rights on `system` cannot have installed any
            for name in names:
                list(
                    store.rows(statement("texts/drop_procedure"), {"name": name, "database": database}, True, "system")
                )
