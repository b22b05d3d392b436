"""A collection, and the columns that its documents have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kg.errors import NotFoundError, UsageError
from kg.graph.store import Store, Transaction
from kg.texts.identity import LONGEST_NAME, collection_key, document_key
from kg.texts.table import fold

PREFIX = "col_"  # of the property that holds a user's column
_WIDER = {frozenset({"integer", "number"}): "number", frozenset({"date", "datetime"}): "datetime"}


@dataclass(frozen=True)
class Collection:
    name: str
    columns: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    text_columns: list[str] = field(default_factory=list)
    id_column: str | None = None

    @property
    def key(self) -> str:
        return collection_key(self.name)

    def spelling(self, column: str) -> str:
        """The collection's own name for a column that a later file spells in another letter case."""
        return column if column in self.columns else next((c for c in self.columns if fold(c) == fold(column)), column)

    def joined(self, kinds: Mapping[str, str], texts: Sequence[str], id_column: str | None) -> "Collection":
        """With the columns of one more table. Where two tables disagree, text gives way to a type."""
        merged = dict(zip(self.columns, self.kinds, strict=True))
        for column, kind in kinds.items():
            known = merged.setdefault(self.spelling(column), kind)
            merged[self.spelling(column)] = kind if known == "text" else _WIDER.get(frozenset({known, kind}), known)
        analysed = list(dict.fromkeys([*self.text_columns, *map(self.spelling, texts)]))
        return Collection(self.name, list(merged), list(merged.values()), analysed, self.id_column or id_column)


def check_name(name: str) -> None:
    if not name.strip() or len(name) > LONGEST_NAME or not name.replace("\u00a0", " ").isprintable():
        raise UsageError(f"A collection's name takes 1 to {LONGEST_NAME} printable characters. Pass --collection NAME.")
    if name in ("lexicon", "graph"):
        raise UsageError(f'"{name}" has a meaning of its own to `kg export`. Pass another name to --collection.')


def all_collections(store: Store) -> list[Collection]:
    return [Collection(**row) for row in store.read("texts/collections")]


def find_collection(store: Store, name: str | None) -> Collection:
    """The collection of that name or, with no name, the only one."""
    found = {collection.name: collection for collection in all_collections(store)}
    if name in found or (name is None and len(found) == 1):
        return found[name or next(iter(found))]
    listed = f"The collections are {', '.join(found)}." if found else "Store some texts with `kg ingest FILE`."
    if name is None and found:
        raise UsageError(f"Name a collection. {listed}")
    raise NotFoundError(f'There is no collection "{name}". {listed}' if name else f"There is no collection. {listed}")


def open_collection(
    store: Store, name: str, kinds: Mapping[str, str], texts: Sequence[str], id_column: str | None
) -> tuple[Collection | None, Collection]:
    """Make the collection or add columns to it. Gives it as it was, if it was, and as it is now."""

    def work(tx: Transaction) -> tuple[Collection | None, Collection]:
        tx.run("texts/claim_collection", key=collection_key(name), name=name)
        before = next(Collection(**row) for row in tx.run("texts/collections") if row["name"] == name)
        after = before.joined(kinds, texts, id_column)
        tx.run("texts/describe_collection", key=after.key, properties=vars(after))
        return before if before.columns else None, after

    return store.transact(work)


def find_document(store: Store, collection: Collection, document: str) -> str:
    """The `kg_id` of the collection's document with that id."""
    key = document_key(collection.name, document)
    if not store.read("texts/stored", keys=[key]):
        raise NotFoundError(f'"{collection.name}" has no document "{document}". `kg export` lists the ids as kg_id.')
    return key


def document_keys(store: Store, collection: Collection, document: str | None = None) -> list[str]:
    """The `kg_id`s of all its documents, in order, or of the one with that id."""
    if document is not None:
        return [find_document(store, collection, document)]
    return [row["key"] for row in store.stream("texts/members", key=collection.key)]
