"""Making a report: settle the question against the collection's columns, read the collection, and count."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from kg.errors import KgError, UsageError
from kg.graph.store import Store
from kg.reports.breakdowns import MOST_GROUPS, agreement, by_column, by_period, days_of, rating_columns
from kg.reports.changes import compare, latest_months
from kg.reports.corpus import DATED, NUMERIC, TOPICS, Corpus, Mentions
from kg.reports.periods import UNITS, Period
from kg.reports.quotes import Fetch, Quoter, quotes_at
from kg.reports.results import Findings, Quote
from kg.reports.selection import Condition, Selection, find_column
from kg.reports.tallies import Slice
from kg.texts.collection import find_collection
from kg.texts.staleness import count_stale

QUOTES = 5  # for each number


@dataclass(frozen=True)
class Question:
    """The options of `kg report`, as the user wrote them."""

    collection: str | None = None
    by: Sequence[str] = ()
    where: Sequence[str] = ()
    since: str | None = None
    until: str | None = None
    compare: tuple[str, str] | None = None
    date_column: str | None = None
    rating_column: str | None = None
    top: int = 20


@dataclass(frozen=True)
class Plan:
    """A question with its names and periods checked."""

    selection: Selection
    units: list[str]
    by: list[str]
    periods: tuple[Period, Period] | None
    rating: str | None
    top: int
    notes: list[str]

    @classmethod
    def settle(cls, question: Question, kinds: Mapping[str, str]) -> "Plan":
        dates = [name for name, kind in kinds.items() if kind in DATED]
        by = [find_column(name, kinds, "--by") for name in question.by if name in kinds or name not in UNITS]
        units = [name for name in question.by if name in UNITS and name not in kinds]
        date_column = _chosen(question.date_column, "--date-column", kinds, DATED)
        date_column = date_column or next((name for name in (*by, *dates) if name in dates), None)
        if not date_column and (units or question.since or question.until or question.compare):
            raise UsageError("The collection has no column of dates, so it has no periods. Use --where or --by COLUMN.")
        notes = []
        if len(dates) > 1 and not question.date_column:
            notes.append(f"Dates are read from {date_column}, one of {', '.join(dates)}. --date-column picks another.")
        selection = Selection(
            date_column,
            Period.parse(question.since).first if question.since else None,
            Period.parse(question.until).last if question.until else None,
            tuple(Condition.parse(text, kinds) for text in question.where),
        )
        rating = _chosen(question.rating_column, "--rating-column", kinds, NUMERIC)
        return cls(
            selection,
            units or (["month"] if date_column else []),
            [name for name in by if name != date_column],
            _periods(*question.compare) if question.compare else None,
            rating or next(iter(rating_columns(kinds)), None),
            question.top,
            notes,
        )

    @property
    def columns(self) -> set[str]:
        conditions = (condition.column for condition in self.selection.where)
        return {name for name in (self.selection.date_column, self.rating, *self.by, *conditions) if name is not None}


def make_findings(store: Store, question: Question) -> Findings:
    primitives = store.read("reports/primitives")
    plan, part = _read(store, question, {row["name"]: row["mood"] for row in primitives})
    polarities = {row["name"]: row["polarity"] for row in primitives}
    findings = survey(part, plan, polarities, count_stale(store, part.corpus.name))
    part.quoter.answer(_fetcher(store))
    return findings


def list_sentences(store: Store, question: Question, wanted: str) -> Iterator[Quote]:
    """Every mention behind one number, such as `complaint:battery`, in the order of ingest."""
    topic, _, name = wanted.partition(":")
    if topic not in TOPICS or not name:
        raise UsageError(f"--sentences takes KIND:NAME, such as complaint:battery. The kinds are {', '.join(TOPICS)}.")
    _, part = _read(store, question, {row["name"]: row["mood"] for row in store.read("reports/primitives")})
    found = part.mentions(topic).named(name)
    places = [(part.corpus.keys[row], line) for row, line in zip(found.document, found.line.tolist(), strict=True)]
    return (quote for _, quote in quotes_at(places, _fetcher(store)))


def survey(part: Slice, plan: Plan, polarities: Mapping[str, float], stale: int) -> Findings:
    """Every section of a report. Its quotations come when the slice's quoter is answered."""
    name, top = part.corpus.name, plan.top
    if not part.mask.any():
        narrowed = shlex.join(plan.selection.options())
        raise KgError(
            f'No document of "{name}" meets {narrowed}. See the values of a column with --by COLUMN.'
            if narrowed
            else f'The collection "{name}" has no documents. Add some with `kg ingest`.'
        )
    dated = plan.selection.date_column is not None and days_of(part).notna().any()
    periods = (plan.periods or latest_months(part)) if dated else None
    notes = list(plan.notes)
    if stale:
        rescore = shlex.join(["kg", "rescore", name])
        notes.insert(0, f"Stale documents, scored before the knowledge last changed: {stale:,}. Run `{rescore}`.")
    if dated and (undated := int(days_of(part)[part.mask].isna().sum())):
        notes.append(f"Documents with no date, and so in no period: {undated:,}.")
    return Findings(
        collection=name,
        selection=shlex.join(plan.selection.options()),
        documents=int(part.mask.sum()),
        stale=stale,
        notes=notes,
        overall=part.group("all"),
        breakdowns=[by_period(part, unit) for unit in plan.units if dated]
        + [by_column(part, column, max(top, MOST_GROUPS)) for column in plan.by],
        comparison=compare(part, *periods, top) if periods else None,
        complaints=part.ranked("complaint", top),
        praise=part.ranked("praise", top),
        denials=part.denials(top),
        moods=part.ranked("mood", top),
        primitives=[replace(row, polarity=polarities.get(row.name, 0.0)) for row in part.ranked("primitive", top)],
        agreement=agreement(part, plan.rating) if plan.rating else None,
        unknown_words=part.ranked("unknown", top, least_documents=2),
    )


