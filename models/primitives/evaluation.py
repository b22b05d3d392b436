"""Measures of the primitive level and of concepts' polarities, on the tables of a build."""

import gzip
import tomllib
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from kg.build.runner import latest_tables
from kg.build.stage import Tables
from kg.errors import KgError
from kg.home import Home
from kg.knowledge.algebra import POLAR
from kg.knowledge.pair_primitives import pair_primitive
from kg.knowledge.terms import concept_name
from kg.progress import progress
from kg.resources import nltk_folder
from kg.text.parse import Parse
from kg.text.parser import parse as parse_texts
from models.intervals import estimate
from models.labelled import senticdb
from models.primitives.definitions import anchors
from models.primitives.meaning import joined_vectors
from models.primitives.stage import run

Row = dict[str, Any]
WITHHELD = 0.2  # the share of antonym pairs that the second run is not told of
_CONTENT = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_CHECKS = tomllib.loads(Path(__file__).with_name("checks.toml").read_text(encoding="utf-8"))


class Graph:
    """Look-ups in what the primitives stage gave."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        members = tables["links"].query("type == 'EXPRESSES'")
        self.primitive = dict(zip(zip(members["start"], members["pos"], strict=True), members["end"], strict=True))
        broader = tables["links"].query("type == 'IS_A' and start_label == 'Primitive'")
        self.parents = dict(zip(broader["start"], broader["end"], strict=True))

    @cached_property
    def concepts(self) -> pd.DataFrame:
        """By concept, the `base` and `origin` of its commonest part of speech, which comes first."""
        return self.tables["base"].drop_duplicates("concept").set_index("concept")

    def reaches(self, word: str, pos: str, primitive: str) -> bool:
        own = self.primitive.get((word, pos))
        return primitive in (own, self.parents.get(own))

    def share(self, pairs: Sequence[tuple[str, str, str]]) -> list[bool]:
        """For each two words and their part of speech, whether they have one primitive."""
        return [self.primitive.get((a, pos), a) == self.primitive.get((b, pos), b) for a, b, pos in pairs]


def measure(home: Home, data: Path, senticnet: Path | None, quick: bool, seed: int) -> Iterator[Row]:
    reviews = [example.text for example in senticdb(data)]
    opinions, published = opinion_lexicon(), read_senticnet(senticnet) if senticnet else None
    tables = latest_tables(home)
    graph = Graph(tables)
    yield from counts(graph)
    yield from coverage(graph, parse_texts(reviews, home))
    yield from chain(examples(graph), synonyms(graph), antonyms(graph, antonym_pairs(tables), "known"))
    yield from chain(helping_and_harming(graph), signs(graph, opinions, published, "this build"))
    if quick:
        return
    vectors = joined_vectors(home)
    with progress("Discovering the primitives again, with antonyms withheld"):
        fewer, hidden = withhold(tables, seed)
        yield from antonyms(Graph(run(fewer, vectors)), hidden, "withheld")
    # The learned seeds come from texts that some of the opinion words were chosen from. Without them nothing can leak.
    with progress("Discovering the primitives again, without learned seeds"):
        unseeded = {name: table for name, table in tables.items() if name != "seeds"}
        yield from signs(Graph(run(unseeded, vectors)), opinions, published, "without learned seeds")


def counts(graph: Graph) -> Iterator[Row]:
    primitives = graph.tables["Primitive"]
    yield {"measure": "primitives", "n": len(primitives)}
    yield {"measure": "primitives, discovered", "n": int((primitives["origin"] == "discovered").sum())}
    yield {"measure": "memberships", "n": len(graph.primitive)}
    polar = graph.concepts[graph.concepts["base"].abs() >= POLAR]
    yield {"measure": "polar concepts", "n": len(polar)}
    yield {"measure": "polar concepts, single words", "n": int((~polar.index.str.contains(" ")).sum())}


def coverage(graph: Graph, parses: Sequence[Parse]) -> Iterator[Row]:
    """The share of nouns, verbs, adjectives and adverbs in running text that have a primitive."""
    texts = []
    for parse in parses:
        tokens = [
            (w, lemma, _CONTENT[pos])
            for w, lemma, pos in zip(parse.word, parse.lemma, parse.pos, strict=True)
            if pos in _CONTENT
        ]
        found = sum((word, pos) in graph.primitive or (lemma, pos) in graph.primitive for word, lemma, pos in tokens)
        texts.append((found, len(tokens)))
    yield {"measure": "content words with a primitive, %"} | estimate(
        texts, lambda rows: rows[:, 0].sum() / max(rows[:, 1].sum(), 1)
    )


def examples(graph: Graph) -> Iterator[Row]:
    found = {
        word: graph.reaches(word, pos, primitive)
        for pos, wanted in _CHECKS["examples"].items()
        for primitive, words in wanted.items()
        for word in words
    }
    for wanted, phrases in _CHECKS["pairs"].items():
        for phrase in phrases:
            verb, noun = (graph.primitive.get(key, "") for key in zip(phrase.split(), ("verb", "noun"), strict=True))
            found[phrase] = pair_primitive(verb, noun, graph.parents) == wanted
    missed = ", ".join(word for word, right in found.items() if not right)
    yield from _share(
        "the paper's examples that come out, %", list(found.values()), note=f"missed: {missed}" if missed else ""
    )


def synonyms(graph: Graph) -> Iterator[Row]:
    pairs = [
        (*pair, pos)
        for pos, groups in _CHECKS["synonyms"].items()
        for group in groups
        for pair in combinations(group.split(), 2)
    ]
    yield from _share("near-synonyms that share a primitive, %", graph.share(_unanchored(pairs)))


def antonyms(graph: Graph, pairs: pd.DataFrame, kind: str) -> Iterator[Row]:
    """Only pairs whose words both have a primitive count."""
    placed = [
        (a, b, pos) for a, b, pos in pairs.itertuples(index=False) if {(a, pos), (b, pos)} <= graph.primitive.keys()
    ]
    yield from _share(f"{kind} antonyms that share a primitive, %", graph.share(_unanchored(placed)))


def antonym_pairs(tables: Tables) -> pd.DataFrame:
    return tables["links"].query("type == 'ANTONYM' and source == 'wordnet'")[["start", "end", "pos"]]


def withhold(tables: Tables, seed: int) -> tuple[Tables, pd.DataFrame]:
    """Tables without some of WordNet's antonym pairs, in any source or direction, and those pairs."""
    hidden, links = antonym_pairs(tables).sample(frac=WITHHELD, random_state=seed), tables["links"]
    keys = pd.concat([hidden["start"] + "\n" + hidden["end"], hidden["end"] + "\n" + hidden["start"]])
    told = (links["type"] == "ANTONYM") & (links["start"] + "\n" + links["end"]).isin(keys)
    return tables | {"links": links[~told]}, hidden


