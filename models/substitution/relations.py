"""Making the thesaurus: links between words from WordNet, Wiktionary's translations and Moby, as sparse matrices."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, diags_array

from kg.knowledge.terms import PARTS
from models.substitution.inflection import FORMS, Irregular, inflect
from models.substitution.thesaurus import LEVELS, RELATIONS, Pairs, Thesaurus, pair_keys
from models.substitution.vectors import Floats, reduce

PHRASAL_VERB = re.compile(
    r"[a-z]+ (up|down|out|off|in|on|over|away|back|about|around|through|along|for|to|with|into|after|at|by)"
)
GRAPH_DIMENSIONS = 80
STRONGEST = {
    "synonym": 40,
    "broader": 12,
    "similar": 16,
    "sibling": 4,
    "gloss": 8,
    "translation": 12,
    "moby": 12,
    "antonym": 60,
}
"""How many links of each relation an entry keeps."""
FUNCTION_WORDS = 60
"""So many of the commonest words tell nothing in a gloss."""


def choose_lemmas(senses: pd.DataFrame, counts: Mapping[str, int], has_vector: Mapping[str, object]) -> list[str]:
    """WordNet's words that are in use, and its phrasal verbs, commonest first."""
    chosen = set()
    for lemma, pos, tagged in senses.loc[~senses["named"], ["lemma", "pos", "count"]].itertuples(index=False):
        single = lemma.isalpha() and lemma in has_vector and (counts.get(lemma, 0) >= 2 or tagged or pos == "verb")
        if single or (tagged and pos != "noun") or (pos == "verb" and PHRASAL_VERB.fullmatch(lemma)):
            chosen.add(lemma)
    return sorted(chosen, key=lambda lemma: (-counts.get(lemma, 0), lemma))


def make_thesaurus(
    lemmas: Sequence[str],
    senses: pd.DataFrame,
    pointers: pd.DataFrame,
    translations: pd.DataFrame,
    moby: Iterable[Sequence[str]],
    irregular: Irregular,
    sentences: Sequence[Sequence[str]],
) -> Thesaurus:
    """`translations` has `synset` and `word`; each list of `moby` is a word, then the words related to it."""
    counts = Counter(word for sentence in sentences for word in sentence)
    words = list(dict.fromkeys([*lemmas, *sorted(word for word, count in counts.items() if count >= 5)]))
    numbers = {word: number for number, word in enumerate(words)}
    wordnet = _WordNet(lemmas, senses[senses["lemma"].isin(lemmas) & ~senses["named"]], pointers, irregular)
    related = _moby(moby, wordnet.numbers)
    relations = wordnet.relations() | {"translation": wordnet.translated(translations)}
    graph = _graph_vectors(related, [wordnet.by_lemma @ relations[name] for name in RELATIONS[:-2]])
    relations["moby"] = _closest(wordnet.same_part(wordnet.by_lemma.T @ related), graph)
    bigrams = _bigrams(sentences, numbers)
    frequency = [_count(word, counts, numbers, bigrams) for word in words]
    return Thesaurus(
        words, np.log1p(frequency, dtype=np.float32), *wordnet.usage(), _table(relations), bigrams, irregular
    )


def _matrix(rows: Iterable[int], columns: Iterable[int], values: object, shape: tuple[int, int]) -> csr_array:
    rows, columns = np.fromiter(rows, np.int32), np.fromiter(columns, np.int32)
    return csr_array((np.broadcast_to(np.asarray(values, np.float32), rows.shape), (rows, columns)), shape=shape)


def _normalized(matrix: csr_array) -> csr_array:
    return csr_array(diags_array(1 / np.sqrt(matrix.power(2).sum(axis=1)).clip(1e-9)) @ matrix)


