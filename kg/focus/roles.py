"""A semantic role labeller: a small network names the PropBank role of each phrase near a verb in the parse."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg.focus.phrases import Clause, Phrase
from kg.knowledge.lexicon import Lexicon

NO_ROLE = "-"
# Roles that carry no content of their own, and so are never a focus.
GRAMMATICAL = ("ARGM-NEG", "ARGM-MOD", "ARGM-DIS", "C-V", "R-")


class Argument(NamedTuple):
    role: str
    start: int  # token numbers
    stop: int


def known_roles(lexicon: Lexicon, clause: Clause) -> str:
    """The numbered roles that the verb's rolesets have, such as "0 1 2"; empty if the graph knows none."""
    entry = lexicon.entry(clause.parse.lemma[clause.verb], "verb")
    return (entry and entry.roles) or ""


@dataclass(frozen=True)
class RoleLabeller:
    """Each feature has a vector. Their sum, rectified, passes through one linear layer."""

    labels: list[str]
    vocabularies: list[dict[str, int]]  # for each feature, its values' rows of `vectors`; row 0 is for unknown values
    vectors: NDArray[np.float32]
    output: NDArray[np.float32]  # a row for each label

    @classmethod
    def load(cls, folder: Path) -> "RoleLabeller":
        names = json.loads((folder / "names.json").read_text(encoding="utf-8"))
        rows = iter(range(1, 1 + sum(map(len, names["features"]))))
        vocabularies = [dict(zip(values, rows, strict=False)) for values in names["features"]]
        with np.load(folder / "network.npz") as arrays:
            return cls(names["labels"], vocabularies, arrays["vectors"] * arrays["step"], arrays["output"])

    def save(self, folder: Path) -> None:
        names = {"labels": self.labels, "features": [list(vocabulary) for vocabulary in self.vocabularies]}
        (folder / "names.json").write_text(json.dumps(names, separators=(",", ":")), encoding="utf-8")
        step = np.float32(np.abs(self.vectors).max() / 127)
        vectors = np.round(self.vectors / step).astype(np.int8)
        np.savez_compressed(folder / "network.npz", vectors=vectors, step=step, output=self.output)

    def label(self, clauses: Sequence[Clause], lexicon: Lexicon) -> list[list[Argument]]:
        """Each verb's arguments, in the text's order."""
        rolesets = [known_roles(lexicon, clause) for clause in clauses]
        rows = [
            list(map(dict.get, self.vocabularies, features, _UNKNOWN))
            for clause, roles in zip(clauses, rolesets, strict=True)
            for features in clause.features(roles)
        ]
        if not rows:
            return [[] for _ in clauses]
        hidden = np.zeros((len(rows), self.vectors.shape[1]), np.float32)
        for column in np.array(rows).T:
            hidden += self.vectors.take(column, axis=0)
        # einsum adds in the same order whatever the batch, which a matrix product does not.
        scores = np.einsum("ph,lh->pl", np.maximum(hidden, 0), self.output)
        choices = iter(
            zip(np.argsort(-scores)[:, :4].tolist(), np.ptp(np.sort(scores)[:, -2:], axis=1).tolist(), strict=True)
        )
        return [
            arguments(clause, self._decode(clause.phrases, [next(choices) for _ in clause.phrases], roles))
            for clause, roles in zip(clauses, rolesets, strict=True)
        ]

    def _decode(self, phrases: list[Phrase], choices: list[tuple[list[int], float]], allowed: str) -> list[str]:
        """The surest phrases choose first. A numbered role must be in a roleset, and is taken on one side only."""
        roles = [NO_ROLE] * len(phrases)
        taken: dict[str, Phrase] = {}
        wanting = [at for at, (ranked, _) in enumerate(choices) if self.labels[ranked[0]] != NO_ROLE]
        for at in sorted(wanting, key=lambda at: -choices[at][1]):
            for role in map(self.labels.__getitem__, choices[at][0]):
                if role[3:].isdigit():
                    other = taken.get(role)
                    if (allowed and role[3:] not in allowed) or (other and not other.touches(phrases[at])):
                        continue
                    taken[role] = phrases[at]
                roles[at] = role
                break
        return roles


_UNKNOWN = [0] * 64


def arguments(clause: Clause, roles: Sequence[str]) -> list[Argument]:
    """Spans from the phrases' roles. A phrase gives up what an inner one claims, and parts of a numbered role join."""
    chosen = [(phrase, role) for phrase, role in zip(clause.phrases, roles, strict=True) if role != NO_ROLE]
    spans: list[Argument] = []
    for phrase, role in sorted(chosen):
        start, stop = phrase.start, phrase.stop
        for inner, _ in chosen:
            if inner is not phrase and phrase.start <= inner.start and inner.stop <= phrase.stop:
                if inner.head > phrase.head:
                    stop = min(stop, inner.start)
                else:
                    start = max(start, inner.stop)
        start, stop = clause.trim(start, stop, phrase.head)
        if spans and spans[-1].role == role and start <= spans[-1].stop + 1 and not role.startswith("ARGM"):
            start = spans.pop().start
        spans.append(Argument(role, start, stop))
    return spans
