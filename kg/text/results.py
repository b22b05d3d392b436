"""One analysis, as Python's typed result. The JSON form has the same fields."""

from dataclasses import dataclass
from typing import Literal

Label = Literal["positive", "negative", "neutral", "mixed", "unscored"]


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of the text as given, in code points."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Sentence:
    span: Span
    polarity: float
    label: Label


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    factor: float


@dataclass(frozen=True, slots=True)
class Evidence:
    """One term of the score: `contribution` is `polarity` times the product of the rules' factors."""

    span: Span
    concept: str
    primitive: str | None
    polarity: float
    rules: tuple[Rule, ...]
    contribution: float


@dataclass(frozen=True, slots=True)
class Focus:
    span: Span
    role: str


@dataclass(frozen=True, slots=True)
class Candidate:
    span: Span
    role: str
    score: float


@dataclass(frozen=True, slots=True)
class Negation:
    cue: Span
    scope: tuple[Span, ...]
    focus: Focus | None
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True, slots=True)
class Aspect:
    span: Span
    name: str
    polarity: float
    label: Label


@dataclass(frozen=True, slots=True)
class Analysis:
    """`score` is exactly the sum of the evidence's contributions; `polarity` squashes it into [-1, 1]."""

    id: str
    text: str
    label: Label
    score: float
    polarity: float
    sentences: tuple[Sentence, ...]
    evidence: tuple[Evidence, ...]
    negations: tuple[Negation, ...]
    aspects: tuple[Aspect, ...]
