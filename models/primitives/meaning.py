"""What each word means, as vectors whose dot product is a similarity in [0, 1] or a little below."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from kg.home import Home
from models.primitives.matrices import Floats, Numbers, blocks, matrix, scale_rows, shares, unit_rows
from models.primitives.vocabulary import Vocabulary
from models.substitution.vectors import Vectors, meaning_vectors, reduce, unit, word_vectors

# Each kind of evidence's share of the similarity.
USAGE, DEFINITION, FIELD = 0.33, 0.33, 0.06
WORDNET, SUBSTITUTES, VERBNET = 0.2, 0.08, 0.08
WIDTH = 192  # of the joined vectors
SENSE_SHARPNESS = 9.0  # how far a word's vector may overrule WordNet's order of senses


def joined_vectors(home: Home) -> Vectors:
    """Word vectors beside the sentence encoder's. Where a word has only one, a linear map predicts the other."""
    spaces = [word_vectors(home), meaning_vectors(home)]
    names = pd.Index(list(dict.fromkeys(spaces[0][0] + spaces[1][0])))
    rows = [pd.Index(words).get_indexer(names) for words, _ in spaces]
    halves = [table[found] for (_, table), found in zip(spaces, rows, strict=True)]
    both = (rows[0] >= 0) & (rows[1] >= 0)
    for known, wanted, found in ((halves[0], halves[1], rows[1]), (halves[1], halves[0], rows[0])):
        given = known[both]
        mapping = np.linalg.solve(given.T @ given + np.eye(given.shape[1]), given.T @ wanted[both])
        wanted[found < 0] = unit(known[found < 0] @ mapping.astype(np.float32))
    return names.tolist(), reduce(np.hstack(halves), WIDTH)


@dataclass(frozen=True)
class Points:
    """Rows in a space that is part dense and part sparse."""

    dense: Floats
    features: sparse.csr_array

    def __getitem__(self, rows: Numbers | slice) -> "Points":
        return Points(self.dense[rows], self.features[rows])

    def similarity(self, others: "Points") -> Floats:
        result, shared = self.dense @ others.dense.T, (self.features @ others.features.T).tocoo()
        result[shared.row, shared.col] += shared.data
        return result

    def paired(self, others: "Points") -> Floats:
        """Each row's similarity to the same row of `others`."""
        return np.einsum("ij,ij->i", self.dense, others.dense) + self.features.multiply(others.features).sum(axis=1)

    def normalised(self) -> "Points":
        factors = (1 / np.sqrt(np.maximum(self.paired(self), 1e-9))).astype(np.float32)
        return Points(self.dense * factors[:, None], scale_rows(self.features, factors))

    def centres(self, members: sparse.csr_array) -> "Points":
        """The direction of each group, given groups × rows."""
        return Points(members @ self.dense, members @ self.features).normalised()


