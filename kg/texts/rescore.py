"""Analysing stored documents again: the stale ones, and those whose word graph the budget left out."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kg.graph.store import Store
from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.text.analyzer import Analyzer
from kg.texts.collection import Collection, find_document
from kg.texts.documents import Job
from kg.texts.pipeline import Pipeline, row_progress
from kg.texts.staleness import stale_documents

_FETCHED = 200  # texts at a time


@dataclass(frozen=True)
class Rescored:
    collection: str
    documents: int
    stale: int
    rescored: int
    word_graphs: int


def rescore(
    store: Store,
    home: Home,
    collection: Collection,
    document: str | None = None,
    *,
    word_graphs: bool = False,
    everything: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Rescored:
    """Each document keeps its engine and its focus method, and has a word graph afterwards if it had one before."""
    only = None if document is None else find_document(store, collection, document)
    stale = set(stale_documents(store, collection.name))
    due: dict[tuple[str, str, bool], list[str]] = defaultdict(list)
    documents = stale_count = 0
    for row in store.stream("texts/members", key=collection.key):
        if only in (None, row["key"]):
            documents += 1
            stale_count += row["key"] in stale
            if everything or row["key"] in stale or (word_graphs and not row["word_graph"] and not row["wordless"]):
                due[row["engine"], row["focus"], word_graphs or row["word_graph"]].append(row["key"])
    pipeline, lexicon = Pipeline(store, collection.name, 0, workers, scheduler, rescoring=True), Lexicon.open(home)
    with row_progress("Rescoring", sum(map(len, due.values())), quiet=not due) as advance:
        for (engine, focus, with_graphs), keys in due.items():
            pipeline.link_budget = sys.maxsize if with_graphs else 0
            pipeline.run(_jobs(store, keys), Analyzer(lexicon, home, engine, focus), advance)
    return Rescored(collection.name, documents, stale_count, pipeline.written, pipeline.word_graphs)


def _jobs(store: Store, keys: Sequence[str]) -> Iterator[Job]:
    for start in range(0, len(keys), _FETCHED):
        for row in store.read("texts/texts", keys=keys[start : start + _FETCHED]):
            yield Job(row["key"], row["text"], {"content": row["content"]})
