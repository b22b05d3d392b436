"""A collection in memory: a row for each document, and arrays of all that their digests mention."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kg.reports.digest import Kind

Mask = NDArray[np.bool_]  # one item a document
Numbers = NDArray[np.integer[Any]]
DATED = ("date", "datetime")
NUMERIC = ("integer", "number")
LABELS = ("negative", "mixed", "neutral", "positive", "unscored")
TOPICS = ("complaint", "praise", "denial", "mood", "primitive", "unknown", "label")


@dataclass(frozen=True)
class Mentions:
    """Parallel arrays with one item a mention: its number in `names`, its document, and its line of the digest."""

    names: list[str]
    name: Numbers
    document: Numbers
    line: Numbers

    def where(self, kept: NDArray[np.bool_]) -> "Mentions":
        rows = np.flatnonzero(kept)
        return Mentions(self.names, self.name[rows], self.document[rows], self.line[rows])

    def within(self, documents: Mask) -> "Mentions":
        return self.where(documents[self.document])

    def named(self, name: str) -> "Mentions":
        return self.where(self.name == (self.names.index(name) if name in self.names else -1))

    def renamed(self, rename: Callable[[str], str | None]) -> "Mentions":
        """Merge the names that `rename` maps together, and drop those that it maps to None."""
        codes, names = pd.factorize(pd.Series([rename(name) for name in self.names], dtype=object))
        merged = Mentions(names.tolist(), codes[self.name], self.document, self.line)
        return merged.where(merged.name >= 0)

    def counts(self) -> Numbers:
        return np.bincount(self.name, minlength=len(self.names))

    def document_counts(self) -> Numbers:
        """For each name, how many documents mention it."""
        pairs = np.sort(self.name.astype(np.int64) << 32 | self.document)
        return np.bincount(pairs[np.diff(pairs, prepend=-1) != 0] >> 32, minlength=len(self.names))


@dataclass(frozen=True)
class Corpus:
    name: str
    keys: list[str]  # each document's kg_id
    polarity: NDArray[np.float64]
    scored: Mask
    kinds: Mapping[str, str]  # of the user's columns
    columns: Mapping[str, pd.Series]  # those that were asked for; dates as whole days
    topics: Mapping[str, Mentions]
    denied: Mentions  # the denials, named by focus, a tab and predicate

    @classmethod
    def from_rows(
        cls, name: str, rows: Sequence[Mapping[str, Any]], kinds: Mapping[str, str], moods: Mapping[str, str | None]
    ) -> "Corpus":
        """From rows of reports/documents.cypher, whose cells stand in the order of `kinds`."""
        order = np.argsort([position for row in rows for position in row["position"]], kind="stable").tolist()

        def joined(batches: Iterable[list[Any]]) -> list[Any]:
            values = list(chain.from_iterable(batches))
            return [values[place] for place in order]

        keys, labels, polarities, digests = (
            joined(row[field] for row in rows) for field in ("key", "label", "polarity", "digest")
        )
        label = np.array([LABELS.index(label) for label in labels], np.int32)
        found = _mentions(digests)
        topics = {
            "complaint": found[Kind.COMPLAINT],
            "praise": found[Kind.PRAISE],
            "denial": found[Kind.DENIAL].renamed(lambda name: name.partition("\t")[0]),
            "mood": found[Kind.PRIMITIVE].renamed(moods.get),
            "primitive": found[Kind.PRIMITIVE],
            "unknown": found[Kind.UNKNOWN],
            "label": Mentions(list(LABELS), label, np.arange(len(keys)), np.zeros_like(label)),  # line 0 is the verdict
        }
        columns = {
            column: _typed(joined(row["cells"][place] for row in rows), kind)
            for place, (column, kind) in enumerate(kinds.items())
        }
        scored = label != LABELS.index("unscored")
        return cls(name, keys, np.array(polarities, float), scored, kinds, columns, topics, found[Kind.DENIAL])


def _mentions(digests: list[str]) -> dict[Kind, Mentions]:
    lines = pc.split_pattern(pa.array(digests, pa.large_string()), "\n")
    coded = lines.flatten().dictionary_encode()
    document = pc.list_parent_indices(lines).to_numpy().astype(np.int32)
    line = np.arange(len(document), dtype=np.int32) - lines.offsets.to_numpy()[document]
    every = Mentions(coded.dictionary.to_pylist(), coded.indices.to_numpy(), document, line)

    def of_kind(kind: Kind) -> Mentions:
        return every.renamed(lambda text: text[1:] if text.startswith(kind) else None)

    return {kind: of_kind(kind) for kind in Kind if kind is not Kind.VERDICT}


def _typed(cells: list[Any], kind: str) -> pd.Series:
    series = pd.Series(cells, dtype=object)
    if kind in DATED:
        return pd.to_datetime(series, format="%Y-%m-%d", errors="coerce")
    if kind in NUMERIC:
        return pd.to_numeric(series, errors="coerce", dtype_backend="numpy_nullable")  # long integers stay exact
    # A list's items each get a row, under their document's number.
    texts = series.explode().map(lambda cell: str(cell).lower() if isinstance(cell, bool) else cell)
    return texts.astype("str")
