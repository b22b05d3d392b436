"""The word-topic graphs of a batch of texts (Zou et al. 2015, section 3), as one block-diagonal sparse array."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kg.focus.pagerank import pagerank
from kg.focus.settings import FocusSettings
from kg.focus.similarity import TOPIC_SIMILARITIES, wordnet_similarity
from kg.focus.topics import Distributions, TopicModel
from kg.text.parse import Parse

CONTENT = frozenset(("NOUN", "PROPN", "VERB", "ADJ", "ADV"))
_LINKS_AT_ONCE = 2048  # their topic rows then stay in the processor's cache

Numbers = NDArray[np.intp]


def content_tokens(parse: Parse) -> list[int]:
    """The nouns, verbs, adjectives and adverbs, but for "never"."""
    dep = parse.dep
    return [token for token in compress(count(), map(CONTENT.__contains__, parse.pos)) if dep[token] != "neg"]


@dataclass(frozen=True)
class WordGraphs:
    """Words are numbered through the whole batch. Each text has its own word for a lemma."""

    lemmas: list[str]
    transitions: csr_array  # P'(j|i), in row i
    topics: Distributions  # P(t|w)
    bias: NDArray[np.float64]
    scores: NDArray[np.float64]
    sizes: Numbers  # words in each text
    words: list[dict[int, int]]  # for each text, the word of each content token

    def mean_score(self, text: int, start: int, stop: int) -> float:
        """The mean score of a span's content words (eq. 10); 0 if it has none, as with a pronoun."""
        words = self.words[text]
        scores = [self.scores.item(words[token]) for token in range(start, stop) if token in words]
        return sum(scores) / len(scores) if scores else 0.0


def word_graphs(parses: Sequence[Parse], model: TopicModel, settings: FocusSettings) -> WordGraphs:
    lemmas, words, sizes, mentions, limits = _mentions(parses, settings)
    links = _cooccurrences(mentions, limits, len(lemmas))
    topics, documents = model.distributions(lemmas, np.bincount(mentions, minlength=len(lemmas)), sizes)
    sources = np.repeat(np.arange(len(lemmas)), np.diff(links.indptr))
    if settings.word_similarity == "wordnet":
        links.data = _wordnet_weights(parses, words, lemmas, sources, links.indices)
    lexical = _shares(links.data, sources)  # eq. 1
    topical = _shares(_topic_weights(topics, sources, links.indices, settings), sources)  # eq. 6
    links.data = settings.mu * lexical + (1 - settings.mu) * topical  # eq. 7
    if settings.word_similarity == "wordnet":
        # A word that WordNet relates to none of its neighbours has only the topic layer's share to give.
        links.data = _shares(links.data, sources)
        links.eliminate_zeros()
    bias = _bias(topics, documents, sizes, settings)
    return WordGraphs(lemmas, links, topics, bias, pagerank(links, bias, sizes, settings), sizes, words)


def _mentions(
    parses: Sequence[Parse], settings: FocusSettings
) -> tuple[list[str], list[dict[int, int]], Numbers, Numbers, Numbers]:
    """The lemmas, each text's words and their number, each content token's word, and where its window ends."""
    lemmas: list[str] = []
    mentions: list[int] = []
    words, sizes = [], []
    places: list[int] = []
    stops: list[int] = []  # of each sentence
    window_stops: list[int] = []
    shift = 0
    for parse in parses:
        tokens = content_tokens(parse)
        found = list(map(parse.lemma.__getitem__, tokens))
        numbers = dict(zip(dict.fromkeys(found), count(len(lemmas))))
        own = list(map(numbers.__getitem__, found))
        lemmas += numbers
        mentions += own
        words.append(dict(zip(tokens, own, strict=True)))
        sizes.append(len(numbers))
        places += [shift + token for token in tokens]
        ends = [shift + sentence.stop for sentence in parse.sentences]
        stops += ends
        window_stops += ends[settings.window :] + ends[-1:] * min(settings.window, len(ends))
        shift += len(parse.word)
    at = np.array(places, np.intp)
    limits = np.searchsorted(at, window_stops)[np.searchsorted(stops, at, side="right")]
    limits = np.minimum(limits, np.arange(len(at)) + 1 + settings.reach)
    return lemmas, words, np.array(sizes, np.intp), np.array(mentions, np.intp), limits


def _cooccurrences(mentions: Numbers, limits: Numbers, size: int) -> csr_array:
    """The word layer (section 3.1): how often each word comes before another within the window."""
    following = np.arange(1, len(mentions) + 1)
    fans = limits - following
    bounds = np.r_[0, np.cumsum(fans)]
    targets = mentions.take(np.arange(bounds[-1]) + np.repeat(following - bounds[:-1], fans))
    # sim(w, w) is 0, and the product below keeps no zero.
    weights = (targets != np.repeat(mentions, fans)).astype(np.float64)
    windows = csr_array((weights, targets, bounds), (len(mentions), size))
    owners = csr_array((np.ones(len(mentions)), (mentions, following - 1)), (size, len(mentions)))
    return owners @ windows


def _wordnet_weights(
    parses: Sequence[Parse], words: list[dict[int, int]], lemmas: list[str], sources: Numbers, targets: Numbers
) -> NDArray[np.float64]:
    """A lemma has the part of speech of its last mention."""
    pos = {word: parse.pos[token] for parse, own in zip(parses, words, strict=True) for token, word in own.items()}
    pairs = zip(sources.tolist(), targets.tolist(), strict=True)
    return np.array([wordnet_similarity(lemmas[i], pos[i], lemmas[j], pos[j]) for i, j in pairs], np.float64)


def _topic_weights(
    topics: Distributions, sources: Numbers, targets: Numbers, settings: FocusSettings
) -> NDArray[np.float64]:
    similarity, weights = TOPIC_SIMILARITIES[settings.topic_similarity], np.empty(len(sources))
    for first in range(0, len(sources), _LINKS_AT_ONCE):
        part = slice(first, first + _LINKS_AT_ONCE)
        weights[part] = similarity(topics.take(sources[part], axis=0), topics.take(targets[part], axis=0))
    return weights


def _bias(
    topics: Distributions, documents: Distributions, sizes: Numbers, settings: FocusSettings
) -> NDArray[np.float64]:
    """The document-sensitive value of each word (eq. 8)."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    if not settings.document_bias:
        return _shares(np.ones(len(owners)), owners)
    similarity = TOPIC_SIMILARITIES[settings.topic_similarity](topics, documents.take(owners, axis=0))
    return _shares(similarity.astype(np.float64), owners)


def _shares(weights: NDArray[np.float64], groups: Numbers) -> NDArray[np.float64]:
    """Each weight as a share of its group's total; 0 where that is 0."""
    totals = np.bincount(groups, weights)
    return weights / np.where(totals > 0, totals, 1).take(groups)
