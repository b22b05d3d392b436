"""The hybrid engine: where the patterns are unsure of a sentence, a neural classifier has its say."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.text.names import identity_terms, is_name
from kg.text.parse import Parse
from kg.text.patterns import Term
from kg.text.results import Evidence, Rule
from kg.text.verdict import length_scale

CLASSIFIER = "(classifier)"  # the concept of its evidence rows
UNSURE = Rule("unsure", 0.25)  # on the patterns' own terms in a sentence that was handed over
SAY = Rule("classifier", 3.0)
SURE = 0.4  # the margin from which the patterns decide alone: about the median of opinionated sentences
STAND_IN = "X"


class Predictor(Protocol):
    def predict(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """The probabilities of negative, neutral and positive, one row a text."""


def margin(contributions: Sequence[float], tokens: int) -> float:
    """How clearly a sentence's evidence points one way: the score's size, less the evidence for the losing side."""
    score = abs(math.fsum(contributions))
    dissent = (math.fsum(map(abs, contributions)) - score) / 2
    return (score - dissent) / length_scale(tokens)


class Hybrid:
    def __init__(self, lexicon: Lexicon, home: Home, classifier: Predictor | None = None) -> None:
        self._lexicon, self._home = lexicon, home
        self._corrected = set(lexicon.table["concept"].filter(lexicon.table["corrected"]).to_pylist())
        self._longest = max((name.count(" ") + 1 for name in self._corrected), default=0)
        if classifier:
            self.classifier = classifier

    @cached_property
    def classifier(self) -> Predictor:
        from kg.text.classifier import Classifier

        return Classifier.load(self._home)

    def amend(self, parses: Sequence[Parse], terms: Sequence[Sequence[Term]]) -> list[list[Term]]:
        """Each text's terms. In an unsure sentence they are damped, and the classifier's row follows them."""
        unsure = [self._unsure(parse, found) for parse, found in zip(parses, terms, strict=True)]
        asked = [
            self._anonymous(parse, parse.sentences[number])
            for parse, numbers in zip(parses, unsure, strict=True)
            for number in numbers
        ]
        answers = iter(self.classifier.predict(asked).tolist() if asked else ())
        amended = []
        for parse, found, numbers in zip(parses, terms, unsure, strict=True):
            handed = set(numbers)
            rows = [_damped(term) if term.sentence in handed else term for term in found]
            rows += [_verdict(parse, number, *next(answers)) for number in numbers]
            amended.append(sorted(rows, key=lambda term: term.sentence))
        return amended

    def _unsure(self, parse: Parse, terms: Sequence[Term]) -> list[int]:
        """The sentences to hand over: the least sure first, and no more than half of a text's, rounded up."""
        evidence: list[list[Evidence]] = [[] for _ in parse.sentences]
        for term in terms:
            evidence[term.sentence].append(term.evidence)
        margins = sorted(
            (margin([row.contribution for row in rows], len(sentence)), number)
            for number, (sentence, rows) in enumerate(zip(parse.sentences, evidence, strict=True))
            if any(word[0].isalpha() for word in parse.word[sentence.start : sentence.stop])
            and self._corrected.isdisjoint(self._mentioned(parse, sentence, rows))
        )
        return [number for size, number in margins[: (len(parse.sentences) + 1) // 2] if size < SURE]

    def _mentioned(self, parse: Parse, sentence: range, rows: Sequence[Evidence]) -> Iterator[str]:
        """What a correction may have touched. A concept that was set to zero leaves no evidence, so words count too."""
        yield from (row.concept for row in rows)
        for first in sentence:
            for stop in range(first + 1, min(first + self._longest, sentence.stop) + 1):
                yield " ".join(parse.word[first:stop])
                yield " ".join(parse.lemma[first:stop])
                yield " ".join([parse.lemma[first], *parse.word[first + 1 : stop]])

    def _anonymous(self, parse: Parse, sentence: range) -> str:
        """The sentence with a stand-in for each name and identity term, as the encoder has prejudices about them."""
        identities, words = identity_terms(), parse.word
        hidden = set()
        for token in sentence:
            entry = self._lexicon.entry(words[token])
            adjective = entry is not None and entry.pos == "adj"
            if words[token] in identities or is_name(parse, token, sentence, adjective):
                hidden.add(token)
            for stop in range(token + 2, min(token + 3, sentence.stop) + 1):
                if parse.span(token, stop - 1).text.lower() in identities:
                    hidden.update(range(token, stop))
        pieces = []
        for token in sentence:
            if token not in hidden or token - 1 not in hidden:
                gap = parse.text[parse.end[token - 1] : parse.start[token]] if token > sentence.start else ""
                shown = STAND_IN if token in hidden else parse.text[parse.start[token] : parse.end[token]]
                # "an American" and "a German" must read alike.
                pieces += [gap, "a" if token + 1 in hidden and words[token] == "an" else shown]
        return "".join(pieces)


def _damped(term: Term) -> Term:
    row = term.evidence
    return term._replace(
        evidence=replace(row, rules=(*row.rules, UNSURE), contribution=row.contribution * UNSURE.factor)
    )


def _verdict(parse: Parse, number: int, negative: float, neutral: float, positive: float) -> Term:
    """The classifier's row. Its second factor keeps a sentence inside the neutral band when that class is likeliest."""
    sentence = parse.sentences[number]
    polarity, opinion = round(positive - negative, 4), Rule("opinion", round((1 - neutral) ** 2, 4))
    contribution = polarity * SAY.factor * opinion.factor
    row = Evidence(parse.span(sentence[0], sentence[-1]), CLASSIFIER, None, polarity, (SAY, opinion), contribution)
    return Term(sentence[0], number, row)
