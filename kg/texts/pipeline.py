"""What ingest and rescore share: texts go to the workers, and their analyses to the graph, a batch at a time."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from kg.graph.store import Store
from kg.progress import progress
from kg.text.analyzer import Analyzer
from kg.text.workers import batched, map_batches
from kg.texts.documents import Batch, Job, analyse_batch
from kg.texts.storage import store_documents

LINK_BUDGET = 2_000_000
_LARGEST_GRAPH = 150_000  # links; a book's graph could outgrow a small heap, and cost the book its place
_SECONDS_BETWEEN_LINES = 10
_JOB_CHARACTERS = 100  # what storing any document costs, so that a batch of very short texts stays a small transaction


@dataclass
class Pipeline:
    """One run's settings, and what it has done so far."""

    store: Store
    collection: str
    link_budget: int  # what is left for word graphs
    workers: int | None = None
    scheduler: str | None = None
    rescoring: bool = False
    analysed: int = 0
    written: int = 0
    word_graphs: int = 0
    word_graphs_left_out: int = 0

    def run(self, jobs: Iterable[Job], analyzer: Analyzer, advance: Callable[[int], None]) -> None:
        # The lexicon that ships counts the revisions of another graph, which must not hide this one's corrections.
        version = analyzer.lexicon.version
        knowledge = {"build": version.build, "revision": min(version.revision, self.store.version().revision)}
        jobs = (job._replace(properties=job.properties | knowledge) for job in jobs)
        batches = (Batch(batch, self.link_budget) for batch in batched(jobs, _size))
        for documents in map_batches(analyse_batch, batches, analyzer, self.workers, self.scheduler):
            for document in documents:  # Workers run ahead of the budget, so it is kept here.
                if document.word_graph and document.word_graph.links > _LARGEST_GRAPH and not self.rescoring:
                    document.word_graph = None
                self.link_budget -= document.word_graph.links if document.word_graph else 0
                if self.link_budget < 0:
                    document.word_graph = None
            written = store_documents(self.store, self.collection, documents, analyzer.lexicon, self.rescoring)
            self.analysed += len(documents)
            self.written += len(written)
            self.word_graphs += sum(bool(d.word_graph and d.word_graph.lemmas) for d in written)
            self.word_graphs_left_out += sum(not (d.word_graph or d.properties["wordless"]) for d in written)
            advance(len(documents))


@contextmanager
def row_progress(task: str, total: int, quiet: bool) -> Iterator[Callable[[int], None]]:
    """The usual progress, and where there is no terminal to draw it on, a line now and then with the time left."""
    began = spoken = time.monotonic()
    done = 0

    def advance(rows: int) -> None:
        nonlocal done, spoken
        draw(rows)
        done += rows
        now = time.monotonic()
        if done and now - spoken >= _SECONDS_BETWEEN_LINES and not quiet and not sys.stderr.isatty():
            spoken, left = now, timedelta(seconds=round((now - began) * max(total - done, 0) / done))
            print(f"{task}: {done:,} of {total:,} ({done / total:.0%}), {left} left", file=sys.stderr, flush=True)

    with progress(task, total, quiet) as draw:
        yield advance


def _size(job: Job) -> int:
    cells = (cell for cell in job.properties.values() if isinstance(cell, str) and cell is not job.text)
    return _JOB_CHARACTERS + len(job.text) + sum(map(len, cells))
