"""The build's stage that discovers the primitives and gives every concept its base polarity."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kg import weights
from kg.build.stage import Stage, Tables
from kg.home import Home
from kg.knowledge.algebra import POLAR
from models.primitives import interactions, moods
from models.primitives.affective_space import affective_space, graph_features, valence
from models.primitives.composition import find_pairs, phrase_polarities, phrase_primitives, well_formed
from models.primitives.diffusion import diffused_polarity, influence, seed_values
from models.primitives.discovery import Clusters, discover
from models.primitives.matrices import Floats, pick
from models.primitives.meaning import Meanings, joined_vectors
from models.primitives.names import neutral_entities, neutral_words, sensitive_words
from models.primitives.naming import describe
from models.primitives.tables import base_table, concept_table, link_table, primitive_table
from models.primitives.taxonomy import in_fields
from models.primitives.tidying import tidy
from models.primitives.verb_classes import VerbClasses, read_verb_classes
from models.primitives.vocabulary import Vocabulary, read_vocabulary
from models.primitives.vote import ballots, settle, vote
from models.substitution.vectors import MODEL, Vectors

FAINT = 0.15  # below this, what reaches a noun is mostly its topic's polarity and not its own


def stages(home: Home) -> list[Stage]:
    settings = {"vectors": weights.fingerprint(MODEL, home)}
    return [Stage("primitives", lambda tables: run(tables, joined_vectors(home)), settings)]


def run(tables: Tables, vectors: Vectors) -> Tables:
    """Diffuse polarity from the seeds, cluster the words, let each cluster vote, and pass the results on to phrases."""
    vocabulary = read_vocabulary(tables, vectors[0])
    entities = neutral_entities(vocabulary, tables)
    neutral = neutral_words(vocabulary, entities, tables)
    words, strengths = _diffuse(vocabulary, tables, neutral)
    own = words["base"].to_numpy()

    classes = read_verb_classes(vocabulary, tables)
    meanings = Meanings(vocabulary, vectors, classes.with_families())
    apart = sensitive_words(vocabulary, neutral)
    clusters = discover(vocabulary, meanings, own.astype(np.float32), apart)
    clusters, primitives = tidy(vocabulary, meanings, clusters, describe(vocabulary, meanings, clusters), apart)
    words = words.assign(label=clusters.label, similarity=clusters.similarity, frequency=meanings.frequency)
    say = np.log(2 + meanings.frequency) * clusters.similarity
    del meanings

    space = _space(vocabulary, np.column_stack([own, moods.dimensions(strengths, own) / 2]))
    sides = ballots(own, words["fixed"].to_numpy(), valence(space, np.where(words["fixed"], own, 0)))
    primitives["base"] = vote(clusters.voters, say, sides, own, clusters.parents)
    primitives["effect"] = interactions.effects(classes, clusters.voters, clusters.parents, len(primitives))
    words = _inflect(vocabulary, settle(words.assign(side=sides), primitives))
    relations = _relations(vocabulary, classes, clusters, say, primitives)

    words, primitives, strengths = _compose(vocabulary, tables["pairs"], words, primitives, relations, strengths)
    words = words.join(vocabulary.words.drop(columns="frequency"))
    # A participle that the graph lacks enters it if it has a primitive.
    words["kept"] = words["in_graph"] | (words["verb"] >= 0) & (words["label"] >= 0)
    return {
        "Primitive": primitive_table(primitives, words, say, strengths, space),
        "Concept": concept_table(words, strengths, space),
        "Entity": entities.rename("neutral").rename_axis("name").reset_index(),
        "parts": words.loc[words["kept"] & ~words["in_graph"], ["concept", "pos"]].assign(frequency=0.0, rank=9),
        "base": base_table(words),
        "links": link_table(primitives["name"], relations, words),
    }


def _diffuse(vocabulary: Vocabulary, tables: Tables, neutral: NDArray[np.bool_]) -> tuple[pd.DataFrame, Floats]:
    """Each word's base, origin, fixed and neutral, and the strengths of its moods."""
    between, words = influence(vocabulary), seed_values(vocabulary, tables.get("seeds"), neutral)
    fixed = words["fixed"].to_numpy()
    doubtful = vocabulary.senses @ in_fields(vocabulary, "impartial") + (vocabulary.pos == "other")
    reached = diffused_polarity(between, words["base"].to_numpy(), fixed) * (1 - doubtful / 2)
    words = words.assign(
        base=words["base"].where(fixed, reached), origin=words["origin"].where(fixed, "diffusion"), neutral=neutral
    )
    return words, moods.mood_strengths(vocabulary, between, tables["Concept"])


