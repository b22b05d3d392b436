"""The classifier as a teacher: it labels sentences from which `kg train polarity` learns its seeds."""

import math
import time
from pathlib import Path

import pandas as pd

from kg.commands.console import note
from kg.home import Home
from kg.text.classifier import CLASSES, Classifier
from models.classifier.corpus import gather

SHARD = 6000  # sentences


def label_corpus(data: Path, home: Home, folder: Path, minutes: float | None = None, seed: int = 0) -> None:
    """Write shards with `text`, `domain` and each class's probability, for at most `minutes` of processor time.

    Every shard is a fair sample of the whole, and those already in the folder are kept, so a run can be cut short
    and resumed.
    """
    rows, classifier = gather(data, seed), Classifier.load(home)
    folder.mkdir(parents=True, exist_ok=True)
    deadline = time.process_time() + 60 * (minutes or math.inf)
    for number, first in enumerate(range(0, len(rows), SHARD)):
        file = folder / f"{seed}-{number:03}.parquet"
        if file.exists():
            continue
        if time.process_time() > deadline:
            break
        shard = pd.DataFrame(rows[first : first + SHARD], columns=["text", "domain"])
        shard[list(CLASSES)] = classifier.predict(shard["text"].tolist(), repeatable=False)
        draft = folder / f".{file.name}.draft"
        shard.to_parquet(draft, index=False)
        draft.replace(file)
        note(f"Labelled {first + len(shard):,} of {len(rows):,} sentences.")