def _read(store: Store, question: Question, moods: Mapping[str, str | None]) -> tuple[Plan, Slice]:
    collection = find_collection(store, question.collection)
    kinds = dict(zip(collection.columns, collection.kinds, strict=True))
    kinds = {name: kind for name, kind in kinds.items() if name not in collection.text_columns}
    plan = Plan.settle(question, kinds)
    plain, dated = ([name for name in plan.columns if (kinds[name] in DATED) == wanted] for wanted in (False, True))
    rows = store.read(
        "reports/documents",
        collection=collection.name,
        plain=[f"col_{name}" for name in plain],
        dated=[f"col_{name}" for name in dated],
    )
    corpus = Corpus.from_rows(collection.name, rows, {name: kinds[name] for name in plain + dated}, moods)
    topics = {**corpus.topics, "unknown": _unknown_to_graph(store, corpus.topics["unknown"])}
    return plan, Slice(replace(corpus, topics=topics), plan.selection, Quoter(QUOTES))


def _unknown_to_graph(store: Store, found: Mentions) -> Mentions:
    forms = {name: name.split("\t") for name in found.names}
    known = {row["name"] for row in store.read("reports/known", names=sorted(set().union(*forms.values())))}
    return found.renamed(lambda name: forms[name][0] if known.isdisjoint(forms[name]) else None)


def _fetcher(store: Store) -> Fetch:
    return lambda keys, lines: store.read("reports/quoted", keys=keys, lines=lines)


def _chosen(name: str | None, option: str, kinds: Mapping[str, str], wanted: Sequence[str]) -> str | None:
    column = None if name is None else find_column(name, kinds, option)
    if column is not None and kinds[column] not in wanted:
        raise UsageError(f"{column} is a column of kind {kinds[column]}. Give {option} one of {' or '.join(wanted)}.")
    return column


def _periods(before: str, after: str) -> tuple[Period, Period]:
    first, second = Period.parse(before), Period.parse(after)
    if first.first <= second.last and second.first <= first.last:
        raise UsageError(f"{before} and {after} overlap. Give --compare two separate periods.")
    return first, second
