"""Polarity against labelled texts."""

import random
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kg.errors import KgError, UsageError
from models import labelled
from models.intervals import estimate
from models.labelled import Example

if TYPE_CHECKING:
    from models.classifier.systems import System

T = TypeVar("T")
# Cambria et al. (2018) claim these for sets that are like ours, but not the same.
CLAIMS = {"sst": (92.8, "all of SST"), "senticdb": (94.6, "other sentences from Blitzer's reviews")}


def two_classes(rows: Sequence[Example]) -> list[Example]:
    return [row for row in rows if row.label]


READERS: dict[str, Callable[[Path], list[Example]]] = {
    "sst": lambda data: labelled.sst(data, "test"),
    "senticdb": labelled.senticdb,
    "tweets": lambda data: two_classes(labelled.tweets(data, "test")),
    "tweets3": lambda data: labelled.tweets(data, "test"),
    "imdb": lambda data: list(labelled.imdb(data, "test")),
    "books": lambda data: labelled.blitzer(data, "books"),
}


def public_sets(data: Path, only: Sequence[str] | None = None) -> dict[str, list[Example]]:
    """The report-only sets, or those named."""
    if unknown := set(only or ()) - set(READERS):
        raise UsageError(f'There is no set "{min(unknown)}". Pass --set one of {", ".join(READERS)}.')
    sets = {name: READERS[name](data) for name in only or READERS}
    if empty := [name for name, rows in sets.items() if not rows]:
        raise KgError(f"{data} holds no rows of {empty[0]}. Add them, or name the other sets with --set.")
    return sets


def own_sets(name: str, rows: Sequence[Example]) -> dict[str, list[Example]]:
    """A user's rows in two classes, and in three if any is neutral."""
    polar = two_classes(rows)
    sets = {name: polar, f"{name}, three classes": list(rows) if len(polar) < len(rows) else []}
    return {title: own for title, own in sets.items() if own}


def sign_accuracy(scores: ArrayLike, labels: ArrayLike) -> NDArray[np.float64]:
    """For each row, 1 if the score has the label's sign, 0 if it has the other, and a half for zero."""
    return (np.sign(scores) * np.asarray(labels) + 1) / 2


def sampled(rows: Sequence[T], size: int | None) -> list[T]:
    """Always the same rows, and a smaller sample lies within a larger one."""
    shuffled = list(rows)
    random.Random(0).shuffle(shuffled)
    return shuffled[:size]


def measure(
    sets: Mapping[str, Sequence[Example]], systems: Mapping[str, "System"], sample: int | None = None
) -> list[dict[str, Any]]:
    """A row for each set and system. A set with neutral rows is scored by label, and any other by sign."""
    rows: list[dict[str, Any]] = []
    for name, examples in sets.items():
        texts, labels, _ = zip(*sampled(examples, sample), strict=True)
        by_sign = all(example.label for example in examples)
        for system, rate in systems.items():
            ratings = rate(texts)
            right = sign_accuracy(ratings.polarity, labels) if by_sign else ratings.label == np.array(labels)
            share = {} if ratings.handed is None else {"classifier's share": round(100 * ratings.handed, 1)}
            rows.append({"set": name, "system": system, **estimate(right), **share})
        if name in CLAIMS:
            value, where = CLAIMS[name]
            rows.append({"set": name, "system": "paper's claim", "value": value, "claimed on": where})
    return rows
