"""The lexical knowledge that ships with the ranker: words by part of speech, their links, and counts of word pairs."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.knowledge.terms import PARTS
from models.substitution.inflection import Irregular
from models.substitution.vectors import Floats, pack_words, unpack_words

THESAURUS = "thesaurus.npz"
RELATIONS = ("synonym", "broader", "similar", "sibling", "gloss", "translation", "moby", "antonym")
LEVELS = 7
"""A link's strength is kept as a whole number up to this, each step down halving it."""
Ids = NDArray[np.int64]


def pair_keys(first: Ids, second: Ids) -> Ids:
    return first.astype(np.int64) << 24 | second


@dataclass(frozen=True)
class Pairs:
    """A sparse table: sorted `pair_keys`, and a row of small numbers for each."""

    keys: Ids
    values: NDArray[np.uint8]

    def get(self, first: Ids, second: Ids) -> NDArray[np.uint8]:
        """Zeros for a pair that is absent. A negative number stands for an unknown word."""
        wanted = pair_keys(first, second)
        at = np.searchsorted(self.keys, wanted).clip(max=len(self.keys) - 1)
        return self.values[at] * (self.keys[at] == wanted)[:, None]

    def partners(self, first: int) -> tuple[Ids, NDArray[np.uint8]]:
        start, end = np.searchsorted(self.keys, [first << 24, (first + 1) << 24])
        return self.keys[start:end] & 0xFFFFFF, self.values[start:end]

    def packed(self, name: str) -> dict[str, NDArray[np.uint8]]:
        """Gaps between keys, byte by byte, and values by column: each then compresses well."""
        gaps = np.diff(self.keys, prepend=0).astype("<i8").view(np.uint8).reshape(-1, 8)
        return {f"{name}_gaps": gaps.T.copy(), f"{name}_values": self.values.T.copy()}

    @classmethod
    def unpack(cls, gaps: NDArray[np.uint8], values: NDArray[np.uint8]) -> "Pairs":
        return cls(np.cumsum(gaps.T.copy().view("<i8").ravel()), values.T.copy())


@dataclass(frozen=True)
class Thesaurus:
    """An entry is a lemma in one part of speech, numbered `lemma * len(PARTS) + part`."""

    words: list[str]  # lemmas, commonest first, then the other tokens that `bigrams` counts
    counts: Floats  # of each word in the corpus, as log(1 + n)
    senses: NDArray[np.uint8]  # lemma by part: how many senses
    shares: Floats  # lemma by part: how much of its use
    links: Pairs  # entry and lemma: the strength of each of `RELATIONS`
    bigrams: Pairs  # word and next word: twice the binary logarithm of the count
    irregular: Irregular

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def log_total(self) -> float:
        return float(np.log(np.expm1(self.counts).sum()))

    def log_counts(self, words: Ids) -> Floats:
        return self.counts[words] * (words >= 0)

    def lemma_number(self, word: str) -> int:
        """-1 for a word that is no lemma."""
        number = self.numbers.get(word, -1)
        return number if number < len(self.senses) else -1

    def entry(self, lemma: str, pos: str) -> int:
        """Negative unless the lemma is known in that part of speech."""
        number, part = self.lemma_number(lemma), PARTS.index(pos)
        return number * len(PARTS) + part if number >= 0 and self.senses[number, part] else -1

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {
            "words": pack_words(self.words),
            "counts": self.counts.astype(np.float16),
            "senses": self.senses,
            "shares": np.round(100 * self.shares).astype(np.uint8),
            "irregular": pack_words([json.dumps(self.irregular)]),
        }
        np.savez_compressed(
            path, allow_pickle=False, **arrays, **self.links.packed("links"), **self.bigrams.packed("bigrams")
        )

    @classmethod
    def load(cls, path: Path) -> "Thesaurus":
        with np.load(path) as stored:
            return cls(
                unpack_words(stored["words"]),
                stored["counts"].astype(np.float32),
                stored["senses"],
                stored["shares"].astype(np.float32) / 100,
                Pairs.unpack(stored["links_gaps"], stored["links_values"]),
                Pairs.unpack(stored["bigrams_gaps"], stored["bigrams_values"]),
                json.loads(stored["irregular"].tobytes()),
            )
