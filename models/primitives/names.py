"""Names and identity words, which get no polarity: a person, place, people, faith, brand, work or organisation."""

import tomllib
from functools import cache

import numpy as np
import pandas as pd

from kg.build.stage import Tables
from kg.home import DATA
from kg.text.names import identity_terms
from loaders.wordnet import senses
from models.primitives.definitions import language
from models.primitives.taxonomy import ancestors
from models.primitives.vocabulary import Vocabulary

_NAMED_FIELDS = [f"noun.{name}" for name in ("person", "location", "group", "object", "artifact", "communication")]


def neutral_entities(vocabulary: Vocabulary, tables: Tables) -> pd.Series:
    """By entity: whether it is neutral. Only diseases, disasters, wars and the like are not."""
    lineage, kinds = ancestors(vocabulary, 1.0, 14), language()["entities"]
    polar, neutral = (lineage @ vocabulary.synsets.index.isin(kinds[side]) > 0 for side in ("polar", "neutral"))
    links = tables["links"].query("start_label == 'Entity' and type == 'IS_A'")
    whole, head = (
        vocabulary.find(names, "noun") for names in (links["end"], links["end"].str.replace(r".* ", "", regex=True))
    )
    word = np.where((whole >= 0) & vocabulary.listed[whole], whole, head)
    word = np.where(vocabulary.lemmas[word] >= 0, vocabulary.lemmas[word], word)
    known = (np.maximum(whole, head) >= 0) & (word >= 0) & vocabulary.listed[word]
    shares = pd.DataFrame(
        {"polar": (vocabulary.senses @ polar)[word], "neutral": (vocabulary.senses @ (neutral & ~polar))[word]}
    )
    shares = shares.where(pd.Series(known), other=np.nan, axis=0).groupby(links["start"].to_numpy()).mean()
    found = ~(shares["polar"] > shares["neutral"].clip(lower=0.25))
    named = senses()[senses()["named"]]
    return found | found.index.isin(named.loc[named["lexname"].isin(_NAMED_FIELDS), "written"])


def neutral_words(vocabulary: Vocabulary, entities: pd.Series, tables: Tables) -> np.ndarray:
    """Whether each word is an identity word or a name.

    A name that is also an ordinary word or phrase ("Hope", the film "Bad Taste") leaves that word alone.
    """
    concept, every = vocabulary.words["concept"], senses()
    plain = every.loc[every["written"].str.islower() & ~every["named"], "lemma"]
    proper = every["lexname"].isin(_NAMED_FIELDS) & (every["named"] | (every["lexname"] != "noun.communication"))
    proper = every.loc[~every["written"].str.islower() & (proper | (every["lexname"] == "adj.pert")), "lemma"]
    ordinary = concept.isin(plain) | (vocabulary.lemmas >= 0) & concept.iloc[vocabulary.lemmas].isin(plain).to_numpy()
    attested = concept.isin(tables["pairs"]["concept"]) | concept.isin(
        tables["seeds"]["concept"] if "seeds" in tables else []
    )
    titled = concept.isin(entities.index[entities].str.lower()) & ~attested & ~vocabulary.listed
    identities = identity_terms()
    people = vocabulary.senses @ vocabulary.synsets["lexname"].isin(["noun.person", "noun.group"]).to_numpy() > 0.5
    qualified = people & concept.str.replace(r" .*", "", regex=True).isin(identities)
    found = (concept.isin(identities) | qualified | ~ordinary & (concept.isin(proper) | titled)).to_numpy()
    return found | (vocabulary.lemmas >= 0) & found[vocabulary.lemmas]


def sensitive_words(vocabulary: Vocabulary, neutral: np.ndarray) -> np.ndarray:
    """Names, identity words and slurs. A cluster of them would be named after one, and file all faiths under it.

    Lower-case adjectives such as "black" and "male" are ordinary words too, and are not counted.
    """
    slurs = vocabulary.senses @ vocabulary.synsets["gloss"].str.contains(language()["slur"]).to_numpy() > 0.4
    everyday = vocabulary.words["concept"].isin(
        [w for group in language()["everyday_identities"] for w in _groups()[group]]
    )
    return slurs | neutral & ((vocabulary.pos == "noun") & ~everyday.to_numpy() | ~_is_plain(vocabulary))


def identity_adjectives(vocabulary: Vocabulary) -> pd.Series:
    """By word, the defined primitive of "Greek" or "Buddhist"."""
    found = {word: name for group, name in language()["identities"].items() for word in _groups()[group]}
    words = vocabulary.words[(vocabulary.pos == "adj") & ~_is_plain(vocabulary)]
    return words["concept"].map(found).dropna()


@cache
def _groups() -> dict[str, list[str]]:
    return tomllib.loads((DATA / "identity.toml").read_text(encoding="utf-8"))


def _is_plain(vocabulary: Vocabulary) -> np.ndarray:
    """Whether WordNet writes the first sense of each word in lower case."""
    first = senses().query("rank == 0")
    words = vocabulary.find(first["lemma"], first["pos"])[first["written"].str.islower()]
    return np.isin(np.arange(len(vocabulary)), words)
