"""An LDA topic model, as analysis uses it: P(t|w) and P(t|d) (Zou et al. 2015, section 3.2)."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from itertools import repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Distributions = NDArray[np.float32]  # a row for each word or document, a column for each topic
_FOLDING_STEPS = 5


class TopicModel:
    def __init__(self, words: Sequence[str], counts: NDArray[np.floating], alpha: float, beta: float) -> None:
        """`counts[w, t]` is how often training gave word w to topic t."""
        self.words, self.alpha, self.beta = list(words), alpha, beta
        self.counts = counts.astype(np.float32)
        self._rows = {word: row for row, word in enumerate(self.words)}
        smoothed = self.counts + np.float32(beta)
        self._totals = smoothed.sum(axis=0)
        # The last row serves unknown words, which take the topics' shares of the corpus.
        self._given_word = _normalised(np.vstack([smoothed, self._totals]))

    @classmethod
    def load(cls, folder: Path) -> "TopicModel":
        with np.load(folder / "topics.npz") as arrays:
            words = arrays["words"].tobytes().decode("utf-8").split("\n")
            return cls(words, arrays["roots"].astype(np.float32) ** 2, float(arrays["alpha"]), float(arrays["beta"]))

    def save(self, folder: Path) -> None:
        """Counts are kept as square roots in steps of 1/8, which fit half floats and pack well."""
        words = np.frombuffer("\n".join(self.words).encode("utf-8", "replace"), np.uint8)
        roots = (np.round(np.sqrt(self.counts) * 8) / 8).astype(np.float16)
        np.savez_compressed(folder / "topics.npz", words=words, roots=roots, alpha=self.alpha, beta=self.beta)

    @cached_property
    def key(self) -> str:
        """A short hash of the model."""
        return hashlib.sha256(self.counts.tobytes() + " ".join(self.names).encode()).hexdigest()[:12]

    @cached_property
    def names(self) -> list[str]:
        """Each topic's five most telling words: frequent in it, and rare elsewhere."""
        best = np.argsort(-self.counts * self._given_word[:-1], axis=0, kind="stable")[:5]
        return [", ".join(self.words[row] for row in column) for column in best.T]

    def distributions(
        self, lemmas: Sequence[str], counts: NDArray[np.intp], sizes: NDArray[np.intp]
    ) -> tuple[Distributions, Distributions]:
        """P(t|w) of each lemma and P(t|d) of each document, which holds the next `sizes[d]` lemmas, `counts` times.

        Documents are folded in by a fixed number of expectation-maximisation steps, so nothing is drawn at random.
        """
        rows = np.fromiter(map(self._rows.get, lemmas, repeat(-1)), np.intp, len(lemmas))
        given_word = self._given_word.take(rows, axis=0)
        known = np.where(rows < 0, 0, counts).astype(np.float32)
        members = csr_array((known, np.arange(len(rows)), np.r_[0, np.cumsum(sizes)]), (len(sizes), len(rows)))
        documents = np.ones((len(sizes), len(self._totals)), np.float32)
        for _ in range(_FOLDING_STEPS):
            # P(w|t) is P(t|w) / P(t) but for a factor of the word's own, which cancels.
            lift = documents / self._totals
            members.data = known / np.einsum("wt,wt->w", given_word, np.repeat(lift, sizes, axis=0))
            documents = _normalised(lift * (members @ given_word) + np.float32(self.alpha))
        return given_word, documents


def _normalised(rows: Distributions) -> Distributions:
    return rows / rows.sum(axis=1, keepdims=True)
