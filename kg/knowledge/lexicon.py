"""The lexicon: a read-only, memory-mapped copy of what analysis needs from the graph.

It is one Arrow file with a row for each concept and part of speech. Rows are sorted by the CRC-32 of the name,
so a look-up touches a few pages and opening costs nothing.
"""

import json
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa

from kg.errors import KgError
from kg.home import DATA, Home

if TYPE_CHECKING:
    import pandas as pd

SHIPPED = DATA / "lexicon"
_WORD = pa.dictionary(pa.int16(), pa.string())


class Entry(NamedTuple):
    concept: str
    pos: str  # noun, verb, adj, adv or other
    polarity: float = 0.0
    primitive: str | None = None
    origin: str = "none"  # what gave the base polarity: defined, seed, diffusion, vote, phrase or none
    corrected: bool = False  # a user's correction decides the polarity, its own or its primitive's
    effect: int = 0  # of its primitive: 1 passes the object's polarity on (INCREASE), -1 reverses it (DECREASE)
    shift: float = 1.0  # the learned factor that it applies to what it governs
    canonical: str | None = None  # of a noun: the name that its synonyms merge under
    roles: str | None = None  # of a verb: the numbered roles of its rolesets, such as "0 1 2"


_COLUMNS = pa.schema(
    zip(
        Entry._fields,
        (pa.string(), _WORD, pa.float32(), _WORD, _WORD, pa.bool_(), pa.int8(), pa.float32(), pa.string(), _WORD),
        strict=True,
    )
)


@dataclass(frozen=True)
class Version:
    """Which knowledge a lexicon holds."""

    build: str = ""  # hash of the build's stages
    revision: int = 0  # raised by every change of knowledge
    stamp: str = ""  # drawn anew with every revision, so that equal numbers from two graphs differ


class Lexicon:
    def __init__(self, table: pa.Table) -> None:
        self.table = table
        about = json.loads(table.schema.metadata[b"kg"])
        self.version = Version(**about["version"])
        self.rules: dict[str, float] = about["rules"]  # each rule's learned factor
        self._columns = [table[name].chunk(0) for name in Entry._fields] if len(table) else []
        self._keys = np.frombuffer(table["key"].chunk(0).buffers()[1] if len(table) else b"", np.uint32, len(table))
        self.entries = lru_cache(maxsize=200_000)(self._entries)

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self.table,)

    @classmethod
    def from_frame(
        cls, entries: "pd.DataFrame", rules: Mapping[str, float] | None = None, version: Version | None = None
    ) -> "Lexicon":
        """From rows with `Entry`'s fields, each concept's commonest part of speech first. Defaults fill the gaps."""
        entries = entries.assign(key=np.array([_key(name) for name in entries["concept"]], np.uint32))
        entries = entries.sort_values("key", kind="stable")
        columns = {"key": pa.array(entries["key"], pa.uint32())}
        for field in _COLUMNS:
            default = Entry._field_defaults.get(field.name)
            values = entries[field.name].tolist() if field.name in entries else [default] * len(entries)
            column = pa.array(values, getattr(field.type, "value_type", field.type), from_pandas=True)
            columns[field.name] = (column if default is None else column.fill_null(default)).cast(field.type)
        about = {"version": asdict(version or Version()), "rules": dict(rules or {})}
        return cls(pa.table(columns, metadata={"kg": json.dumps(about, sort_keys=True)}).combine_chunks())

    @classmethod
    def open(cls, home: Home) -> "Lexicon":
        """The home's lexicon, else the one that ships."""
        file = newest(home.lexicon) or newest(SHIPPED)
        if file is None:
            raise KgError(f"There is no lexicon in {home.lexicon}. Run `kg build`.")
        try:
            return cls(pa.ipc.open_file(pa.memory_map(str(file))).read_all())
        except pa.ArrowInvalid as error:
            raise KgError(f"{file} is damaged. Run `kg lexicon` to compile it again from the graph.") from error

    def save(self, folder: Path) -> None:
        """Write under a new name, as a file that another process has mapped cannot be replaced on every system."""
        folder.mkdir(parents=True, exist_ok=True)
        older = list(folder.glob("*.arrow"))
        draft = folder / f"{time.time_ns()}.draft"
        with pa.ipc.new_file(str(draft), self.table.schema) as writer:
            writer.write_table(self.table)
        draft.rename(draft.with_suffix(".arrow"))
        for file in older:
            with suppress(OSError):
                file.unlink()

    def to_frame(self) -> "pd.DataFrame":
        frame = self.table.select(list(Entry._fields)).to_pandas()
        return frame.astype(dict.fromkeys(("pos", "primitive", "origin", "roles"), "str"))

    def entry(self, concept: str, pos: str | None = None) -> Entry | None:
        """The entry for that part of speech, or for the commonest one if `pos` is None."""
        return next((entry for entry in self.entries(concept) if pos in (None, entry.pos)), None)

    @cached_property
    def phrases(self) -> list[str]:
        """The multiword concepts."""
        import pyarrow.compute as pc

        names = self.table["concept"]
        return pc.unique(names.filter(pc.match_substring(names, " "))).to_pylist()

    def _entries(self, concept: str) -> tuple[Entry, ...]:
        """A concept's entries, the commonest part of speech first."""
        key = np.uint32(_key(concept))
        row, found = int(self._keys.searchsorted(key)), []
        while row < len(self._keys) and self._keys[row] == key:
            entry = Entry(*(column[row].as_py() for column in self._columns))
            if entry.concept == concept:
                found.append(entry._replace(polarity=round(entry.polarity, 6), shift=round(entry.shift, 6)))
            row += 1
        return tuple(found)


def newest(folder: Path) -> Path | None:
    return max(folder.glob("*.arrow"), default=None)


def _key(concept: str) -> int:
    return zlib.crc32(concept.encode("utf-8", "surrogatepass"))
