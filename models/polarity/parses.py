"""Parses of the training text, kept on disk: training reads them several times, and they would not fit in memory."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from kg import weights
from kg.home import Home
from kg.text.parse import Parse
from kg.text.parser import parse

_SHARD = 3000  # texts
_COLUMNS = ("start", "end", "word", "lemma", "pos", "tag", "dep", "head")


class Parses:
    """The parses of tables of lessons, in order, as often as they are asked for."""

    def __init__(self, tables: Iterable[pd.DataFrame], home: Home, folder: Path) -> None:
        texts = [table["text"].tolist() for table in tables]
        self._shards = [rows[first : first + _SHARD] for rows in texts for first in range(0, len(rows), _SHARD)]
        self._home, self._folder, self._parser = home, folder, weights.fingerprint("parser", home)

    def __iter__(self) -> Iterator[Parse]:
        for texts in self._shards:
            file = self._folder / f"{hashlib.sha256(repr((self._parser, texts)).encode()).hexdigest()[:24]}.npz"
            if file.exists():
                yield from _load(file, texts)
            else:
                parses = parse(texts, self._home)
                _save(file, parses)
                yield from parses


def _save(file: Path, parses: list[Parse]) -> None:
    arrays = {
        "tokens": np.cumsum([0, *(len(one.word) for one in parses)]),
        "sentences": np.cumsum([0, *(len(one.sentences) for one in parses)]),
        "bounds": np.array([(part.start, part.stop) for one in parses for part in one.sentences], np.int32),
    }
    for name in _COLUMNS:
        codes, values = pd.factorize(np.array(list(chain.from_iterable(getattr(one, name) for one in parses)), object))
        arrays |= {name: codes.astype(np.int32), f"{name} values": np.array(values.tolist())}
    file.parent.mkdir(parents=True, exist_ok=True)
    with (draft := file.with_suffix(".draft")).open("wb") as out:
        np.savez(out, allow_pickle=False, **arrays)
    draft.replace(file)


def _load(file: Path, texts: list[str]) -> Iterator[Parse]:
    with np.load(file) as arrays:
        columns = [arrays[f"{name} values"].astype(object)[arrays[name]].tolist() for name in _COLUMNS]
        sentences = [range(*bounds) for bounds in arrays["bounds"].tolist()]
        cuts = zip(texts, pairwise(arrays["tokens"].tolist()), pairwise(arrays["sentences"].tolist()), strict=True)
    for text, tokens, parts in cuts:
        fields = {name: column[slice(*tokens)] for name, column in zip(_COLUMNS, columns, strict=True)}
        yield Parse(text, sentences=sentences[slice(*parts)], **fields)
