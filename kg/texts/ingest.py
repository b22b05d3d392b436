"""Analysing a table's rows and storing them. Rows read = stored + unchanged + rejected."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.graph.connection import connect
from kg.graph.store import Store
from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.text.analyzer import Analyzer
from kg.texts.collection import PREFIX, Collection, check_name, open_collection
from kg.texts.columns import Survey, survey
from kg.texts.documents import Job
from kg.texts.identity import Incoming, document_key, identified
from kg.texts.pipeline import LINK_BUDGET, Pipeline, row_progress
from kg.texts.rejects import Rejects
from kg.texts.table import Row, Table, from_frame

if TYPE_CHECKING:
    import pandas as pd

_SCREENED = 500  # rows that are compared with the graph at a time


@dataclass(frozen=True)
class Settings:
    """The options of `kg ingest`."""

    text_column: Sequence[str] | str | None = None
    id_column: str | None = None
    dates: str | None = None
    decimal: str | None = None
    engine: str = "patterns"
    focus: str = "fused"
    workers: int | None = None
    scheduler: str | None = None
    word_graph_links: int | None = None
    rejects: Path | str | None = None
    quiet: bool = False


@dataclass(frozen=True)
class Summary:
    collection: str
    read: int
    stored: int
    unchanged: int
    rejected: int
    rejects: str | None  # the file that lists them
    word_graphs: int
    word_graphs_left_out: int
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Plan:
    """A table that has been read once to its end, so that whatever would stop the run has stopped it before a write."""

    table: Table
    collection: str
    settings: Settings
    texts: list[str]
    id_column: str | None
    survey: Survey


def ingest(
    frame: "pd.DataFrame", collection: str, *, home: Home | str | Path | None = None, yes: bool = False, **settings: Any
) -> Summary:
    """Analyse a DataFrame's rows and store them in a collection.

    `settings` are the fields of `Settings`, such as `text_column` and `id_column`. `yes` consents to the first write to
    a server that is not kg's own.
    """
    plan, found = plan_ingest(from_frame(frame), collection, Settings(**settings)), Home.find(home)
    with connect(found, write=True, consent=(lambda question: None) if yes else None) as store:
        return run_ingest(store, found, plan)


def plan_ingest(table: Table, collection: str, settings: Settings) -> Plan:
    check_name(collection)
    texts = table.text_columns(settings.text_column)
    id_column = table.column(settings.id_column, "--id-column") if settings.id_column else None
    others = [column for column in table.columns if column not in texts]
    return Plan(table, collection, settings, texts, id_column, survey(table, others, settings.dates, settings.decimal))


def run_ingest(store: Store, home: Home, plan: Plan) -> Summary:
    settings, table, types = plan.settings, plan.table, plan.survey.types
    analyzer = Analyzer(Lexicon.open(home), home, settings.engine, settings.focus)
    kinds = {column: types[column].kind if column in types else "text" for column in table.columns}
    before, collection = open_collection(store, plan.collection, kinds, plan.texts, plan.id_column)
    rejects = Rejects(Path(settings.rejects) if settings.rejects else None, home, table.name)
    budget = LINK_BUDGET if settings.word_graph_links is None else settings.word_graph_links
    pipeline = Pipeline(store, collection.name, budget, settings.workers, settings.scheduler)
    with row_progress("Ingesting", plan.survey.rows, settings.quiet) as advance:
        screen = _Screen(store, plan, collection, rejects, advance)
        pipeline.run(screen.jobs(), analyzer, advance)
    notes = table.notes + plan.survey.notes
    if before and bool(before.id_column) != bool(plan.id_column) and pipeline.written:
        earlier = f"with --id-column {before.id_column}" if before.id_column else "without --id-column"
        notes.append(f'"{before.name}" was filled {earlier}, so these rows were not compared with those.')
    return Summary(
        collection.name,
        read=screen.read,
        stored=pipeline.written,
        unchanged=screen.unchanged + pipeline.analysed - pipeline.written,
        rejected=rejects.count,
        rejects=str(rejects.path) if rejects.count else None,
        word_graphs=pipeline.word_graphs,
        word_graphs_left_out=pipeline.word_graphs_left_out,
        notes=notes,
    )


@dataclass
class _Screen:
    """Lets through only the rows that need analysis, so that a second run costs little."""

    store: Store
    plan: Plan
    collection: Collection
    rejects: Rejects
    advance: Callable[[int], None]
    read: int = 0
    unchanged: int = 0

    def jobs(self) -> Iterator[Job]:
        rows = self._fit_rows()
        names = {column: self.collection.spelling(column) for column in self.plan.table.columns}
        while jobs := [self._job(row, names) for row in islice(rows, _SCREENED)]:
            found = self.store.read("texts/stored", keys=[job.key for job in jobs])
            stored = {row["key"]: row["content"] for row in found}
            same = {job.key: job.source for job in jobs if stored.get(job.key) == job.properties["content"]}
            if links := [(key, source) for key, source in same.items() if source]:
                self.store.write("texts/link_sources", links=links)
            self.unchanged += len(same)
            self.advance(len(same))
            yield from (job for job in jobs if job.key not in same)

    def _fit_rows(self) -> Iterator[Incoming]:
        for row in identified(self.plan.table, self.plan.survey, self.plan.texts, self.plan.id_column):
            self.read += 1
            if isinstance(row, Row):
                self.rejects.add(row)
                self.advance(1)
            else:
                yield row

    def _job(self, incoming: Incoming, names: dict[str, str]) -> Job:
        texts, settings = self.plan.texts, self.plan.settings
        sole = texts[0] if len(texts) == 1 else None
        cells = incoming.row.cells.items()
        properties = {PREFIX + names[name]: cell for name, cell in cells if name != sole and cell is not None}
        properties |= {"collection": self.collection.name, "id": incoming.id, "content": incoming.content}
        properties |= {"text": incoming.text, "text_column": sole and names[sole]}
        properties |= {"engine": settings.engine, "focus": settings.focus}
        return Job(document_key(self.collection.name, incoming.id), incoming.text, properties, incoming.row.node)