def signs(graph: Graph, opinions: pd.Series, published: pd.Series | None, setting: str) -> Iterator[Row]:
    """Agreement with a lexicon of signs, on the words that the graph finds polar and the published SenticNet has."""
    ours = graph.concepts.reindex(opinions.index)
    polar = ours["base"].abs() >= POLAR
    yield from _share(f"opinion words that are polar, {setting}, %", polar)
    same = (
        polar
        & (ours["origin"] != "defined")
        & opinions.index.isin(opinions.index if published is None else published.index)
    )
    yield from _share(f"signs that agree, {setting}, %", (ours["base"] * opinions > 0)[same])
    if published is not None:
        yield from _share(
            "  published SenticNet 5, same words, %", (published.reindex(opinions.index) * opinions > 0)[same]
        )


def helping_and_harming(graph: Graph) -> Iterator[Row]:
    verbs = graph.tables["base"].query("pos == 'verb'").set_index("concept")["base"]
    right = {
        verb: sign * verbs.get(verb, 0) >= POLAR
        for kind, sign in (("helping", 1), ("harming", -1))
        for verb in _CHECKS[kind].split()
    }
    yield from _share("helping and harming verbs with the right sign, %", list(right.values()))
    anchored = _anchored()
    free = [right[verb] for verb in right if (verb, "verb") not in anchored]
    yield from _share("  those that are no anchors, %", free)


def opinion_lexicon() -> pd.Series:
    """Hu and Liu's words, as 1 or -1. The few that are on both lists are left out."""
    signs = []
    for side, sign in (("positive", 1), ("negative", -1)):
        lines = (
            (nltk_folder("corpora/opinion_lexicon") / f"{side}-words.txt").read_text(encoding="latin-1").splitlines()
        )
        signs.append(pd.Series(sign, sorted({line for line in lines if line and not line.startswith(";")})))
    both = pd.concat(signs)
    return both[~both.index.duplicated(keep=False)]


def read_senticnet(file: Path) -> pd.Series:
    """Polarities from SenticNet's text table, which may be gzipped."""
    try:
        with (gzip.open if file.suffix == ".gz" else open)(file, "rt", encoding="utf-8-sig") as lines:
            rows = [line.split() for line in lines if line.strip()][1:]
        return pd.Series({concept_name(concept): float(value) for concept, _, value in rows}, dtype=float)
    except (OSError, EOFError, ValueError) as error:
        raise KgError(
            f"{file} is not SenticNet's table of concept, polarity and intensity ({error}). Check --senticnet."
        ) from error


def _anchored() -> set[tuple[str, str]]:
    return set(anchors()[["concept", "pos"]].itertuples(index=False, name=None))


def _unanchored(pairs: Sequence[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    anchored = _anchored()
    return [(a, b, pos) for a, b, pos in pairs if not {(a, pos), (b, pos)} <= anchored]


def _share(measure: str, outcomes: Sequence[bool] | pd.Series, note: str = "") -> Iterator[Row]:
    figures = estimate(np.asarray(outcomes)) if len(outcomes) else {"n": 0}
    yield {"measure": measure} | figures | ({"note": note} if note else {})
