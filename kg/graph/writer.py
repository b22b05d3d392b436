"""The build's one write path: compare the tables with the graph, and write only what differs.

Every node and link that a build writes carries `kg_hash`, a hash of its content. What to write is decided by reading
those back, so a build that was stopped anywhere is finished by the same steps.
"""

import hashlib
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np
import orjson
import pandas as pd
import pyarrow as pa

from kg.build.stage import LINK_KEY, Tables
from kg.graph.schema import KNOWLEDGE_LABELS, built_properties, knowledge_types
from kg.graph.statements import statement
from kg.graph.store import Row, Store
from kg.progress import progress

BATCH = 10_000  # rows in a transaction, small enough for a heap of 512 MB
Job = tuple[str, Mapping[str, Any]]
Advance = Callable[[int], None]


def synchronise(store: Store, graph: Tables) -> dict[str, int]:
    """Make our part of the graph equal to the tables, and count what that took."""
    tally: Counter[str] = Counter()
    identities, leaving = {}, {}
    with progress("Writing nodes", sum(len(graph[label]) for label in KNOWLEDGE_LABELS)) as advance:
        for label in KNOWLEDGE_LABELS:
            identities[label], leaving[label] = _write_nodes(store, label, graph[label], tally, advance)
    links = graph["links"]
    rows_by_type = links.groupby("type").indices
    with progress("Writing links", len(links)) as advance:
        for kind in sorted(knowledge_types() | rows_by_type.keys()):
            _write_links(store, kind, links.iloc[rows_by_type.get(kind, [])], identities, tally, advance)
    for label, nodes in leaving.items():
        for row in _execute(
            store, ((statement("build/remove_nodes", label=label), {"ids": ids}) for ids in _batches(nodes))
        ):
            tally.update(row)
    return dict(+tally)


def _write_nodes(
    store: Store, label: str, nodes: pd.DataFrame, tally: Counter[str], advance: Advance
) -> tuple[pd.Series, list[str]]:
    """Returns each name's element id, and the element ids of the nodes that have left the tables."""
    prefix = KNOWLEDGE_LABELS[label]
    stored = {
        key: (digest, element)
        for row in store.rows(statement("build/node_hashes", label=label))
        for key, digest, element in row["nodes"]
    }
    blank = dict.fromkeys([*built_properties(label), *nodes.columns])
    elements: dict[str, str] = {}

    def jobs() -> Iterator[Job]:
        for start in range(0, len(nodes), BATCH):
            new, changed = [], []
            for row in _records(nodes.iloc[start : start + BATCH]):
                row["kg_id"], row["kg_hash"] = prefix + row["name"], _node_hash(row)
                digest, element = stored.pop(row["kg_id"], (None, None))
                if element is None:
                    new.append(row)
                    continue
                elements[row["name"]] = element
                if digest != row["kg_hash"]:
                    changed.append(blank | row)
            tally.update(nodes_created=len(new), nodes_updated=len(changed))
            yield from (
                (statement(f"build/{name}_nodes", label=label), {"rows": rows})
                for name, rows in (("create", new), ("update", changed))
                if rows
            )
            advance(min(BATCH, len(nodes) - start))

    for row in _execute(store, jobs()):
        elements.update(zip(row["names"], row["elements"], strict=True))
    return pd.Series(elements, dtype="str"), [element for digest, element in stored.values() if digest is not None]


def _write_links(
    store: Store,
    kind: str,
    links: pd.DataFrame,
    identities: Mapping[str, pd.Series],
    tally: Counter[str],
    advance: Advance,
) -> None:
    total = len(links)
    links = links.dropna(axis="columns", how="all") if total else links
    links = links.assign(kg_hash=_link_hashes(links)).drop_duplicates("kg_hash").rename(columns={"source": "kg_source"})
    stored = np.array(
        [digest for row in store.rows(statement("build/link_hashes", link_type=kind)) for digest in row["hashes"]],
        np.int64,
    )
    distinct, copies = np.unique(stored, return_counts=True)
    # A batch that was retried after its commit stands twice; both copies go, and one is written again.
    sound = distinct[(copies == 1) & np.isin(distinct, links["kg_hash"])]
    stale = np.setdiff1d(distinct, sound).tolist()
    for hashes in _batches(stale, 50 * BATCH):
        found = [row["id"] for row in store.run(statement("build/find_links", link_type=kind), {"hashes": hashes})]
        _execute(store, ((statement("build/delete_links"), {"ids": ids}) for ids in _batches(found)))
        tally["links_deleted"] += len(found)
    new = links[~links["kg_hash"].isin(sound)].sort_values("start", kind="stable")
    tally["links_created"] += len(new)
    ends = {end: _elements(new, end, identities) for end in ("start", "end")}
    properties, cypher = new.drop(columns=LINK_KEY), statement("build/create_links", link_type=kind)

    def jobs() -> Iterator[Job]:
        for start in range(0, len(new), BATCH):
            rows = slice(start, start + BATCH)
            yield (
                cypher,
                {
                    "starts": ends["start"][rows].tolist(),
                    "ends": ends["end"][rows].tolist(),
                    "properties": _records(properties.iloc[rows]),
                },
            )
            advance(len(ends["start"][rows]))

    _execute(store, jobs())
    advance(total - len(new))


def _execute(store: Store, jobs: Iterable[Job]) -> list[Row]:
    """One transaction a job, in order. The next job is made ready while the server works on this one."""
    rows: list[Row] = []
    waiting: deque[Future[list[Row]]] = deque()
    with ThreadPoolExecutor(1) as thread:
        for cypher, parameters in jobs:
            waiting.append(thread.submit(store.run, cypher, parameters, True))
            if len(waiting) > 1:
                rows += waiting.popleft().result()
    return rows + [row for job in waiting for row in job.result()]


def _batches(items: list[Any], size: int = BATCH) -> Iterator[list[Any]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _records(frame: pd.DataFrame) -> list[Row]:
    """Rows of plain Python values, without the missing ones."""
    records: list[Row] = [{} for _ in range(len(frame))]
    for name, values in frame.items():
        present = np.flatnonzero(values.notna())
        for row, value in zip(present.tolist(), pa.array(values.iloc[present]).to_pylist(), strict=True):
            records[row][name] = value
    return records


def _elements(links: pd.DataFrame, end: str, identities: Mapping[str, pd.Series]) -> Any:
    found = pd.Series(index=links.index, dtype="str")
    for label, names in links.groupby(f"{end}_label")[end]:
        found[names.index] = names.map(identities[label])
    return found.array


def _node_hash(row: Row) -> int:
    return int.from_bytes(
        hashlib.blake2b(orjson.dumps(row, option=orjson.OPT_SORT_KEYS), digest_size=8).digest(), signed=True
    )


def _link_hashes(links: pd.DataFrame) -> np.ndarray:
    """A sum over the values that are there, so that a link's hash does not depend on other links' columns."""
    total = np.zeros(len(links), np.uint64)
    for name, values in links.items():
        salt = np.uint64(_node_hash({"column": name}) % 2**64)
        hashes = pd.util.hash_array(pd.util.hash_pandas_object(values, index=False).to_numpy() ^ salt)
        total += np.where(values.notna(), hashes, np.uint64(0))
    return total.view(np.int64)
