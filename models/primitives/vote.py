"""Each primitive's polarity by its members' vote, and the members that dissent (Cambria et al. 2018, "AffectiveSpace")."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kg.knowledge.algebra import POLAR
from models.primitives.clustering import membership
from models.primitives.definitions import definitions
from models.primitives.matrices import Floats, Numbers, pick, shares

LEANING = 0.45  # the cosine with AffectiveSpace's axis at which a word that diffusion left undecided takes a side
MAJORITY = 0.6


def ballots(own: NDArray[np.float64], fixed: NDArray[np.bool_], valence: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each word's side: 1, -1 or 0."""
    leans = ~fixed & (np.abs(valence) >= LEANING) & (own * valence > 0)
    return np.where((np.abs(own) >= POLAR) | leans, np.sign(own), 0)


def vote(
    label: Numbers, weights: Floats, sides: NDArray[np.float64], own: NDArray[np.float64], count: int
) -> NDArray[np.float64]:
    """The mean polarity of a cluster's majority, or 0 if neither side has one. Defined primitives keep theirs."""
    members = shares(membership(label, weights, count))
    base = np.zeros(count)
    for side in (1, -1):
        support = members @ (sides == side)
        mean = members @ np.where(sides == side, np.abs(own), 0) / np.maximum(support, 1e-9)
        base += np.where((support >= MAJORITY) & (mean >= 1.5 * POLAR), side * mean, 0)
    base[: len(definitions())] = [one.polarity for one in definitions()]
    return base


def settle(words: pd.DataFrame, primitives: pd.DataFrame) -> pd.DataFrame:
    """Words after the vote: dissenters leave their primitive, and the others that no seed holds move towards it.

    `words` has label, similarity, base, origin, fixed, side and neutral; the result also has `note`.
    """
    theirs = pick(primitives["base"], words["label"], 0.0)
    dissents = (words["side"] * theirs < 0) | (words["neutral"] & (theirs != 0))
    leaving = words[dissents]
    names = primitives["name"].to_numpy(object)[leaving["label"]]
    reasons = [
        f"Discarded from {name} ({polarity:+.2f}): "
        + ("a word for who someone is has no polarity." if neutral else f"its own polarity ({own:+.2f}) dissents.")
        for name, polarity, own, neutral in zip(
            names, theirs[dissents], leaving["base"], leaving["neutral"], strict=True
        )
    ]
    follows = (theirs != 0) & ~dissents & ~words["fixed"]
    return words.assign(
        label=words["label"].where(~dissents, -1),
        base=words["base"].where(~follows, 0.5 * words["base"] + 0.6 * words["similarity"] * theirs).clip(-1, 1),
        origin=words["origin"].where(~follows, "vote"),
        note=pd.Series(reasons, leaving.index, dtype="str"),
    )
