"""`kg train polarity --file`: move the seeds in force towards a user's own labels."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from kg.knowledge.algebra import POLAR
from kg.text.parse import Parse
from models.polarity.design import design
from models.polarity.fitting import SMALLEST, Fit, Settings, fit
from models.polarity.priors import KEY
from models.polarity.training import held_scores
from models.polarity.vocabulary import find_words

SOURCE = "adapted to a user's file"
# A small file should be able to turn a word round, but not to unlearn the rules.
SETTINGS = Settings(word=8.0, part=24.0, sparse=0.0, sparse_per_use=0.02, noise=0.05, shift=50.0, rule=500.0)


class Adapted(NamedTuple):
    seeds: pd.DataFrame
    rules: dict[str, float]
    changes: pd.DataFrame  # concept, pos, before, after; the largest first
    before: dict[str, float]  # scores on the held-out rows
    after: dict[str, float]


def adapt(
    lessons: pd.DataFrame,
    parses: Iterable[Parse],
    seeds: pd.DataFrame,
    rules: dict[str, float],
    graph: pd.DataFrame,
    seed: int,
) -> Adapted:
    """Measure on the held-out rows, then learn from all. `graph` gives the words that have no seed."""
    new = find_words(parses).merge(graph[[*KEY, "polarity"]], "left", KEY).fillna({"polarity": 0.0})
    new = new[~new["concept"].isin(seeds["concept"])].assign(shift=1.0, count=0)
    known = pd.concat([seeds, new], ignore_index=True)
    start = known["polarity"]
    entries = known.assign(start=start, affect=start.abs(), listed=np.nan, vader=0.0, primitive=None, may_shift=False)
    terms, no_features = design(parses, entries, graph), np.zeros((len(entries), 1), np.float32)

    def run(rows: pd.DataFrame, settings: Settings) -> Fit:
        return fit(terms, rows, entries, no_features, rules, settings, seed)

    before, after = (held_scores(run(lessons, one).scores, lessons) for one in (replace(SETTINGS, steps=0), SETTINGS))
    final = run(lessons.assign(held=False), SETTINGS)
    learned = final.entries
    moved = (learned["polarity"] - start).abs() >= np.where(known["source"].isna(), POLAR, SMALLEST)
    moved &= learned["count"] > 0
    adapted = known.assign(
        polarity=learned["polarity"].where(moved, start),
        count=known["count"] + learned["count"],
        source=known["source"].mask(moved, SOURCE),
    )
    changes = known[KEY].assign(before=start, after=learned["polarity"])[moved]
    changes = changes.loc[(changes["after"] - changes["before"]).abs().sort_values(ascending=False).index]
    return Adapted(adapted.dropna(subset="source"), final.rules, changes, before, after)