def _space(vocabulary: Vocabulary, affect: NDArray[np.float64]) -> Floats:
    concepts, names = pd.factorize(vocabulary.words["concept"])
    return affective_space(graph_features(names, vocabulary.links)[concepts], affect.astype(np.float32))


def _inflect(vocabulary: Vocabulary, words: pd.DataFrame) -> pd.DataFrame:
    """Faint polarities go, and an inflected word takes its lemma's."""
    base, free = words["base"].to_numpy().copy(), ~words["fixed"].to_numpy()
    base[free & (np.abs(base) < np.where(np.isin(vocabulary.pos, ["noun", "other"]), FAINT, POLAR))] = 0
    forms = free & (vocabulary.lemmas >= 0)
    base[forms] = base[vocabulary.lemmas[forms]]
    return words.assign(base=base, origin=words["origin"].mask(free & (base == 0), "none"))


def _relations(
    vocabulary: Vocabulary, classes: VerbClasses, clusters: Clusters, say: Floats, primitives: pd.DataFrame
) -> pd.DataFrame:
    parents, base = clusters.parents, primitives["base"].to_numpy()
    parents = parents[base[parents.index] * base[parents["parent"]] >= 0]
    found = [
        interactions.defined_links(),
        parents.rename(columns={"parent": "end"}).assign(start=parents.index, type="IS_A"),
        interactions.opposites(vocabulary, clusters.voters, say, primitives),
        interactions.results(vocabulary, classes, clusters.label, primitives),
    ]
    found_links = pd.concat(found, ignore_index=True)
    # Two primitives have one link at most: a narrow one is not also the opposite of its parent.
    ends = np.sort(found_links[["start", "end"]].to_numpy(int), axis=1)
    return found_links[~pd.DataFrame(ends).duplicated()]


def _compose(
    vocabulary: Vocabulary,
    pair_table: pd.DataFrame,
    words: pd.DataFrame,
    primitives: pd.DataFrame,
    relations: pd.DataFrame,
    strengths: Floats,
) -> tuple[pd.DataFrame, pd.DataFrame, Floats]:
    """Words, primitives and moods with the phrases' own filled in."""
    pairs, words, strengths = find_pairs(vocabulary, pair_table), words.copy(), strengths.copy()
    effect = pick(primitives["effect"], words["label"], 0)
    phrases = phrase_polarities(vocabulary, pairs, words["base"].to_numpy(), effect)
    phrases = phrases[~words["fixed"].to_numpy()[phrases.index]]
    words.loc[phrases.index, "base"] = phrases["base"]
    words.loc[phrases.index, "origin"] = np.where(phrases["base"] != 0, "phrase", "none")
    strengths[phrases.index] = strengths[phrases["lead"]]

    parents = relations.query("type == 'IS_A'").set_index("start").rename(columns={"end": "parent"})
    pairs = well_formed(vocabulary, pairs[~words["neutral"].to_numpy()[pairs["word"]]])
    members, made = phrase_primitives(pairs, words, primitives, parents)
    words.loc[members.index, "label"] = members["label"]
    words.loc[members.index, "similarity"] = members["similarity"].astype(np.float32)
    return words, pd.concat([primitives, made]), strengths
