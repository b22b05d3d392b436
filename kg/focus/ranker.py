"""The fused ranker: a conditional logit over each candidate's role, position, wording and graph score."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kg.focus.candidates import CLASSES, Choice
from kg.focus.roles import Argument
from kg.focus.word_graph import CONTENT
from kg.text.parse import Parse

Features = dict[str, float]
_VERBS = {verb: name for name, verbs in CLASSES["verbs"].items() for verb in verbs}
_WORDS = {name: frozenset(words) for name, words in CLASSES["words"].items()}
_OPENING = 4  # the words of a candidate that are searched for quantifiers


@dataclass(frozen=True)
class Ranker:
    weights: dict[str, float]

    @classmethod
    def load(cls, folder: Path, name: str = "fused") -> "Ranker":
        return cls(json.loads((folder / f"{name}.json").read_text(encoding="utf-8")))

    def save(self, folder: Path, name: str) -> None:
        (folder / f"{name}.json").write_text(json.dumps(self.weights, indent=0, sort_keys=True) + "\n", encoding="utf-8")

    def probabilities(self, candidates: Sequence[Features]) -> list[float]:
        weight = self.weights.get
        sums = [sum([weight(name, 0.0) * value for name, value in features.items()]) for features in candidates]
        odds = [math.exp(total - max(sums)) for total in sums]
        return [share / sum(odds) for share in odds]


def describe(parse: Parse, choice: Choice, graph_scores: Sequence[float] | None) -> list[Features]:
    """Each candidate's features. Those of the graph are left out if there are no scores."""
    lemma = "be" if choice.verb is None else parse.lemma[choice.verb]
    kind = "copula" if lemma == "be" else _VERBS.get(lemma, "plain")
    verb = -1 if choice.verb is None else choice.verb
    shapes = [_shape(parse, candidate) for candidate in choice.candidates]
    # What follows the verb and says something new is where English puts its stress.
    weighty = [
        at
        for at, candidate in enumerate(choice.candidates)
        if candidate.start > verb and shapes[at] not in ("pronoun", "comment", "framing")
    ]
    described = []
    for at, (role, start, stop) in enumerate(choice.candidates):
        if role == "V":
            rivals = [shapes[other] for other in weighty] or ["nothing"]
            names = [f"V {kind}", f"V={lemma}", f"V before {rivals[0]}", f"V {kind} before {rivals[0]}"]
            names += [f"V with {len(weighty[:2])}", f"V {parse.tag[start]}"]
            names += [f"V after {word}" for word in parse.word[max(start - 3, 0) : start] if word in _LEADS]
        else:
            group = "adjunct" if role.startswith("ARGM") else "core"
            side, shape = "after" if start > verb else "before", shapes[at]
            names = [f"{group} {side}", f"{role} {side}", f"{group} {side} {shape}", f"{group} opens {parse.word[start]}"]
            if start > verb:
                names += [f"{group} of {kind}", f"{role} of {lemma}", f"{group} opens {parse.tag[start]}", shape]
                opening = parse.word[start : min(stop, start + _OPENING)]
                names += [name for name in ("quantity", "indefinite") if not _WORDS[name].isdisjoint(opening)]
                names += ["last weighty"] * (weighty[-1:] == [at]) + ["first weighty"] * (weighty[:1] == [at])
        names += ["last"] * (at == len(shapes) - 1)
        described.append(dict.fromkeys(names, 1.0))
    if graph_scores is not None and (best := max(graph_scores)) > 0:
        for features, score in zip(described, graph_scores, strict=True):
            features["graph"] = score / best
    return described


_LEADS = frozenset(("ca", "can", "could", "never", "even", "wo", "will", "would", "did"))


def _shape(parse: Parse, candidate: Argument) -> str:
    """A coarse class of a candidate's wording."""
    role, start, stop = candidate
    first, tag = parse.word[start], parse.tag[start]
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
