"""A word in its sentence, for which substitutes are sought."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    before: str
    word: str  # as it is written
    after: str
    lemma: str
    pos: str
    candidates: tuple[str, ...] | None = None  # None asks for them to be generated


@dataclass(frozen=True)
class Substitute:
    word: str  # a lemma, or a candidate as it was given
    score: float  # from 0 to 1
    form: str  # inflected like the target
