"""What is known of a concept before training: the model-written lists, VADER, SentiWordNet and the seedless graph."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kg.home import Home
from kg.knowledge.terms import PARTS
from kg.text.rules import listed_shifts, read_graded
from loaders.sentiwordnet import sentiwordnet
from models.substitution.vectors import word_vectors

KEY = ["concept", "pos"]
NO_GRAPH = pd.DataFrame(columns=[*KEY, "polarity", "primitive", "effect"]).astype(
    {"concept": "str", "pos": "str", "polarity": float, "primitive": "str", "effect": float}
)
_DIMENSIONS = 160
_VADER_SCALE = 0.3  # its "good" is 1.9 and its "excellent" 2.7


@cache
def listed(name: str) -> pd.DataFrame:
    """One of the lists, as `concept`, `pos` (empty for any) and `value`."""
    values = listed_shifts() if name == "shifters" else read_graded(Path(__file__).with_name(f"{name}.toml"))
    return pd.DataFrame([(*key, value) for key, value in values.items()], columns=[*KEY, "value"])


def listed_polarities() -> pd.DataFrame:
    return pd.concat(map(listed, ("words", "idioms", "emoji")), ignore_index=True)


def look_up(entries: pd.DataFrame, table: pd.DataFrame) -> pd.Series:
    """Each entry's value in a list: that of its part of speech, else the word's, else none."""
    values = dict(zip(zip(table["concept"], table["pos"], strict=True), table["value"], strict=True))
    keys = zip(entries["concept"].tolist(), entries["pos"].tolist(), strict=True)
    return pd.Series([values.get(key, values.get((key[0], ""))) for key in keys], entries.index, float)


def describe(entries: pd.DataFrame, graph: pd.DataFrame) -> pd.DataFrame:
    """Add each source's polarity, the entry's primitive, and `affect`: how likely it is to be polar at all."""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    known = graph[[*KEY, "polarity", "primitive", "effect"]].rename(columns={"polarity": "graph"})
    entries = entries.merge(known, "left", KEY).merge(sentiwordnet(), "left", KEY)
    entries = entries.fillna(dict.fromkeys(("graph", "effect", "positive", "negative"), 0.0))
    entries["listed"] = look_up(entries, listed_polarities())
    entries["vader"] = entries["concept"].map(SentimentIntensityAnalyzer().lexicon).fillna(0.0) * _VADER_SCALE
    sources = [entries["vader"], entries["graph"], entries["positive"] + entries["negative"], entries["listed"]]
    entries["affect"] = pd.concat(sources, axis=1).abs().max(axis=1)
    guess = 0.5 * entries["vader"] + 0.4 * entries["graph"] + 0.3 * (entries["positive"] - entries["negative"])
    return entries.assign(polarity=entries["listed"].fillna(guess.clip(-0.8, 0.8)))


def features(entries: pd.DataFrame, home: Home) -> NDArray[np.float32]:
    """What a polarity is predicted from, so that a rare word is judged like the common ones that it resembles."""
    words, vectors = word_vectors(home)
    rows = pd.Index(words).get_indexer(entries["concept"])
    meaning = np.where(rows[:, None] >= 0, vectors[rows, :_DIMENSIONS], 0)
    sources = entries[["vader", "graph", "positive", "negative"]].to_numpy(float)
    parts = np.stack([entries["pos"] == part for part in PARTS], axis=1)
    return np.hstack([3 * meaning, 2 * sources, parts]).astype(np.float32)
