"""The build from top to bottom: read the sources, run the stages, write what differs, compile the lexicon."""

import gc
import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module

import pyarrow as pa
from filelock import FileLock

from kg.build import cache
from kg.build.assembly import assemble
from kg.build.recovery import read_corrections, read_source
from kg.build.stage import Source, Stage, Tables, in_order, merge
from kg.downloads import checksum
from kg.errors import KgError
from kg.graph.admission import prepare
from kg.graph.statements import script, statement
from kg.graph.store import Store
from kg.graph.writer import synchronise
from kg.home import Home
from kg.knowledge.compiler import refresh_lexicon
from kg.progress import progress

_UNFINISHED = "unfinished"  # in place of a stage's hash while its write is under way
_TRIMMED = "-small"  # after the hash of a stage of which the graph holds only the best part


@dataclass
class Outcome:
    counts: dict[str, int]  # nodes by label, and `links`
    written: dict[str, int] = field(default_factory=dict)
    skipped: dict[str, int] = field(default_factory=dict)  # rows of each source that made no link


def recorded_stages(store: Store) -> dict[str, str]:
    return dict(json.loads(store.state().get("stages", "{}")))


@contextmanager
def under_way(home: Home, dry_run: bool = False) -> Iterator[None]:
    """One build at a time in a home. One that is killed leaves a mark that `kg db status` reports."""
    home.stages.mkdir(parents=True, exist_ok=True)
    with FileLock(home.stages / "lock"):
        if dry_run:
            yield
            return
        home.unfinished.touch()
        try:
            yield
        except KgError:
            home.unfinished.unlink()  # the graph itself records whether a write had begun
            raise
        home.unfinished.unlink()


def build(
    store: Store,
    home: Home,
    sources: Sequence[Source],
    stages: Sequence[Stage],
    drop: Collection[str] = (),
    small: bool = False,
    dry_run: bool = False,
) -> Outcome:
    """Nothing is written until every stage has run, so a damaged source leaves the graph as it was."""
    state, recorded = store.state(), recorded_stages(store)
    sources = [one for one in sources if one.name not in drop and (one.files or one.name in recorded)]
    keys = _keys(sources, stages, recorded)
    marks = {name: key.removesuffix(_TRIMMED) + _TRIMMED if small else key for name, key in keys.items()}
    recipe = cache.digest(marks, cache.code_version(__name__))
    if state.get("complete") and state.get("recipe") == recipe:
        if not dry_run:
            prepare(store)
        return Outcome(json.loads(state["counts"]))
    outputs = _run(store, home, sources, stages, keys)
    skipped = {
        source: int(tables["skipped"]["rows"].sum()) for source, tables in outputs.items() if "skipped" in tables
    }
    with progress("Applying corrections"):
        graph = merge(outputs)
        outputs.clear()
        graph = assemble(graph, read_corrections(store), small)
    _release_memory()
    counts = {table: len(rows) for table, rows in graph.items()}
    if dry_run:
        return Outcome(counts, skipped=skipped)
    prepare(store)
    settled = {stage: mark for stage, mark in marks.items() if recorded.get(stage) == mark}
    store.write("build/begin", stages=json.dumps(dict.fromkeys(marks | recorded, _UNFINISHED) | settled))
    written = synchronise(store, graph)
    graph.clear()
    _index(store)
    # Documents go stale with the knowledge, so a build that changed none must not say that it did.
    changed = any(written.values()) or not state.get("complete")
    store.write("build/finish", stages=json.dumps(marks), recipe=recipe, counts=json.dumps(counts), changed=changed)
    cache.remember(home, keys)
    refresh_lexicon(store, home)
    return Outcome(counts, written, skipped)


def latest_tables(home: Home) -> Tables:
    """The merged tables of the home's last build."""
    return merge(cache.latest(home))


def _keys(sources: Sequence[Source], stages: Sequence[Stage], recorded: dict[str, str]) -> dict[str, str]:
    keys = {}
    for source in sources:
        if source.files:
            keys[source.name] = cache.digest(
                [checksum(file) for file in source.files], cache.code_version(source.loader)
            )
        elif recorded[source.name] == _UNFINISHED:
            raise KgError(
                f"A build was stopped while it wrote {source.name}. "
                f"Run it again with that source, or pass --drop {source.name}."
            )
        else:
            keys[source.name] = recorded[source.name]
    for stage in stages:
        module = getattr(stage.run, "func", stage.run).__module__
        keys[stage.name] = cache.digest(keys, dict(stage.settings), cache.code_version(module))
    return keys


def _run(
    store: Store, home: Home, sources: Sequence[Source], stages: Sequence[Stage], keys: dict[str, str]
) -> dict[str, Tables]:
    outputs: dict[str, Tables] = {}
    for source in sources:
        with progress(f"Reading {source.name}"):
            make = partial(_load, source) if source.files else partial(read_source, store, source)
            outputs[source.name] = cache.cached(home, source.name, keys[source.name], make)
    for stage in stages:
        with progress(f"Stage {stage.name}"):
            outputs[stage.name] = cache.cached(home, stage.name, keys[stage.name], partial(_apply, stage, outputs))
        _release_memory()
    return outputs


def _load(source: Source) -> Tables:
    return in_order(import_module(source.loader).load(source.files))


def _apply(stage: Stage, outputs: dict[str, Tables]) -> Tables:
    tables = merge(outputs)
    _release_memory()
    return stage.run(tables)


def _release_memory() -> None:
    """Arrow keeps what it has freed, and the next step's NumPy arrays could not use it."""
    gc.collect()
    pa.default_memory_pool().release_unused()


def _index(store: Store) -> None:
    with progress("Indexing"):
        for cypher in script("build/indexes"):
            store.run(cypher, {}, write=True)
        for row in store.read("graph/indexes"):
            if row["name"].startswith("kg_"):
                store.query(statement("build/await_indexes"), row)
