"""`kg train polarity`: from labelled texts to seeds."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kg.commands.console import note
from kg.home import Home
from kg.knowledge.algebra import POLAR
from kg.text.parse import Parse
from kg.text.verdict import NEUTRAL
from models.polarity import priors, vocabulary
from models.polarity.design import design
from models.polarity.fitting import Fit, Settings, fit
from models.polarity.priors import KEY

_SHIFTER_USES = 60  # of a word whose shift may be learned
_SETTLED = 4  # uses after which a word that came out neutral is a seed too
_PLAINLY_BAD = 0.3  # the size of a negative polarity in the graph that silence in the text does not erase
_PROVEN = 200  # uses that do erase it
_DISTINCT = 0.12  # how far a phrase's polarity must lie from its words' to be kept


def learn(
    lessons: pd.DataFrame, parses: Iterable[Parse], graph: pd.DataFrame, home: Home, settings: Settings, seed: int
) -> Fit:
    """Two rounds. The first finds the phrases, and the polarities by which the second decides which rules apply."""
    entries = first_entries(parses, graph)
    note(f"Learning {len(entries):,} concepts from {len(lessons):,} texts.")
    first = fit(design(parses, entries, graph), lessons, entries, word_features(entries, home), {}, settings, seed)
    entries = with_phrases(first, entries, lessons, parses, graph)
    note(f"Learning again, with {len(entries) - len(first.entries):,} more phrases.")
    return fit(design(parses, entries, graph), lessons, entries, word_features(entries, home), {}, settings, seed)


def first_entries(parses: Iterable[Parse], graph: pd.DataFrame) -> pd.DataFrame:
    """The words and listed phrases, with all that is known of them beforehand."""
    entries = pd.concat([vocabulary.find_words(parses), vocabulary.listed_phrases()], ignore_index=True)
    entries = priors.describe(entries, graph)
    shift = priors.look_up(entries, priors.listed("shifters"))
    may_shift = (entries["count"] >= _SHIFTER_USES) & entries["pos"].isin(["verb", "adj", "adv"])
    # A verb too rare to learn from follows its primitive: DECREASE reverses its object.
    undoes = (entries["effect"] < 0) & (entries["pos"] == "verb") & ~may_shift
    return entries.assign(shift=shift.fillna(1 - 1.5 * undoes), may_shift=may_shift, start=0.0)


def with_phrases(
    first: Fit, entries: pd.DataFrame, lessons: pd.DataFrame, parses: Iterable[Parse], graph: pd.DataFrame
) -> pd.DataFrame:
    """The entries as a first round left them, and new phrases that start from the sum of their words."""
    # A whole review's error says next to nothing about one phrase in it.
    phrases = vocabulary.find_phrases(parses, first.errors * ~lessons["domain"].str.endswith("reviews").to_numpy())
    phrases = priors.describe(phrases[~phrases["concept"].str.replace("-", " ").isin(entries["concept"])], graph)
    start = _sum_of_words(phrases, first.entries)
    phrases = phrases.assign(polarity=start, start=start, shift=1.0, may_shift=False, primitive=None, affect=0.2)
    return pd.concat([entries.assign(polarity=first.entries["polarity"]), phrases], ignore_index=True)


def word_features(entries: pd.DataFrame, home: Home) -> NDArray[np.float32]:
    """A phrase has none."""
    return priors.features(entries, home) * ~_is_phrase(entries).to_numpy()[:, None]


def chosen(entries: pd.DataFrame) -> pd.DataFrame:
    """The entries that become seeds. A rare word of which nothing was learned is left to the graph."""
    is_listed = entries["listed"].notna() | priors.look_up(entries, priors.listed("shifters")).notna()
    distinct = (entries["polarity"] - _sum_of_words(entries, entries)).abs() >= _DISTINCT
    by_word = entries.assign(size=entries["polarity"].abs(), listed=is_listed).groupby("concept")
    word = (by_word["count"].transform("sum") >= _SETTLED) | (by_word["size"].transform("max") >= POLAR)
    keep = by_word["listed"].transform("any") | distinct.where(_is_phrase(entries), word)
    # Reviews use "earthquake" without opinion, but a seed of 0 would deny what the graph knows of it.
    denies = (entries["polarity"] == 0) & (entries["graph"] <= -_PLAINLY_BAD) & (entries["count"] < _PROVEN)
    keep &= is_listed | _is_phrase(entries) | ~denies
    source = np.where(is_listed, "model-written, then trained", "learned from text")
    return entries.assign(source=source)[keep].drop_duplicates(KEY).sort_values("concept", kind="stable")


def held_scores(scores: NDArray[np.floating], lessons: pd.DataFrame) -> dict[str, float]:
    """On the held-out texts, in per cent: each domain's accuracy of sign, and the neutral ones that score as such."""
    rows = lessons.assign(score=scores)[lessons["held"]]
    polar = rows[rows[["negative", "positive"]].max(axis=1) > 0.5]
    right = (1 + np.sign(polar["score"] * (polar["positive"] - polar["negative"]))) / 2
    found = right.groupby(polar["domain"]).mean().to_dict()
    if (neutral := rows["neutral"] > 0.5).any():
        found["neutral texts"] = (rows["score"][neutral].abs() < NEUTRAL).mean()
    return {domain: round(100 * float(share), 1) for domain, share in found.items()}


def _is_phrase(entries: pd.DataFrame) -> pd.Series:
    return entries["concept"].str.contains("[ -]")


def _sum_of_words(phrases: pd.DataFrame, entries: pd.DataFrame) -> pd.Series:
    commonest = entries.sort_values("count", ascending=False, kind="stable").drop_duplicates("concept")
    polarity = dict(zip(commonest["concept"].tolist(), commonest["polarity"].tolist(), strict=True))
    sums = [
        sum(polarity.get(word, 0.0) for word in name.replace("-", " ").split()) for name in phrases["concept"].tolist()
    ]
    return pd.Series(sums, phrases.index, float).clip(-1, 1)
