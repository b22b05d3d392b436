"""The build's stage that discovers the primitives and gives every concept its base polarity."""

from dataclasses import replace

import numpy as np
import pandas as pd

from kg import weights
from kg.build.stage import Stage, Tables, links
from kg.home import Home
from kg.knowledge.algebra import POLAR
from models.primitives import interactions, moods
from models.primitives.affective_space import affective_space, graph_features, valence
from models.primitives.clustering import membership
from models.primitives.composition import find_pairs, phrase_polarities, phrase_primitives, well_formed
from models.primitives.definitions import definitions
from models.primitives.diffusion import diffused_polarity, influence, seed_values
from models.primitives.discovery import SMALLEST, Clusters, discover
from models.primitives.matrices import Floats, pick, shares
from models.primitives.meaning import Meanings, joined_vectors
from models.primitives.names import neutral_entities, neutral_words
from models.primitives.naming import describe
from models.primitives.taxonomy import in_fields
from models.primitives.verb_classes import read_verb_classes
from models.primitives.vocabulary import Vocabulary, read_vocabulary
from models.primitives.vote import ballots, settle, vote
from models.substitution.vectors import MODEL, Vectors, unit

EMBEDDED = 40_000  # concepts that keep their place in AffectiveSpace, the most frequent ones
FAINT = 0.15  # a diffused polarity below this is noise


def stages(home: Home) -> list[Stage]:
    settings = {"vectors": weights.fingerprint(MODEL, home)}
    return [Stage("primitives", lambda tables: run(tables, joined_vectors(home)), settings)]


def run(tables: Tables, vectors: Vectors) -> Tables:
    vocabulary = read_vocabulary(tables, vectors[0])
    entities = neutral_entities(vocabulary, tables)
    neutral = neutral_words(vocabulary, entities, tables)

    between = influence(vocabulary)
    words = seed_values(vocabulary, tables.get("seeds"), neutral).assign(neutral=neutral)
    fixed = words["fixed"].to_numpy()
    own = np.where(fixed, words["base"], diffused_polarity(between, words["base"].to_numpy(), fixed))
    own = np.where(fixed, own, own * (1 - 0.5 * (vocabulary.senses @ in_fields(vocabulary, "impartial"))))
    strengths = moods.mood_strengths(vocabulary, between, tables["Concept"])

    classes = read_verb_classes(vocabulary, tables)
    meanings = Meanings(vocabulary, vectors, classes.with_families())
    clusters = _tidy(vocabulary, discover(vocabulary, meanings, own.astype(np.float32)))
    primitives = describe(vocabulary, meanings, clusters)

    space = _space(vocabulary, np.column_stack([own, moods.dimensions(strengths, own) / 2]))
    sides = ballots(own, fixed, valence(space, words["base"].to_numpy()))
    voters, say = (
        np.where(clusters.source < 0, clusters.label, -1),
        np.log(2 + meanings.frequency) * clusters.similarity,
    )
    primitives["base"] = vote(voters, say, sides, own, len(primitives))
    primitives["effect"] = interactions.effects(classes, voters, clusters.parents, len(primitives))
    words = words.assign(base=own, side=sides, label=clusters.label, similarity=clusters.similarity)
    words = settle(words.assign(origin=words["origin"].where(fixed, "diffusion")), primitives)
    words.loc[~fixed & (words["base"].abs() < FAINT), ["base", "origin"]] = [0.0, "none"]

    parents, base = clusters.parents, primitives["base"].to_numpy()
    parents = parents[base[parents.index] * base[parents["parent"]] >= 0]
    relations = [
        interactions.defined_links(),
        parents.rename(columns={"parent": "end"}).assign(start=parents.index, type="IS_A"),
        interactions.opposites(vocabulary, voters, primitives),
        interactions.results(vocabulary, classes, clusters.label, primitives),
    ]

    pairs = find_pairs(vocabulary, tables["pairs"])
    phrases = phrase_polarities(
        vocabulary, pairs, words["base"].to_numpy(), pick(primitives["effect"], words["label"], 0)
    )
    phrases = phrases[~fixed[phrases.index]]
    words.loc[phrases.index, "base"] = phrases["base"]
    words.loc[phrases.index, "origin"] = np.where(phrases["base"] != 0, "phrase", "none")
    strengths[phrases.index] = strengths[phrases["lead"]]
    members, made = phrase_primitives(
        well_formed(vocabulary, pairs[~neutral[pairs["word"]]]), words, primitives, parents
    )
    words.loc[members.index, "label"] = members["label"]
    words.loc[members.index, "similarity"] = members["similarity"].astype(np.float32)
    primitives = pd.concat([primitives, made])

    words = pd.concat([vocabulary.words, words], axis=1).assign(frequency=meanings.frequency)
    # A participle enters the graph if it names a primitive's state.
    words["kept"] = words["in_graph"] | (words["verb"] >= 0) & (words["label"] >= 0)
    return {
        "Primitive": _primitive_table(primitives, words, say, strengths, space),
        "Concept": _concept_table(words, strengths, space),
        "Entity": entities.rename("neutral").rename_axis("name").reset_index(),
        "parts": words.loc[words["kept"] & ~words["in_graph"], ["concept", "pos"]].assign(frequency=0.0, rank=9),
        "base": words.loc[words["kept"], ["concept", "pos", "base", "origin", "note"]].assign(base=_rounded),
        "links": _links(primitives["name"], pd.concat(relations), words),
    }


