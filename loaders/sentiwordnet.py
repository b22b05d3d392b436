"""SentiWordNet 3.0 (Baccianella et al. 2010), by word."""

from functools import cache

import pandas as pd

from kg.knowledge.terms import concept_name
from kg.resources import nltk_folder

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


@cache
def sentiwordnet() -> pd.DataFrame:
    """`concept`, `pos`, `positive` and `negative`: the mean over a word's senses, each weighed by 1 / its rank."""
    rows = []
    for line in (nltk_folder("corpora/sentiwordnet") / "SentiWordNet_3.0.0.txt").read_text("utf-8").splitlines():
        if line[:1] in _PARTS:
            pos, _, positive, negative, terms, *_ = line.split("\t")
            for term in terms.split():
                word, _, rank = term.rpartition("#")
                weight = 1 / int(rank)
                rows.append(
                    (concept_name(word), _PARTS[pos], float(positive) * weight, float(negative) * weight, weight)
                )
    table = pd.DataFrame(rows, columns=["concept", "pos", "positive", "negative", "weight"])
    sums = table.groupby(["concept", "pos"], sort=False).sum()
    return sums[["positive", "negative"]].div(sums["weight"], axis=0).reset_index()
