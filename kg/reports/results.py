"""A report, as Python's typed result. The JSON form has the same fields."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Quote:
    """A sentence, or 400 characters of a longer one. `text[start:end]` is the part that was counted."""

    document: str
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Tally:
    """A count, with some of its sentences and the command that prints them all."""

    name: str
    mentions: int
    documents: int
    share: float | None  # of the scored documents in its selection
    polarity: float  # a primitive's own; otherwise the mean of its documents
    command: str
    quotes: list[Quote]
    denied: tuple[str, ...] = ()  # of a negation's focus: its commonest predicates


@dataclass(frozen=True)
class Group:
    """The documents of a period, or with one value in a column."""

    name: str
    documents: int
    polarity: float | None  # the mean over the scored ones
    partial: bool  # a period that the data or the selection covers only in part
    labels: dict[str, Tally]


@dataclass(frozen=True)
class Breakdown:
    by: str
    dated: bool
    groups: list[Group]
    left_out: int = 0  # rarer values, beyond the limit


@dataclass(frozen=True)
class Change:
    topic: str  # complaint, praise or denial
    name: str
    before: Tally
    after: Tally
    points: float  # the change of share, in percentage points
    worse: bool
    p: float
    clear: bool  # it stands after allowing for the number of names tested


@dataclass(frozen=True)
class Comparison:
    before: Group
    after: Group
    changes: list[Change]


@dataclass(frozen=True)
class Agreement:
    """Of the documents that are rated off the scale's middle and labelled positive or negative, `share` agree."""

    column: str
    middle: float
    share: float | None
    correlation: float | None  # Spearman's, of rating and polarity
    agreeing: list[Tally]
    disagreeing: list[Tally]
    ratings: Breakdown


@dataclass(frozen=True)
class Findings:
    collection: str
    selection: str  # the options that narrowed it
    documents: int
    stale: int
    notes: list[str]
    overall: Group
    breakdowns: list[Breakdown]
    comparison: Comparison | None
    complaints: list[Tally]
    praise: list[Tally]
    denials: list[Tally]
    moods: list[Tally]
    primitives: list[Tally]
    agreement: Agreement | None
    unknown_words: list[Tally]