class _WordNet:
    """Matrices from entries to lemmas, each sense weighing as much as it is used."""

    def __init__(self, lemmas: Sequence[str], senses: pd.DataFrame, pointers: pd.DataFrame, irregular: Irregular):
        self.numbers = {lemma: number for number, lemma in enumerate(lemmas)}
        self.synsets = {name: number for number, name in enumerate(senses["synset"].unique())}
        self.size, self.irregular = len(lemmas), irregular
        number, synset = senses["lemma"].map(self.numbers), senses["synset"].map(self.synsets)
        entry = number * len(PARTS) + senses["pos"].map(PARTS.index)
        use = senses["count"] + 1 / (senses["rank"] + 1)
        share = use / use.groupby(entry).transform("sum")
        self.senses = senses.assign(number=number, entry=entry, use=use, share=share)
        self.pointers = pointers[pointers["synset"].isin(self.synsets) & pointers["target"].isin(self.synsets)]
        self.entries = self.size * len(PARTS)
        self.means = _matrix(entry, synset, share, (self.entries, len(self.synsets)))
        self.members = _matrix(synset, number, share**0.5, (len(self.synsets), self.size))
        part_share = (use / use.groupby(number).transform("sum")).groupby(entry).sum()
        self.by_lemma = _matrix(part_share.index // len(PARTS), part_share.index, part_share, (self.size, self.entries))

    def usage(self) -> tuple[np.ndarray, Floats]:
        senses = np.bincount(self.senses["entry"], minlength=self.entries).astype(np.uint8)
        return senses.reshape(-1, len(PARTS)), self.by_lemma.sum(axis=0).reshape(-1, len(PARTS))

    def relations(self) -> dict[str, csr_array]:
        up, near = self._arrows("hypernym"), self._arrows("similar", "also", "verb_group")
        heads = up + self._arrows("similar")
        siblings = heads @ diags_array(1 / np.sqrt(heads.sum(axis=0)).clip(1)) @ heads.T
        return {
            "synonym": self.means @ self.members,
            "broader": self.means @ (up + 0.2 * up @ up) @ self.members,
            "similar": self.means @ near @ self.members,
            "sibling": self.means @ siblings @ self.members,
            "gloss": self.same_part(self.means @ self._glosses()),
            "antonym": self._antonyms(),
        }

    def translated(self, translations: pd.DataFrame) -> csr_array:
        """Words that share translations are paraphrases (Bannard and Callison-Burch 2005)."""
        known = translations[translations["synset"].isin(self.synsets)]
        foreign, names = pd.factorize(known["word"])
        spoken = _matrix(known["synset"].map(self.synsets), foreign, 1, (len(self.synsets), len(names)))
        profiles = _normalized(self.means.sqrt() @ spoken)
        shared = (profiles @ profiles.T).tocoo()
        same = shared.row % len(PARTS) == shared.col % len(PARTS)
        return _matrix(shared.row[same], shared.col[same] // len(PARTS), shared.data[same], (self.entries, self.size))

    def same_part(self, matrix: csr_array) -> csr_array:
        cells = matrix.tocoo()
        kept = self.usage()[0][cells.col, cells.row % len(PARTS)] > 0
        return _matrix(cells.row[kept], cells.col[kept], cells.data[kept], matrix.shape)

    def _arrows(self, *relations: str) -> csr_array:
        arrows = self.pointers[self.pointers["relation"].isin(relations)]
        start, end = (arrows[column].map(self.synsets) for column in ("synset", "target"))
        return _matrix(start, end, 1, (len(self.synsets),) * 2)

    def _glosses(self) -> csr_array:
        """A gloss opens with its most telling words."""
        lemma_of = {
            inflect(lemma, "verb", form, self.irregular, {}): number
            for lemma, number in self.numbers.items()
            for form in FORMS["verb"][:-1]
        } | self.numbers
        cells = []
        for synset, gloss in self.senses.drop_duplicates("synset")[["synset", "gloss"]].itertuples(index=False):
            words = [lemma_of.get(word, 0) for word in re.findall(r"[a-z]+", re.sub(r"\(.*?\)", "", gloss))]
            telling = [word for word in words if word >= min(FUNCTION_WORDS, self.size // 100 + 1)]
            cells += [
                (self.synsets[synset], word, (place * len(telling) + len(telling)) ** -0.5)
                for place, word in enumerate(telling)
            ]
        rows, columns, values = zip(*cells, strict=True)
        return _matrix(rows, columns, values, (len(self.synsets), self.size))

    def _antonyms(self) -> csr_array:
        """Direct antonyms at full strength, then their synonyms and similar adjectives, more weakly."""
        arrows = self.pointers[
            (self.pointers["relation"] == "antonym") & self.pointers["target_lemma"].isin(self.numbers)
        ]
        direct = arrows.merge(self.senses[["synset", "lemma", "entry"]]).drop_duplicates(["entry", "target_lemma"])
        opposed, similar = self._arrows("antonym").sign(), self._arrows("similar")
        around = opposed + 0.5 * (opposed @ similar + similar @ opposed)
        indirect = (self.means @ around @ self.members).minimum(1) / 2
        return indirect.maximum(_matrix(direct["entry"], direct["target_lemma"].map(self.numbers), 1, indirect.shape))


def _moby(lists: Iterable[Sequence[str]], numbers: Mapping[str, int]) -> csr_array:
    """1 where each word lists the other, and a half where only one does."""
    known = [[numbers[word] for word in words if word in numbers] for words in lists if words[0] in numbers]
    rows = (words[0] for words in known for _ in words[1:])
    listed = _matrix(rows, (word for words in known for word in words[1:]), 1, (len(numbers),) * 2).sign()
    return (listed + listed.T) / 2


def _graph_vectors(moby: csr_array, relations: Sequence[csr_array]) -> Floats:
    """A vector for each lemma that sums up all its links."""
    from sklearn.utils.extmath import randomized_svd

    graph = _normalized(moby) + _normalized(sum(matrix + matrix.T for matrix in relations))
    graph = _normalized(graph @ diags_array(graph.sum(axis=0).clip(1e-3) ** -0.25))
    axes, strengths, _ = randomized_svd(graph, min(GRAPH_DIMENSIONS, graph.shape[0]), n_iter=3, random_state=0)
    return reduce(axes * strengths**0.5, GRAPH_DIMENSIONS)


def _closest(moby: csr_array, graph: Floats) -> csr_array:
    """Moby's lists are long and unordered. Words that share most of their links come first, and common ones."""
    cells = moby.tocoo()
    blocks = np.array_split(np.arange(cells.nnz), cells.nnz // 50_000 + 1)
    alike = np.concatenate(
        [np.einsum("ij,ij->i", graph[cells.row[b] // len(PARTS)], graph[cells.col[b]]) for b in blocks]
    )
    common = 1 - 0.5 * np.sqrt(cells.col / len(graph))
    return _matrix(cells.row, cells.col, alike.clip(0) ** 2 * common * cells.data**0.25, moby.shape)


def _table(relations: Mapping[str, csr_array]) -> Pairs:
    """The pairs that are among an entry's strongest in any relation, with their strength in all."""
    chosen = []
    for name, matrix in relations.items():
        cells = matrix.tocoo()
        order = np.lexsort((-cells.data, cells.row))
        row, column, value = cells.row[order], cells.col[order], cells.data[order]
        place = np.arange(len(row)) - np.searchsorted(row, row)
        kept = (place <= STRONGEST[name]) & (row // len(PARTS) != column) & (value > 2.0**-LEVELS)
        chosen.append(pair_keys(row[kept], column[kept]))
    keys = np.unique(np.concatenate(chosen))
    strengths = np.stack(
        [csr_array(relations[name]).sorted_indices()[keys >> 24, keys & 0xFFFFFF] for name in RELATIONS], axis=1
    )
    levels = np.round(LEVELS + np.log2(strengths.clip(2.0 ** (1 - LEVELS), 1))) * (strengths > 0)
    return Pairs(keys, levels.astype(np.uint8))


def _bigrams(sentences: Iterable[Sequence[str]], numbers: Mapping[str, int]) -> Pairs:
    stream = np.fromiter((numbers.get(word, -1) for sentence in sentences for word in (*sentence, "")), np.int64)
    keys, counts = np.unique(pair_keys(stream[:-1], stream[1:]), return_counts=True)
    kept = (keys >= 0) & (counts >= 2)
    return Pairs(keys[kept], np.round(2 * np.log2(counts[kept])).astype(np.uint8)[:, None])


def _count(word: str, counts: Mapping[str, int], numbers: Mapping[str, int], bigrams: Pairs) -> float:
    """A phrase is as common as its rarest pair of words."""
    if " " not in word:
        return counts.get(word, 0)
    first, second = np.array(list(pairwise(numbers.get(part, -1) for part in word.split(" ")))).T
    return float(2 ** (bigrams.get(first, second).min() / 2) - 1)
