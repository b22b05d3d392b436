"""The fused ranker: a conditional logit over each candidate's role, position, wording and graph score."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kg.focus.candidates import Choice
from kg.focus.classes import CLASSES, class_of
from kg.focus.roles import Argument
from kg.focus.word_graph import CONTENT
from kg.text.parse import Parse

Features = dict[str, float]
_VERBS = class_of("verbs")
_WORDS = {name: frozenset(words) for name, words in CLASSES["words"].items()}
_OPENING = 4  # the words of a candidate that are read
_MEMORY = 150  # tokens


@dataclass(frozen=True)
class Ranker:
    weights: dict[str, float]

    @classmethod
    def load(cls, folder: Path, name: str = "fused") -> "Ranker":
        return cls(json.loads((folder / f"{name}.json").read_text(encoding="utf-8")))

    def save(self, folder: Path, name: str) -> None:
        (folder / f"{name}.json").write_text(
            json.dumps(self.weights, indent=0, sort_keys=True) + "\n", encoding="utf-8"
        )

    def probabilities(self, candidates: Sequence[Features]) -> list[float]:
        weight = self.weights.get
        sums = [sum([weight(name, 0.0) * value for name, value in features.items()]) for features in candidates]
        odds = [math.exp(total - max(sums)) for total in sums]
        return [share / sum(odds) for share in odds]


def describe(parse: Parse, choice: Choice, graph_scores: Sequence[float] | None) -> list[Features]:
    """Each candidate's features. The graph's is left out if there are no scores."""
    clause = _Wording(parse, choice)
    described = []
    for at, (role, start, stop) in enumerate(choice.candidates):
        if role == "V":
            features = dict.fromkeys(clause.verb_features(at), 1.0)
        elif start < clause.verb:
            features = dict.fromkeys(clause.role_features(at, "before"), 1.0)
        else:
            features = dict.fromkeys(clause.role_features(at, "after") + clause.complement_features(at), 1.0)
            features[f"{_group(role)} given"] = _given(parse, start, stop)
        described.append(features)
    described[-1]["last"] = 1.0
    if graph_scores is not None and (best := max(graph_scores)) > 0:
        for features, score in zip(described, graph_scores, strict=True):
            features["graph"] = score / best
    return described


class _Wording:
    """The names of the features that hold for the candidates of one negation."""

    def __init__(self, parse: Parse, choice: Choice) -> None:
        self.parse, self.candidates = parse, choice.candidates
        self.verb = -1 if choice.verb is None else choice.verb
        self.lemma = "be" if choice.verb is None else parse.lemma[choice.verb]
        self.kind = "copula" if self.lemma == "be" else _VERBS.get(self.lemma, "plain")
        self.shapes = [*(_shape(parse, candidate) for candidate in self.candidates), "nothing"]
        # English stresses what follows the verb and says something of its own.
        self.weighty = [
            at
            for at, candidate in enumerate(self.candidates)
            if candidate.start > self.verb and self.shapes[at] not in ("pronoun", "comment", "framing")
        ]

    def verb_features(self, at: int) -> list[str]:
        parse, verb = self.parse, self.verb
        rival = self.shapes[self.weighty[0]] if self.weighty else "nothing"
        earlier = zip(self.candidates[:at], self.shapes, strict=False)
        fronted = any(candidate.role in ("ARG1", "ARG2") and shape != "pronoun" for candidate, shape in earlier)
        return [
            f"V {self.kind}",
            f"V is {self.lemma}",
            f"V before {rival}",
            f"V {self.kind} before {rival}",
            f"V with {len(self.weighty[:2])}",
            f"V {parse.tag[verb]}",
            f"V {parse.dep[verb]}",
            f"V fronted {fronted}",
            *(f"V after {word}" for word in parse.word[max(verb - 3, 0) : verb] if word in _WORDS["leading"]),
        ]

    def role_features(self, at: int, side: str) -> list[str]:
        role, start, _ = self.candidates[at]
        group, first, shape = _group(role), self.parse.word[start], self.shapes[at]
        graded = first in _WORDS["quantity"] or (first.endswith("ly") and shape != "comment")
        return [
            f"{role} {side}",
            f"{group} {side} {shape}",
            f"{group} {side} graded {graded}",
            f"{group} opens {first}",
        ]

    def complement_features(self, at: int) -> list[str]:
        parse, (role, start, stop), shape = self.parse, self.candidates[at], self.shapes[at]
        group, opening = _group(role), slice(start, min(stop, start + _OPENING))
        return [
            f"{role} of {self.lemma}",
            f"{role} is {shape}",
            f"{shape} of {self.kind}",
            f"{shape} of {self.lemma}",
            f"{group} of {self.kind}",
            f"{group} opens {parse.tag[start]}",
            f"{group} then {self.shapes[at + 1]}",
            f"{group} size {min(stop - start, 8).bit_length()}",
            f"{group} set off {parse.pos[start - 1] == 'PUNCT'}",
            f"first weighty {self.weighty[:1] == [at]}",
            f"last weighty {self.weighty[-1:] == [at]}",
            *(f"{group} holds {pos}" for pos in parse.pos[opening]),
            *(name for name in ("quantity", "indefinite") if not _WORDS[name].isdisjoint(parse.word[opening])),
        ]


def _group(role: str) -> str:
    return "adjunct" if role.startswith("ARGM") else "core"


def _given(parse: Parse, start: int, stop: int) -> float:
    """The share of a span's content words that the text has just used. What is given is seldom the focus."""
    lemmas = {parse.lemma[token] for token in range(start, stop) if parse.pos[token] in CONTENT}
    return len(lemmas.intersection(parse.lemma[max(start - _MEMORY, 0) : start])) / len(lemmas) if lemmas else 0.0


def _shape(parse: Parse, candidate: Argument) -> str:
    """A coarse class of a candidate's wording."""
    role, start, stop = candidate
    first, tag = parse.word[start], parse.tag[start]
    if role == "V":
        return "verb"
    if role.startswith("ARGM"):
        if first in _WORDS["phase"]:
            return "phase"
        if stop - start < 3 and " ".join(parse.word[start:stop]) in _WORDS["comment"]:
            return "comment"
        if role == "ARGM-CAU" or (first in _WORDS["framing"] and stop - start > 2):
            return "framing"
        return "adjunct"
    if first in _WORDS["indefinite"]:
        return "indefinite"
    if CONTENT.isdisjoint(parse.pos[start:stop]) and _WORDS["quantity"].isdisjoint(parse.word[start:stop]):
        return "pronoun"
    if tag.startswith("W") or first in ("if", "whether"):
        return "question"
    if tag in ("TO", "VBG") or (stop - start > 2 and (first == "that" or tag == "PRP")):
        return "clause"
    if tag == "IN":
        return "oblique"
    return "definite" if tag in ("PRP$", "NNP") or first in ("the", "this", "that", "these", "those") else "phrase"
