"""Primitives' polarities by their members' vote, and the dissenters (Cambria et al. 2018, "AffectiveSpace")."""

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
    label: Numbers, weights: Floats, sides: NDArray[np.float64], own: NDArray[np.float64], parents: pd.DataFrame
) -> NDArray[np.float64]:
    """The mean polarity of each cluster's majority. Defined primitives keep theirs.

    Without a majority a cluster is neutral, unless it is surely a kind of a polar parent or leans its way.
    """
    count = max(label.max() + 1, len(definitions()))
    members = shares(membership(label, weights, count))
    base = np.zeros(count)
    for side in (1, -1):
        support = members @ (sides == side)
        mean = members @ np.where(sides == side, np.abs(own), 0) / np.maximum(support, 1e-9)
        base += np.where((support >= MAJORITY) & (mean >= 1.5 * POLAR), side * mean, 0)
    base[: len(definitions())] = [one.polarity for one in definitions()]
    theirs = base[parents["parent"]]
    leans = (members @ np.sign(own))[parents.index] * np.sign(theirs) >= 0.5
    unopposed = (members @ sides)[parents.index] * np.sign(theirs) >= -0.1
    leans |= unopposed & (parents["strength"] >= 0.85).to_numpy()
    heirs = parents.index[(base[parents.index] == 0) & (np.abs(theirs) >= 0.4) & leans]
    base[heirs] = 0.7 * base[parents.loc[heirs, "parent"]] * parents.loc[heirs, "strength"]
    return base


def settle(words: pd.DataFrame, primitives: pd.DataFrame) -> pd.DataFrame:
    """Words after the vote: dissenters leave their primitive, and the others that no seed holds move towards it.

    `words` has label, similarity, base, origin, fixed, side and neutral; the result also has `note`.
    """
    theirs = pick(primitives["base"], words["label"], 0.0)
    # A seed near zero may have either sign by chance, and an anchor is what defines its primitive.
    dissents = (words["side"] * theirs < 0) & ~(words["fixed"] & (words["base"].abs() < 2 * POLAR))
    dissents = (dissents | words["neutral"] & (theirs != 0)) & (words["similarity"] < 1)
    leaving = words[dissents]
    names = primitives["name"].to_numpy(object)[leaving["label"]]
    reasons = [
        f"Discarded from {name} ({polarity:+.2f}): "
        + ("a name or an identity word has no polarity." if neutral else f"its own polarity ({own:+.2f}) dissents.")
        for name, polarity, own, neutral in zip(
            names, theirs[dissents], leaving["base"], leaving["neutral"], strict=True
        )
    ]
    follows = (theirs != 0) & ~dissents & ~words["fixed"]
    return words.assign(
        label=words["label"].where(~dissents, -1),
        base=words["base"]
        .where(~follows, 0.45 * words["base"] + (0.2 + 0.55 * words["similarity"]) * theirs)
        .clip(-1, 1),
        origin=words["origin"].where(~follows, "vote"),
        note=pd.Series(reasons, leaving.index, dtype="str"),
    )
