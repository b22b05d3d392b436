"""Behavioural sets: CheckList (Ribeiro et al. 2020) and the shifter phrases (Schulder et al. 2017)."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from models.classifier.evaluation import sampled
from models.intervals import estimate
from models.labelled import SIGNS, Example, read_lines, read_text

if TYPE_CHECKING:
    from models.classifier.systems import System

TOLERANCE = 0.2  # CheckList's 0.1 in probability, on a scale twice as long
# For each directional test: whether the change should raise or lower, and whether the polarity or its strength.
DIRECTIONS = {
    "intensifiers": (1, "strength"),
    "reducers": (-1, "strength"),
    '"used to" should reduce': (-1, "strength"),
    "add positive phrases": (1, "polarity"),
    "add negative phrases": (-1, "polarity"),
}


def fails(case: Mapping[str, Any], polarity: NDArray[Any], label: NDArray[Any]) -> bool | None:
    """From the ratings of a case's texts, the original first. None if the case does not apply."""
    if case["type"] == "MFT":
        return bool(label[0] == -1 if case["label"] == "not_0" else label[0] != case["label"] - 1)
    change = polarity[1:] - polarity[0]
    if case["type"] == "INV":
        return bool(np.any((label[1:] != label[0]) & (np.abs(change) > TOLERANCE)))
    direction, of = DIRECTIONS[case["test"]]
    if of == "strength":
        direction *= label[0]
    return bool(np.any(direction * change < -TOLERANCE)) if direction else None


def checklist(data: Path, systems: Mapping[str, "System"], sample: int | None) -> list[dict[str, Any]]:
    """A row for each test and system, then each system's rate over all the cases that were run."""
    tests = defaultdict(list)
    for case in map(json.loads, read_lines(data / "checklist-sentiment/suite.jsonl.gz")):
        tests[case["test"]].append(case)
    cases = [case for own in tests.values() for case in sampled(own, sample)]
    groups = [[case["text"]] if isinstance(case["text"], str) else case["text"] for case in cases]
    borders = np.cumsum([len(group) for group in groups])[:-1]
    failures: dict[tuple[str, str], list[bool]] = {(test, name): [] for test in (*tests, "all") for name in systems}
    for name, rate in systems.items():
        ratings = rate([text for group in groups for text in group])
        for case, *own in zip(
            cases, np.split(ratings.polarity, borders), np.split(ratings.label, borders), strict=True
        ):
            if (failed := fails(case, *own)) is not None:
                failures[case["test"], name].append(failed)
                failures["all", name].append(failed)
    return [{"test": test, "system": name, **estimate(own)} for (test, name), own in failures.items() if own]


def shifter_sets(data: Path) -> dict[str, list[Example]]:
    """The polar verb phrases: all, those that reverse their noun's polarity, and those that keep it."""
    content = read_text(data / "polarity-shifters/sentiment_phrases.txt.gz")
    items = re.findall(
        r"POLAR NOUN:.*?GOLD ANNOTATION: (\w+).*?VERB PHRASE: ([^\r\n]*).*?GOLD ANNOTATION: (\w+)", content, re.S
    )
    rows = [
        Example(text, SIGNS[phrase], "kept" if phrase == noun else "reversed")
        for noun, text, phrase in items
        if SIGNS[noun] and SIGNS[phrase]
    ]
    return {"all": rows} | {kind: [row for row in rows if row.domain == kind] for kind in ("reversed", "kept")}
