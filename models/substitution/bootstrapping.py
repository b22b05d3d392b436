"""The paper's bootstrapping: a substitute in a known verb-noun or adjective-noun pair makes a new pair."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from models.substitution.features import Batch, network_cosines
from models.substitution.knowledge import Knowledge
from models.substitution.substituter import batched
from models.substitution.targets import Target
from models.substitution.thesaurus import Thesaurus

PAIR = ["operator", "operator_pos", "argument"]
MOST_SENSES = 7
"""A word with more, such as "go" or "make", means too many things in pairs to be swapped blindly."""
SLACK = 0.05
"""How much worse than the word that it replaces a substitute may fit, as a cosine with the context."""


def infer_pairs(pairs: pd.DataFrame, substitutes: pd.DataFrame, knowledge: Knowledge) -> pd.DataFrame:
    """New rows for `pairs`, with the concept that each came from in `inferred_from`.

    Known pairs are noisy, so a new one needs two witnesses: two known pairs, or one and the corpus.
    `substitutes` has `start`, `end` and `pos`.
    """
    known = pairs.loc[pairs["operator_pos"] != "noun", ["concept", *PAIR]].sort_values("concept").drop_duplicates(PAIR)
    substitutes = substitutes.loc[~substitutes["end"].str.contains(" "), ["start", "end", "pos"]]
    thesaurus = knowledge.thesaurus
    known = known[_plainly(known["operator"], known["operator_pos"], thesaurus)]
    known = known[_plainly(known["argument"], ["noun"] * len(known), thesaurus)]
    for side in ("start", "end"):
        substitutes = substitutes[_plainly(substitutes[side], substitutes["pos"], thesaurus, MOST_SENSES)]
    operators = known.merge(substitutes, left_on=["operator", "operator_pos"], right_on=["start", "pos"])
    arguments = known.merge(substitutes[substitutes["pos"] == "noun"], left_on="argument", right_on="start")
    made = pd.concat([operators.assign(operator=operators["end"]), arguments.assign(argument=arguments["end"])])
    made = made.rename(columns={"concept": "inferred_from"}).assign(concept=made["operator"] + " " + made["argument"])
    made = made[
        ~made["concept"].isin(pairs["operator"] + " " + pairs["argument"]) & (made["operator"] != made["argument"])
    ]
    made = _witnessed(made.reset_index(drop=True), knowledge)
    made = _witnessed(made[_fits(made, knowledge)], knowledge)
    return made.sort_values(["concept", "inferred_from"]).drop_duplicates("concept")[
        ["concept", *PAIR, "inferred_from"]
    ]


def _plainly(words: Iterable[str], parts: Iterable[str], thesaurus: Thesaurus, senses: int = 255) -> np.ndarray:
    """Whether each word mostly has that part of speech, and at most so many senses in it."""
    entries = np.array([thesaurus.entry(word, pos) for word, pos in zip(words, parts, strict=True)], int)
    return np.asarray(
        (entries >= 0) & (thesaurus.shares.flat[entries] >= 0.6) & (thesaurus.senses.flat[entries] <= senses)
    )


def _witnessed(made: pd.DataFrame, knowledge: Knowledge) -> pd.DataFrame:
    thesaurus = knowledge.thesaurus
    words = (
        np.array([thesaurus.numbers.get(word, -1) for word in made[role].tolist()], int)
        for role in ("operator", "argument")
    )
    in_corpus = thesaurus.bigrams.get(*words)[:, 0] > 0
    return made[made.groupby(PAIR)["concept"].transform("size") + in_corpus >= 2]


def _fits(made: pd.DataFrame, knowledge: Knowledge) -> np.ndarray:
    """Whether the network finds each substitute about as likely beside the pair's other word as the original."""
    fits = []
    for group in batched(map(_in_context, made[[*PAIR, "start", "end", "pos"]].itertuples(index=False, name=None))):
        before, after = network_cosines(Batch(knowledge, group))[1].reshape(-1, 2).T
        fits += (after >= before - SLACK).tolist()
    return np.array(fits, bool)


def _in_context(row: tuple[str, ...]) -> Target:
    operator, operator_pos, argument, original, substitute, pos = row
    opening, link = ("to ", " the ") if operator_pos == "verb" else ("the ", " ")
    before, after = (opening + operator + link, " .") if pos == "noun" else (opening, f"{link}{argument} .")
    return Target(before, original, after, original, pos, (original, substitute))
