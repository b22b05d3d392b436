"""The lexical substitution sets LST-07 and CoInCo, in Melamud's layout, and their measure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from kg.errors import KgError
from models.labelled import read_lines
from models.substitution.targets import Target

FILES = {
    ("LST-07", "dev"): ("lst07/lst_trial.preprocessed", "lst07/lst_trial.gold", "lst07/lst.gold.candidates"),
    ("LST-07", "test"): ("lst07/lst_test.preprocessed", "lst07/lst_test.gold", "lst07/lst.gold.candidates"),
    **{
        ("CoInCo", split): (
            f"coinco/coinco_{split}.no_problematic.preprocessed",
            "coinco/coinco_all.no_problematic.gold",
            "coinco/coinco.no_problematic.candidates",
        )
        for split in ("dev", "test")
    },
}
SETS = ("LST-07", "CoInCo")
_PARTS = {"n": "noun", "v": "verb", "a": "adj", "j": "adj", "r": "adv"}


@dataclass(frozen=True)
class Instance:
    target: Target
    answers: Mapping[str, int]  # how many people gave each substitute

    @property
    def gold(self) -> list[int]:
        return [self.answers.get(word, 0) for word in self.target.candidates or ()]


def gap(gold: ArrayLike, scores: ArrayLike) -> float:
    """Generalised average precision (Kishida 2005) of ranking by `scores`. Ties keep their order.

    >>> round(gap([3, 1, 0], [0.1, 0.9, 0.5]), 4)
    0.4667
    """

    def precision(counts: np.ndarray) -> float:
        return float((np.cumsum(counts) / np.arange(1, len(counts) + 1))[counts > 0].sum())

    counts = np.asarray(gold)
    return precision(counts[np.argsort(-np.asarray(scores), kind="stable")]) / precision(np.sort(counts)[::-1])


def read_instances(data: Path, name: str, split: str) -> list[Instance]:
    """Candidates are in alphabetical order. Those with a space or hyphen go, and so do instances left without gold."""
    sentences, gold, candidates = (read_lines(data / file, "latin-1") for file in FILES[name, split])
    try:
        return list(_instances(sentences, _read_gold(gold), _read_candidates(candidates)))
    except (ValueError, LookupError) as error:
        raise KgError(
            f"The files of {name} in {data} are not in Melamud's layout ({error}). Fetch them again."
        ) from error


def sample(instances: Sequence[Instance], size: int | None, seed: int = 0) -> list[Instance]:
    """A seeded sample, in the set's order."""
    return [instances[i] for i in np.sort(np.random.default_rng(seed).permutation(len(instances))[:size])]


def _single(word: str) -> bool:
    return bool(word) and " " not in word and "-" not in word


def _read_gold(lines: Sequence[str]) -> dict[str, dict[str, int]]:
    gold = {}
    for line in lines:
        key, answers = line.split("::", 1)
        pairs = (answer.strip().rpartition(" ") for answer in answers.split(";") if answer.strip())
        gold[key.split()[-1]] = {word: int(count) for word, _, count in pairs}
    return gold


def _read_candidates(lines: Sequence[str]) -> dict[str, set[str]]:
    pairs = (line.split("::", 1) for line in lines)
    return {key: set(filter(_single, words.split(";"))) for key, words in pairs}


def _instances(
    lines: Sequence[str], gold: Mapping[str, Mapping[str, int]], candidates: Mapping[str, set[str]]
) -> Iterator[Instance]:
    for line in lines:
        key, number, place, sentence = line.split("\t")
        key = key if key in candidates else key.rpartition(".")[0]  # bar.n.v uses bar.n
        lemma, _, tag = key.rpartition(".")
        words, at = sentence.split(" "), int(place)
        choices = tuple(sorted(candidates[key]))
        before, after = " ".join([*words[:at], ""]), " ".join(["", *words[at + 1 :]])
        target = Target(before, words[at], after, lemma.lower(), _PARTS.get(tag.lower(), "other"), choices)
        if any((instance := Instance(target, gold.get(number, {}))).gold):
            yield instance
