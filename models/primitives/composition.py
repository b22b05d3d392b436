"""Phrases take their polarity and their primitive from their words."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kg.knowledge.algebra import compose
from kg.knowledge.pair_primitives import pair_primitive
from models.primitives.definitions import language
from models.primitives.matrices import Numbers, pick
from models.primitives.vocabulary import Vocabulary

# A pair primitive needs two verbs and two nouns. Among PLENTY of pairs, where chance alone would give that, it also
# needs SHARED pairs, and LIFT times as many as chance would give.
PLENTY, SHARED, LIFT = 300, 6, 3
CLEAR = 0.2  # a word that is less polar than this does not colour a phrase
LONGEST = 5  # words that count in a phrase; a longer one is a statement, and stays neutral


def find_pairs(vocabulary: Vocabulary, pairs: pd.DataFrame) -> pd.DataFrame:
    """`word`, `operator` and `argument` as words, and `is_verb`. Idioms that WordNet lists are not pairs."""
    found = pd.DataFrame(
        {
            "word": vocabulary.find(pairs["concept"]),
            "operator": vocabulary.find(pairs["operator"], pairs["operator_pos"]),
            "argument": vocabulary.find(pairs["argument"], "noun"),
        }
    )
    kept = (found >= 0).all(axis=1) & ~vocabulary.listed[found["word"]]
    return found.assign(is_verb=(pairs["operator_pos"] == "verb").to_numpy())[kept].drop_duplicates("word")


def well_formed(vocabulary: Vocabulary, pairs: pd.DataFrame) -> pd.DataFrame:
    """The pairs whose head can be trusted.

    Word games give "phrases" that are two clues side by side. Those occur only as the object of a loose link.
    """
    links, concept = vocabulary.links, vocabulary.words["concept"].iloc[pairs["word"]]
    described = concept.isin(links["start"].unique()).to_numpy()
    used = concept.isin(links.loc[~links["type"].isin(language()["loose_relations"]), "end"].unique()).to_numpy()
    used = used | ~concept.isin(links["end"].unique()).to_numpy()  # an inferred pair has no links
    compound = vocabulary.pos[pairs["operator"]] == "noun"
    plain_head = vocabulary.senses[pairs["argument"].to_numpy()].max(axis=1).toarray() >= 0.6
    plain_head &= vocabulary.find(vocabulary.words["concept"].iloc[pairs["argument"]]) == pairs["argument"].to_numpy()
    return pairs[np.where(compound, described, described | used) & (pairs["is_verb"] | plain_head)]


def phrase_polarities(
    vocabulary: Vocabulary, pairs: pd.DataFrame, base: NDArray[np.float64], effect: Numbers
) -> pd.DataFrame:
    """By phrase that WordNet lacks: its `base`, and `lead`, its most polar word.

    A pair follows the algebra. A longer phrase is folded from the right, each word acting on what follows it.
    """
    names = vocabulary.words["concept"]
    names = names[names.str.contains(" ", regex=False) & ~vocabulary.listed].drop(pairs["word"])
    tokens = names.str.split().explode().astype("str")
    tokens = tokens[~tokens.isin(language()["fillers"])]
    words = vocabulary.find(tokens)
    steps = pd.DataFrame({"word": words, "negates": tokens.isin(language()["negators"])}, index=tokens.index)
    steps["place"] = steps.groupby(level=0).cumcount(ascending=False)
    steps = steps[steps.groupby(level=0)["place"].transform("max") < LONGEST]
    clear = np.where(np.abs(base) >= CLEAR, base, 0)
    value, lead = np.zeros(len(base)), np.full(len(base), -1)
    for _, step in steps.groupby("place"):
        word, negates, rest = step["word"].to_numpy(), step["negates"].to_numpy(), value[step.index]
        own, is_verb = pick(clear, word, 0.0), pick(vocabulary.pos, word, "") == "verb"
        value[step.index] = np.where(negates, -rest, compose(own, pick(effect, word, 0), is_verb, rest))
        lead[step.index] = np.where(np.abs(own) > np.abs(rest), word, lead[step.index])
    operator, argument = pairs["operator"].to_numpy(), pairs["argument"].to_numpy()
    product = compose(base[operator], effect[operator], pairs["is_verb"], base[argument])
    value[pairs["word"]] = np.where(np.abs(product) >= CLEAR, product, 0)
    lead[pairs["word"]] = np.where(np.abs(base[operator]) > np.abs(base[argument]), operator, argument)
    phrases = np.concatenate([names.index, pairs["word"]])
    return pd.DataFrame({"base": value[phrases], "lead": lead[phrases]}, index=phrases)


def phrase_primitives(
    pairs: pd.DataFrame, words: pd.DataFrame, primitives: pd.DataFrame, parents: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The `label` and `similarity` of each pair, and the pair primitives, numbered on from the others.

    A verb-noun pair has a pair primitive if several share it. Otherwise a pair has the primitive of its head.
    """
    label, similarity, names = (
        words["label"].to_numpy(),
        words["similarity"].to_numpy(),
        primitives["name"].to_numpy(object),
    )
    broader = dict(zip(names[parents.index], names[parents["parent"]], strict=True))
    pairs = pairs.assign(verb=label[pairs["operator"]], noun=label[pairs["argument"]]).set_index("word")
    head = pairs["operator"].where(pairs["is_verb"], pairs["argument"])
    members = pd.DataFrame({"label": label[head], "similarity": 0.8 * similarity[head]}, index=pairs.index)

    general = {*language()["vague"], *language()["unpaired"]}
    telling = np.array([broader.get(name, name) not in general for name in names])
    both = pairs[pairs["is_verb"] & pick(telling, pairs["verb"], False) & pick(telling, pairs["noun"], False)]
    named = [pair_primitive(*pair, broader) for pair in zip(names[both["verb"]], names[both["noun"]], strict=True)]
    both = both.assign(name=pd.Series(named, both.index, dtype="str"))
    for end in ("verb", "noun"):
        broad = both[end].map(parents["parent"]).fillna(both[end]).astype(int)
        both = both.assign(**{end: broad, f"{end}_share": broad.map(broad.value_counts(normalize=True))})
    kinds = both.drop_duplicates(["operator", "argument"]).groupby("name")
    common = kinds[["operator", "argument"]].nunique().min(axis=1) >= 2
    if (total := kinds.size().sum()) >= PLENTY:
        expected = kinds["verb_share"].first() * kinds["noun_share"].first() * total
        common &= (kinds.size() >= SHARED) & (kinds.size() >= LIFT * expected)
    shared = both[both["name"].isin(common.index[common]) & ~both["name"].isin(names)]
    first = shared.sort_values("name", kind="stable").drop_duplicates("name")
    verb, noun = primitives.loc[first["verb"]], primitives.loc[first["noun"]]
    made = pd.DataFrame(
        {
            "name": first["name"].to_numpy(),
            "kind": "action",
            "origin": "discovered",
            "gloss": [f"{a} applied to {b}" for a, b in zip(verb["name"], noun["name"], strict=True)],
            "base": compose(verb["base"], verb["effect"], True, noun["base"]),
            "effect": 0,
        },
        index=np.arange(len(first)) + len(primitives),
    )
    members.loc[shared.index, "label"] = made.index[pd.Index(made["name"]).get_indexer(shared["name"])]
    members.loc[shared.index, "similarity"] = np.sqrt(similarity[shared["operator"]] * similarity[shared["argument"]])
    return members, made
