"""Which words people like to offer as substitutes, counted in the development sets.

A target's own answers are never consulted. The benchmarks pool each word's candidates from its answers, so a ranker
would learn that a candidate not yet offered for this word must be right: five points of GAP, and no use elsewhere.
"""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from models.substitution.benchmarks import Instance
from models.substitution.thesaurus import Ids, Pairs, Thesaurus, pair_keys
from models.substitution.vectors import Floats

OFFERS = "offers.npz"


def save_offers(path: Path, instances: Iterable[Instance], thesaurus: Thesaurus) -> None:
    counts: Counter[tuple[str, str]] = Counter()
    for instance in instances:
        counts.update({(instance.target.lemma, word): count for word, count in instance.answers.items()})
    words = sorted({word for pair in counts for word in pair if thesaurus.lemma_number(word) >= 0})
    numbers = {word: number for number, word in enumerate(words)}
    cells = np.array(
        [(numbers[a], numbers[b], min(n, 255)) for (a, b), n in counts.items() if a in numbers and b in numbers]
    )
    # Kept by word, so that they outlast a new thesaurus.
    np.savez_compressed(path, words=np.array(words), cells=cells[np.lexsort(cells.T[::-1])].T.astype(np.int32))


class Offers:
    def __init__(self, path: Path, thesaurus: Thesaurus) -> None:
        with np.load(path) as stored:
            numbers = np.array([thesaurus.lemma_number(word) for word in stored["words"].tolist()])
            targets, offered, counts = stored["cells"]
        keys = pair_keys(numbers[targets], numbers[offered])
        order = np.argsort(keys)[(keys < 0).sum() :]
        self._pairs = Pairs(keys[order], counts[order, None].astype(np.uint8))
        self._targets = np.bincount(numbers[offered][order], minlength=len(thesaurus.senses) + 1)

    def for_other_words(self, targets: Ids, candidates: Ids) -> Floats:
        """For how many words but the target each candidate was offered."""
        return (self._targets[candidates] - (self._pairs.get(targets, candidates)[:, 0] > 0)).astype(np.float32)

    def in_return(self, targets: Ids, candidates: Ids) -> Floats:
        """How often the target was offered for each candidate."""
        return (self._pairs.get(candidates, targets)[:, 0] * (targets != candidates)).astype(np.float32)