class Meanings:
    """Joins a word's usage (its vector and substitutes) with its definitions (WordNet's senses, VerbNet's classes)."""

    def __init__(self, vocabulary: Vocabulary, vectors: Vectors, verb_classes: sparse.csr_array) -> None:
        names, table = pd.Index(vectors[0]), vectors[1]
        words = vocabulary.words
        self._vocabulary, self._verb_classes = vocabulary, unit_rows(verb_classes)
        self._table, self._rows = np.vstack([table, np.zeros_like(table[:1])]), names.get_indexer(words["concept"])
        use = (words["frequency"] + 0.5 * np.diff(vocabulary.senses.indptr) + 0.01).to_numpy()
        # A vector stands for all of a word's parts of speech, so it says little of a rare one: "dog" as a verb.
        self._share = use / pd.Series(use).groupby(words["concept"]).transform("sum").to_numpy()
        self.has_vector = self._rows >= 0
        crowd = vocabulary.links.query("source == 'conceptnet'")
        mentions = words["concept"].map(pd.concat([crowd["start"], crowd["end"]]).value_counts()).fillna(0).to_numpy()
        commonness = self.has_vector * (1e5 / (self._rows + 100) + np.sqrt(mentions))
        self.frequency = 0.5 * words["frequency"].to_numpy() + self._share * commonness

        spoken = matrix(np.arange(len(words)), self._rows, np.sqrt(self._share), (len(words), len(self._table)))
        lemmas = vocabulary.senses.T @ spoken
        broader = shares(vocabulary.related("hypernym") + vocabulary.heads)
        kin = 0.5 * broader + 0.5 * shares(vocabulary.related("derived", "pertainym"))
        context = self._gloss_vectors(names)
        context += kin @ unit(lemmas @ self._table)
        self._synsets = unit(context + shares(lemmas.tocsr(), 0.5) @ self._table)
        self.senses = self._weigh_senses(unit(context), spoken)
        itself = sparse.eye_array(broader.shape[0], dtype=np.float32)
        near = 0.8 * vocabulary.heads + 0.3 * shares(vocabulary.related("verb_group", "also", "derived", "pertainym"))
        hypernyms = shares(vocabulary.related("hypernym"))
        # Sharing a hypernym that has hundreds of hyponyms says little.
        telling = scale_rows(hypernyms.T.tocsr(), 1 / (1 + hypernyms.sum(axis=0) / 60)).T
        self._surroundings = sparse.csr_array(itself + near + 0.8 * telling + 0.4 * hypernyms @ telling)
        fields = pd.factorize(vocabulary.synsets["lexname"])[0]
        self._fields = matrix(np.arange(len(fields)), fields, 1, (len(fields), fields.max() + 1))
        found = vocabulary.between("SUBSTITUTES")
        substitutes = matrix(found["word"], found["other"], found["weight"], (len(words),) * 2)
        substitutes = unit_rows(substitutes + 0.5 * substitutes.T)
        self._substitutes = unit_rows(substitutes + 0.6 * sparse.eye_array(len(words), dtype=np.float32))

    def points(self, words: Numbers) -> Points:
        first = self._points(words[:1])
        dense, features = np.empty((len(words), first.dense.shape[1]), np.float32), [first.features[:0]]
        for block in blocks(np.arange(len(words))):
            found = self._points(words[block])
            dense[block] = found.dense
            features.append(found.features)
        return Points(dense, sparse.vstack(features, format="csr"))

    def _points(self, words: Numbers) -> Points:
        senses = self.senses[words]
        defined = unit(senses @ self._synsets)
        trust = (np.sqrt(self._share[words]) * self.has_vector[words]).astype(np.float32)[:, None]
        used = unit(trust * self._table[self._rows[words]] + (1 - trust) * defined)
        dense = [(USAGE, used), (DEFINITION, defined), (FIELD, unit((senses @ self._fields).toarray()))]
        features = [
            (WORDNET, unit_rows(senses @ self._surroundings)),
            (SUBSTITUTES, self._substitutes[words]),
            (VERBNET, self._verb_classes[words]),
        ]
        return Points(
            np.hstack([share**0.5 * block for share, block in dense]),
            sparse.hstack([share**0.5 * block for share, block in features], format="csr"),
        ).normalised()

    def _gloss_vectors(self, names: pd.Index) -> Floats:
        """The rarer a word and the earlier in its gloss, the more it counts."""
        tokens = self._vocabulary.gloss_words
        rows, place = names.get_indexer(tokens), tokens.groupby(level=0).cumcount().to_numpy()
        weights = rows / (rows + 400) / (1 + place / 10)
        bags = matrix(tokens.index, rows, weights, (len(self._vocabulary.synsets), len(self._table)))
        found = unit(bags @ self._table)
        used = found.any(axis=1)
        found[used] -= found.sum(axis=0) / max(int(used.sum()), 1)
        return unit(found)

    def _weigh_senses(self, context: Floats, spoken: sparse.csr_array) -> sparse.csr_array:
        """Favour the senses that fit the word's vector, its VerbNet classmates' and its fellow anchors'."""
        anchors, senses = self._vocabulary.anchors, self._vocabulary.senses.tocoo()
        groups = pd.factorize(anchors["primitive"])[0]
        fellows = unit(matrix(groups, self._rows[anchors.index], 1, (len(anchors), len(self._table))) @ self._table)
        group = pd.Series(groups, anchors.index).reindex(senses.row, fill_value=-1).to_numpy()
        classes = unit(self._verb_classes.T @ spoken @ self._table)
        classmates, fellows = shares(self._verb_classes.power(2)), np.vstack([fellows, np.zeros_like(fellows[:1])])
        fit = np.zeros(senses.nnz)
        for block in blocks(np.arange(senses.nnz), 16384):
            words = senses.row[block]
            wanted = spoken[words] @ self._table + 2 * fellows[group[block]] + 1.5 * classmates[words] @ classes
            wanted /= np.maximum(np.linalg.norm(wanted, axis=1, keepdims=True), 1)
            fit[block] = np.einsum("ij,ij->i", wanted, context[senses.col[block]])
        return shares(matrix(senses.row, senses.col, senses.data * np.exp(SENSE_SHARPNESS * fit), senses.shape))
