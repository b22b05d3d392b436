"""The build's stage: SUBSTITUTES links between words, and the new pairs that they yield."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pandas as pd

from kg import weights
from kg.build.stage import Stage, Tables, links
from kg.home import Home
from kg.knowledge.terms import PARTS
from loaders.wordnet import senses
from models.phrases import composed_of
from models.substitution.bootstrapping import infer_pairs
from models.substitution.examples import Entry, example_targets, for_another_sense
from models.substitution.substituter import Substituter
from models.substitution.targets import Target
from models.substitution.thesaurus import LEVELS, RELATIONS, Thesaurus
from models.substitution.vectors import MODEL, Floats

WORDS, LINKS_A_WORD = 30_000, 6
LEAST_SCORE, GOOD, CONFIDENT = 0.15, 4.3, 5.25
"""A link's least score; its least `support`; and the support with which it may make new pairs."""
_KEY, _REVERSED = ["start", "end", "pos"], {"start": "end", "end": "start"}


def stage(home: Home, model: str = "fast") -> Stage:
    return Stage(MODEL, partial(run, home, model), {"model": model, "weights": weights.fingerprint(MODEL, home)})


def run(home: Home, model: str, tables: Tables) -> Tables:
    substituter = Substituter(weights.locate(MODEL, home))
    knowledge = substituter.knowledge
    targets = example_targets(choose_entries(tables, knowledge.thesaurus), senses(), tables, knowledge)
    ranked = pd.DataFrame(_ranked(targets, substituter, model), columns=[*_KEY, "score", "context"])
    ranked = ranked.astype(dict.fromkeys([*_KEY, "context"], "str") | {"score": float})
    ranked = _admissible(ranked[~for_another_sense(ranked, senses())], tables)
    backing = support(ranked, knowledge.thesaurus)
    good, confident = ranked[backing >= GOOD], ranked[backing >= CONFIDENT]
    mutual = confident.merge(good[_KEY].rename(columns=_REVERSED))
    new = infer_pairs(tables["pairs"], mutual, knowledge)
    new = new[~new["concept"].isin(tables["Concept"]["name"])].reset_index(drop=True)
    pos = new["operator_pos"].replace("adj", "noun")
    return {
        "links": pd.concat([links(good.assign(model=model), "Concept", "Concept", "SUBSTITUTES"), composed_of(new)]),
        "Concept": pd.DataFrame({"name": new["concept"], "inferred": True, "inferred_from": new["inferred_from"]}),
        "parts": pd.DataFrame({"concept": new["concept"], "pos": pos, "frequency": 0.0, "rank": 0}),
        "pairs": new.drop(columns="inferred_from"),
    }


def support(ranked: pd.DataFrame, thesaurus: Thesaurus) -> Floats:
    """A link's score, plus what the thesaurus says for it.

    The ranker learned from people who also offered loosely related words ("gas" for "oxygen"), which are no links for
    a graph. Sources that agree tell the two apart; the round weights were chosen on 520 model-judged links.
    """
    start, end = (
        np.array([thesaurus.numbers[word] for word in ranked[side].tolist()], int) for side in ("start", "end")
    )
    part = np.array([PARTS.index(pos) for pos in ranked["pos"].tolist()], int)
    forth, back = (
        thesaurus.links.get(start * len(PARTS) + part, end),
        thesaurus.links.get(end * len(PARTS) + part, start),
    )
    link = dict(zip(RELATIONS, np.maximum(forth, back).T / LEVELS, strict=True))
    agreement = np.maximum(link["synonym"], link["similar"]) + link["broader"] + link["translation"] + 2 * link["moby"]
    modifier = ranked["pos"].isin(["adj", "adv"]).to_numpy()
    return np.asarray(
        3.5 * ranked["score"].to_numpy() + agreement + thesaurus.shares[start, part] + 0.8 * modifier, np.float32
    )


def choose_entries(tables: Tables, thesaurus: Thesaurus) -> list[Entry]:
    """The words of verb-noun and adjective-noun concepts, then other words, each in order of frequency."""
    pairs, parts = tables["pairs"][tables["pairs"]["operator_pos"] != "noun"], tables["parts"]
    paired = {
        *zip(pairs["operator"].tolist(), pairs["operator_pos"].tolist(), strict=True),
        *((noun, "noun") for noun in pairs["argument"].tolist()),
    }
    parts = parts[parts["concept"].isin(thesaurus.words)]
    found = []
    for lemma, pos in {*paired, *zip(parts["concept"].tolist(), parts["pos"].tolist(), strict=True)}:
        if (entry := thesaurus.entry(lemma, pos)) >= 0:
            use = np.exp(thesaurus.counts[entry // len(PARTS)]) * thesaurus.shares.flat[entry]
            found.append(((lemma, pos) not in paired, -use, lemma, pos))
    return sorted((lemma, pos) for *_, lemma, pos in sorted(found)[:WORDS])


def _ranked(
    targets: Sequence[Target], substituter: Substituter, model: str
) -> Iterator[tuple[str, str, str, float, str]]:
    for target, found in zip(targets, substituter.generate(targets, model, LINKS_A_WORD), strict=True):
        yield from (
            (target.lemma, word, target.pos, score, target.before + target.word + target.after) for word, score in found
        )


def _admissible(ranked: pd.DataFrame, tables: Tables) -> pd.DataFrame:
    """Each link once, in its best context, between concepts that the graph has and does not call antonyms."""
    ranked = ranked[(ranked["score"] >= LEAST_SCORE) & ranked["end"].isin(tables["Concept"]["name"])]
    best = ranked.sort_values("score", ascending=False, kind="stable").drop_duplicates(_KEY).round({"score": 3})
    antonyms = tables["links"].loc[tables["links"]["type"] == "ANTONYM", ["start", "end"]]
    opposed = pd.MultiIndex.from_frame(pd.concat([antonyms, antonyms.rename(columns=_REVERSED)]))
    return best[~pd.MultiIndex.from_frame(best[["start", "end"]]).isin(opposed)].sort_values(_KEY, ignore_index=True)
