"""The units that get a primitive and a polarity: concepts in a part of speech, with their WordNet senses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from kg.build.stage import Tables
from kg.knowledge.terms import PARTS
from kg.resources import wordnet
from loaders.wordnet import pointers, senses
from models.primitives.definitions import anchors
from models.primitives.matrices import Numbers, matrix, pick, shares


@dataclass(frozen=True)
class Vocabulary:
    """A "word" is a row of `words`, and may be a phrase. Look-ups give -1 for what is not there."""

    words: pd.DataFrame  # concept, pos, frequency, in_graph, verb (of a participle); commonest part of speech first
    links: pd.DataFrame  # between concepts: start, type, end, pos, weight, source
    synsets: pd.DataFrame  # by name: lemma (the first), lexname, gloss
    senses: sparse.csr_array  # words × synsets: the share of a word's use
    pointers: pd.DataFrame  # relation; synset and target as rows of `synsets`; word and other as rows of `words`

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def _directory(self) -> tuple[pd.Index, Numbers]:
        return _directory(self.words)

    @cached_property
    def pos(self) -> np.ndarray:
        return self.words["pos"].to_numpy(str)

    @cached_property
    def listed(self) -> np.ndarray:
        """Whether WordNet has the word."""
        return np.diff(self.senses.indptr) > 0

    @cached_property
    def anchors(self) -> pd.DataFrame:
        """The anchors of the defined primitives, by word."""
        found = anchors()
        return found.set_index(self.find(found["concept"], found["pos"]))

    @cached_property
    def lemmas(self) -> Numbers:
        """The word that each inflected one is a form of."""
        forms, lemmas = self.between("FORM_OF"), np.full(len(self), -1)
        forms = forms[~self.listed[forms["word"]] & self.listed[forms["other"]]]
        lemmas[forms["word"]] = forms["other"]
        return lemmas

    def find(self, concepts: ArrayLike, pos: ArrayLike | None = None) -> Numbers:
        """Words by concept and part of speech; the commonest part where that is missing."""
        return _find(*self._directory, concepts, pos)

    def between(self, kind: str) -> pd.DataFrame:
        """The links of one type, with `word` and `other` for their ends, in every part of speech that both have."""
        links, (names, rows) = self.links[self.links["type"] == kind], self._directory
        starts, ends = rows[names.get_indexer(links["start"])], rows[names.get_indexer(links["end"])]
        found = []
        for column, pos in enumerate(PARTS):
            kept = (starts[:, column] >= 0) & (ends[:, column] >= 0) & (links["pos"].fillna(pos) == pos).to_numpy()
            found.append(links[kept].assign(word=starts[kept, column], other=ends[kept, column]))
        return pd.concat(found, ignore_index=True)

    def related(self, *relations: str) -> sparse.csr_array:
        """Synsets × synsets, by WordNet's pointers."""
        found = self.pointers[self.pointers["relation"].isin(relations)].drop_duplicates(["synset", "target"])
        return matrix(found["synset"], found["target"], 1, (len(self.synsets),) * 2)

    @cached_property
    def heads(self) -> sparse.csr_array:
        """Synsets × synsets: from a satellite adjective to the head of its cluster."""
        satellite = np.asarray(self.synsets.index.str.contains(r"\.s\.\d+$"))
        similar = self.related("similar").tocoo()
        return matrix(np.where(satellite[similar.row], similar.row, -1), similar.col, 1, similar.shape)

    @cached_property
    def gloss_words(self) -> pd.Series:
        """The words of the first clause of each gloss in use, in order, by the synset's row."""
        used = np.unique(self.senses.indices)
        glosses = self.synsets["gloss"].iloc[used].set_axis(used).str.lower()
        glosses = glosses.str.replace(r"\([^)]*\)", " ", regex=True).str.replace(r"[^a-z;]+", " ", regex=True)
        return glosses.str.replace(";", " ; ").str.split().explode().dropna().astype("str")


def read_vocabulary(tables: Tables, spellings: Sequence[str]) -> Vocabulary:
    """The graph's words, the past participles of its verbs that are among `spellings`, and the anchors.

    Anchors that the graph lacks are added so that a small graph has the same defined primitives.
    """
    parts = tables["parts"].sort_values("rank", kind="stable").assign(in_graph=True)
    participles = _participles({*spellings, *parts["concept"].tolist()}, set(parts.query("pos == 'verb'")["concept"]))
    added = pd.concat([anchors(), pd.DataFrame({"concept": participles.index, "pos": "adj"})])
    added = added.assign(frequency=0.0, in_graph=False)
    words = pd.concat([parts, added])[["concept", "pos", "frequency", "in_graph"]]
    words = words.drop_duplicates(["concept", "pos"]).sort_values("concept", kind="stable", ignore_index=True)
    directory = _directory(words)
    words["verb"] = _find(*directory, words["concept"].map(participles).where(words["pos"] == "adj"), "verb")

    links = tables["links"]
    between = (links["start_label"] == "Concept") & (links["end_label"] == "Concept") & (links["type"] != "COMPOSED_OF")
    links = links.reindex(columns=["start", "type", "end", "pos", "weight", "score", "source"])[between]
    links = links.assign(pos=links["pos"].astype("str"), weight=links.pop("score").fillna(links["weight"]).fillna(1.0))

    common = senses()[~senses()["named"]]
    synsets = common.drop_duplicates("synset").set_index("synset")[["lemma", "lexname", "gloss"]]
    # A sense that is written with a capital is seldom meant by the plain word: "Turkey", "Bull".
    use = (common["count"] + 1 / (common["rank"] + 1)) * np.where(common["written"].str.islower(), 1, 0.2)
    rows, columns = _find(*directory, common["lemma"], common["pos"]), synsets.index.get_indexer(common["synset"])

    arrows = pointers()
    ends = {end: synsets.index.get_indexer(arrows[end]) for end in ("synset", "target")}
    part = common.drop_duplicates("synset")["pos"].to_numpy(str)
    for name, lemma, end in (("word", "lemma", "synset"), ("other", "target_lemma", "target")):
        ends[name] = _find(*directory, arrows[lemma], pick(part, ends[end], "other"))
    numbered = pd.DataFrame(ends | {"relation": arrows["relation"].astype("category")})
    sense_matrix = shares(matrix(rows, columns, use, (len(words), len(synsets))))
    return Vocabulary(words, links, synsets, sense_matrix, numbered.query("synset >= 0 and target >= 0"))


def _participles(spellings: set[str], verbs: set[str]) -> pd.Series:
    """The verb of each past participle."""
    found = {
        word: wordnet().morphy(word, "v") for word in sorted(w for w in spellings if w.endswith(("ed", "en", "rn")))
    }
    return pd.Series({word: verb for word, verb in found.items() if verb in verbs and verb != word}, dtype="str")


def _directory(words: pd.DataFrame) -> tuple[pd.Index, Numbers]:
    """Concepts, and for each its word in every part of speech and then in its commonest. A last row says -1."""
    codes, names = pd.factorize(words["concept"])
    rows = np.full((len(names) + 1, len(PARTS) + 1), -1)
    rows[codes, pd.Index(PARTS).get_indexer(words["pos"])] = np.arange(len(words))
    rows[:-1, -1] = np.unique(codes, return_index=True)[1]
    return names, rows


def _find(names: pd.Index, rows: Numbers, concepts: ArrayLike, pos: ArrayLike | None) -> Numbers:
    if pos is None or isinstance(pos, str):
        return rows[names.get_indexer(concepts), PARTS.index(pos) if pos else -1]
    return rows[names.get_indexer(concepts), pd.Index(PARTS).get_indexer(pos)]
