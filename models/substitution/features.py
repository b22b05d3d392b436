"""What the rankers see of each candidate: its likeness to the target, its fit to the context, and its links."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kg.knowledge.terms import PARTS
from models.substitution.inflection import form_of
from models.substitution.knowledge import Knowledge, Word
from models.substitution.targets import Target
from models.substitution.thesaurus import LEVELS, RELATIONS, Ids
from models.substitution.tokens import tokenize
from models.substitution.vectors import EDGE, UNKNOWN, unit

Rows = NDArray[Any]
"""A number or a vector for each candidate."""
Features = dict[str, Rows]
REACH = 600
"""Characters of context that count, on each side."""
SMOOTHING = 3000
"""A word seen so often counts half in an averaged context (Arora et al. 2017)."""


def dot(first: Rows, second: Rows) -> Rows:
    return np.einsum("ij,ij->i", first, second)


def additive(to_target: Rows, to_context: Rows) -> Rows:
    """The similarity index of equation 15, scaled to [0, 1]."""
    return (2 + to_target + to_context) / 4


def multiplicative(to_target: Rows, to_context: Rows, context_weight: int = 1) -> Rows:
    """The similarity index of equation 16. Cosines are shifted to [0, 1], or two negative ones would rank high."""
    return (1 + to_target) / 2 * ((1 + to_context) / 2) ** context_weight


class Batch:
    """Targets and their candidates. Every array has a row for each candidate, target after target."""

    def __init__(self, knowledge: Knowledge, targets: Sequence[Target]) -> None:
        """Each target must have candidates."""
        self.knowledge, self.targets = knowledge, targets
        self.sizes = np.array([len(target.candidates or ()) for target in targets])
        self.starts, self.owner = np.cumsum(self.sizes) - self.sizes, np.repeat(np.arange(len(targets)), self.sizes)
        self.forms = [form_of(target.word, target.lemma, target.pos, target.before) for target in targets]
        inflected = list(zip(targets, self.forms, strict=True))
        self.target: Word[Ids] = Word(
            *np.array([knowledge.word(t.lemma, t.pos, form) for t, form in inflected])[self.owner].T
        )
        self.candidate: Word[Ids] = Word(
            *np.array([knowledge.word(c, t.pos, form) for t, form in inflected for c in t.candidates or ()]).T
        )
        self.part = np.array([PARTS.index(target.pos) for target in targets])[self.owner]
        self.left = [tokenize(target.before[-REACH:])[::-1] for target in targets]
        self.right = [tokenize(target.after[:REACH]) for target in targets]

    def split(self, values: Rows) -> list[Rows]:
        """One array a target."""
        return np.split(values, self.starts[1:])

    def standardized(self, values: Rows) -> Rows:
        """Against the target's other candidates."""
        centred = values - (np.add.reduceat(values, self.starts) / self.sizes)[self.owner]
        spread = np.sqrt(np.add.reduceat(centred**2, self.starts) / self.sizes)
        return (centred / (spread[self.owner] + 0.01)).astype(np.float32)

    def agreement(self, vectors: Rows, scores: Rows) -> Rows:
        """Each candidate's likeness to the other candidates, the high-scoring ones above all: they mark out a sense."""
        weights = np.exp(scores - np.maximum.reduceat(scores, self.starts)[self.owner])
        weights /= np.add.reduceat(weights, self.starts)[self.owner]
        pooling = csr_array((weights, np.arange(len(weights)), [*self.starts, len(weights)]))
        return (dot((pooling @ vectors)[self.owner], vectors) - weights * dot(vectors, vectors)) / (1.05 - weights)

    def averaged_context(self, vectors: Rows, numbers: dict[str, int], decay: float = 0, plain: bool = False) -> Rows:
        """The mean of the context's vectors: unless `plain`, rare words count more, and with `decay`, near ones."""
        words, owners, distances, counts = self._context_words
        rows = np.array([numbers.get(word, len(vectors)) for word in words], int)
        weights = np.ones(len(rows)) if plain else SMOOTHING / (SMOOTHING + counts) * distances**-decay
        known = rows < len(vectors)
        cells = (weights[known].astype(np.float32), (owners[known], rows[known]))
        return unit(csr_array(cells, shape=(len(self.targets), len(vectors))) @ vectors)[self.owner]

    @cached_property
    def context(self) -> Rows:
        """The network's v (eq. 13)."""
        tokens, network = self.knowledge.tokens, self.knowledge.network
        width = network.sizes.window
        left, right = (
            torch.tensor(
                [([tokens.get(word, UNKNOWN) for word in words[:width]] + [EDGE] * width)[:width] for words in side]
            )
            for side in (self.left, self.right)
        )
        with torch.inference_mode():
            return network.embed_contexts(left, right).numpy()[self.owner]

    @cached_property
    def _context_words(self) -> tuple[list[str], NDArray[np.int64], Rows, Rows]:
        sides = [side for pair in zip(self.left, self.right, strict=True) for side in pair]
        words, lengths = [word for side in sides for word in side], np.array([len(side) for side in sides])
        distances = np.arange(1.0, len(words) + 1) - np.repeat(np.cumsum(lengths) - lengths, lengths)
        thesaurus = self.knowledge.thesaurus
        counts = np.expm1(thesaurus.log_counts(np.array([thesaurus.numbers.get(word, -1) for word in words], int)))
        return words, np.repeat(np.arange(len(sides)) // 2, lengths), distances, counts


def lexical_features(batch: Batch) -> Features:
    """All that does without the network."""
    knowledge, target, candidate = batch.knowledge, batch.target, batch.candidate
    lemmas = knowledge.thesaurus.numbers
    spaces = {
        "word2vec": (knowledge.vectors, knowledge.tokens, target.token, candidate.token),
        "meaning": (knowledge.meanings, lemmas, target.lemma, candidate.lemma),
    }
    features, rows = {}, {}
    for name, (vectors, numbers, ours, theirs) in spaces.items():
        rows[name] = vectors[theirs] * (theirs >= 0)[:, None]
        features[name] = dot(rows[name], vectors[ours]) * (ours >= 0)
        features[f"{name}_topic"] = dot(rows[name], batch.averaged_context(vectors, numbers, decay=0.5))
    features["word2vec_inflected"] = dot(knowledge.vectors[candidate.inflected], knowledge.vectors[target.inflected])
    features["likeness"] = np.mean([features[name] for name in spaces], axis=0)
    features |= dict(_neighbours(batch))
    topic = batch.standardized(features["word2vec_topic"] + features["meaning_topic"])
    for name in spaces:
        features[f"{name}_central"] = batch.agreement(rows[name], batch.standardized(features["likeness"]))
        features[f"{name}_topical"] = batch.agreement(rows[name], batch.standardized(features["likeness"]) + topic)
    return with_standardized(batch, features) | dict(_links(batch)) | dict(_words(batch))


def network_cosines(batch: Batch) -> tuple[Rows, Rows]:
    """cos(b, c) and cos(b, v), of equations 15 and 16. To meet the context, b is in the target's form."""
    embedded = batch.knowledge.embedded
    to_target = dot(unit(embedded[batch.candidate.token]), unit(embedded[batch.target.token]))
    return to_target, dot(unit(embedded[batch.candidate.inflected]), unit(batch.context))


def network_features(batch: Batch, likeness: Rows) -> Features:
    """Standardised only, so that the rankers also suit a network that was trained after them."""
    knowledge, candidate = batch.knowledge, batch.candidate
    to_target, to_context = network_cosines(batch)
    fit = dot(knowledge.embedded[candidate.inflected], batch.context)
    favoured = batch.standardized(fit) + batch.standardized(likeness)
    features = {
        "network_target": to_target,
        "network_context": to_context,
        "network_lemma_context": dot(unit(knowledge.embedded[candidate.token]), unit(batch.context)),
        "network_index": multiplicative(to_target, to_context),
        "network_fit": fit,
        "network_meaning_sense": batch.agreement(knowledge.meaning(candidate.lemma), favoured),
        "network_word2vec_sense": batch.agreement(knowledge.vectors[candidate.token], favoured),
    }
    return {name: batch.standardized(values) for name, values in features.items()}


def fast_features(batch: Batch) -> Features:
    lexical = lexical_features(batch)
    return lexical | network_features(batch, lexical["likeness"])


def with_standardized(batch: Batch, features: Features) -> Features:
    return features | {f"{name}_z": batch.standardized(values) for name, values in features.items()}


def _neighbours(batch: Batch) -> Iterator[tuple[str, Rows]]:
    """How often the candidate stands beside the words next to the target."""
    thesaurus, candidate = batch.knowledge.thesaurus, batch.candidate
    left, right = (
        np.array([thesaurus.numbers.get(words[0], -1) if words else -1 for words in side])[batch.owner]
        for side in (batch.left, batch.right)
    )
    for side, pair, neighbour, own in (
        ("left", (left, candidate.first), left, candidate.first),
        ("right", (candidate.last, right), right, candidate.last),
    ):
        together = np.log(2) / 2 * thesaurus.bigrams.get(*pair)[:, 0]
        expected = thesaurus.log_counts(neighbour) + thesaurus.log_counts(own) - thesaurus.log_total
        yield f"{side}_bigram", together
        yield f"{side}_attraction", np.logaddexp(together, 0) - np.logaddexp(expected, np.log(2))


def _links(batch: Batch) -> Iterator[tuple[str, Rows]]:
    ours, theirs, links = batch.target.lemma, batch.candidate.lemma, batch.knowledge.thesaurus.links
    for direction, first, second in (("to", ours, theirs), ("from", theirs, ours)):
        strengths = links.get(first * len(PARTS) + batch.part, second).astype(np.float32) / LEVELS
        yield from ((f"{relation}_{direction}", strengths[:, column]) for column, relation in enumerate(RELATIONS))
        yield f"linked_{direction}", strengths.max(axis=1) > 0


def _words(batch: Batch) -> Iterator[tuple[str, Rows]]:
    thesaurus, candidate = batch.knowledge.thesaurus, batch.candidate
    for name, word in (("target", batch.target), ("candidate", candidate)):
        yield f"{name}_count", thesaurus.log_counts(word.lemma)
        yield f"{name}_senses", np.log1p(thesaurus.senses[word.lemma, batch.part], dtype=np.float32) * (word.lemma >= 0)
        yield f"{name}_share", thesaurus.shares[word.lemma, batch.part] * (word.lemma >= 0)
    yield "inflected_count", thesaurus.log_counts(candidate.first)
    yield "offered", np.log1p(batch.knowledge.offers.for_other_words(batch.target.lemma, candidate.lemma))
    yield "offered_in_return", np.log1p(batch.knowledge.offers.in_return(batch.target.lemma, candidate.lemma))
    yield "unknown", candidate.lemma < 0
    yield "letters", np.minimum(candidate.letters, 15)
    yield "same_stem", candidate.stem == batch.target.stem
    yield from ((part, batch.part == number) for number, part in enumerate(PARTS[:4]))
