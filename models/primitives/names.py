"""Names and identity words, which get no polarity: a person, place, people, faith, brand, work or organisation."""

import numpy as np
import pandas as pd

from kg.build.stage import Tables
from kg.text.names import identity_terms
from loaders.wordnet import senses
from models.primitives.definitions import language
from models.primitives.taxonomy import ancestors
from models.primitives.vocabulary import Vocabulary

_NAMED_FIELDS = [f"noun.{name}" for name in ("person", "location", "group", "object", "artifact", "communication")]


def neutral_entities(vocabulary: Vocabulary, tables: Tables) -> pd.Series:
    """By entity: whether it is neutral. Diseases, disasters and other things whose concepts are known are not."""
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
    found = ~((shares["polar"] > shares["neutral"]) | (shares["neutral"] < 0.05))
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