def _tidy(vocabulary: Vocabulary, clusters: Clusters) -> Clusters:
    """Participles follow their result verbs, opposites part, and what is left of each cluster is numbered in order."""
    first, label, similarity = len(definitions()), clusters.label.copy(), clusters.similarity.copy()
    outcome, verb = (
        interactions.follow_result_verbs(vocabulary, label, clusters.parents),
        vocabulary.words["verb"].to_numpy(),
    )
    moved = (outcome >= 0) & ((label < 0) | (label >= first))
    label[moved], similarity[moved] = outcome[moved], 0.9 * similarity[verb[moved]]
    source = np.where(moved, verb, clusters.source)
    one, other = clusters.opposed.nonzero()
    label[one[(label[one] == label[other]) & (similarity[one] <= similarity[other]) & (similarity[one] < 1)]] = -1
    sizes = np.bincount(label[(label >= 0) & (source < 0)], minlength=max(first, clusters.label.max() + 1))
    kept = (sizes >= SMALLEST) | (np.arange(len(sizes)) < first)
    numbers = np.where(kept, kept.cumsum() - 1, -1)
    parents = clusters.parents[kept[clusters.parents.index]]
    return replace(
        clusters,
        label=pick(numbers, label, -1),
        similarity=similarity,
        source=source,
        parents=parents.set_axis(numbers[parents.index]),
    )


def _space(vocabulary: Vocabulary, affect: np.ndarray) -> Floats:
    concepts, names = pd.factorize(vocabulary.words["concept"])
    return affective_space(graph_features(names, vocabulary.links)[concepts], affect.astype(np.float32))


def _rounded(words: pd.DataFrame) -> pd.Series:
    return words["base"].where(words["origin"] == "seed", words["base"].round(3))


def _embeddings(space: Floats) -> list[list[float]]:
    return space.astype(float).round(3).tolist()


def _primitive_table(
    primitives: pd.DataFrame, words: pd.DataFrame, say: Floats, strengths: Floats, space: Floats
) -> pd.DataFrame:
    members = shares(membership(words["label"].to_numpy(), say + 0.1, len(primitives)))
    felt = members @ strengths
    for number, one in enumerate(definitions()):
        felt[number] += np.array(moods.MOODS) == one.mood
    counts = words.query("kept and label >= 0").groupby("label")["concept"].nunique()
    table = primitives.assign(
        base=primitives["base"].round(3),
        members=counts.reindex(primitives.index, fill_value=0),
        embedding=_embeddings(unit(members @ space)),
    )
    return table.join(moods.affect(felt, table["base"].to_numpy()))


def _concept_table(words: pd.DataFrame, strengths: Floats, space: Floats) -> pd.DataFrame:
    kept = words[words["kept"]]
    main = kept.drop_duplicates("concept")
    polar = main[main["base"].abs() >= POLAR]
    use = kept.groupby("concept")["frequency"].transform("sum")[main.index]
    placed = use[(use > 0) & space.any(axis=1)[main.index]].nlargest(EMBEDDED).index
    table = moods.affect(strengths[polar.index], polar["base"].to_numpy()).set_axis(polar.index)
    table = table.join(pd.Series(_embeddings(space[placed]), placed, dtype=object, name="embedding"), how="outer")
    table = table.reindex(table.index.union(main.index[~main["in_graph"]]))
    return table.assign(name=words["concept"]).reset_index(drop=True)


def _links(names: pd.Series, relations: pd.DataFrame, words: pd.DataFrame) -> pd.DataFrame:
    relations = relations.assign(
        start=relations["start"].map(names),
        end=relations["end"].map(names),
        strength=relations["strength"].astype(float).round(3),
    )
    members = words.query("kept and label >= 0")
    expresses = pd.DataFrame(
        {
            "start": members["concept"],
            "end": members["label"].map(names),
            "pos": members["pos"],
            "similarity": members["similarity"].astype(float).round(3),
        }
    )
    return pd.concat(
        [links(relations, "Primitive", "Primitive"), links(expresses, "Concept", "Primitive", "EXPRESSES")],
        ignore_index=True,
    )
