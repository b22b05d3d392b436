"""An ordered, bounded map over batches of texts: in this process, on all cores, or on a Dask cluster."""

import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from kg.errors import KgError, UsageError
from kg.text.startup import own_process

if TYPE_CHECKING:
    from kg.text.analyzer import Analyzer

Item = TypeVar("Item")
Batch = TypeVar("Batch")
Result = TypeVar("Result")

BATCH_CHARACTERS = 100_000
_ITEM_CHARACTERS = 20  # what any item costs, so that a batch of empty texts ends too
_BATCHES_TO_START = 3  # a worker takes about as long to start as to analyse this many
_WORKER_BYTES = 600 << 20
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")

_analyzer: "Analyzer"  # of a worker process


def batched(items: Iterable[Item], size: Callable[[Any], int] = len) -> Iterator[list[Item]]:
    """Lists of about `BATCH_CHARACTERS` characters. `size` gives an item's."""
    batch: list[Item] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += size(item) + _ITEM_CHARACTERS
        if characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def map_batches(
    work: Callable[["Analyzer", Batch], Result],
    batches: Iterable[Batch],
    analyzer: "Analyzer",
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """`work(analyzer, batch)` for each batch, in order. Batches are drawn only as workers come free.

    `work` must be importable by name. Without `workers`, there are as many as cores, memory and the input justify.
    """
    if workers is not None and workers < 1:
        raise UsageError(f"The number of workers cannot be {workers}. It must be 1 or more.")
    if scheduler:
        from kg.text.cluster import map_on_cluster

        yield from map_on_cluster(work, batches, analyzer, scheduler)
        return
    batches = iter(batches)
    first = list(islice(batches, 2))
    count = 1
    if len(first) > 1:
        most, share = (workers, 1) if workers else (_affordable(analyzer), _BATCHES_TO_START)
        first += islice(batches, max(most * share - len(first), 0))
        count = min(most, len(first) // share)
    if count > 1:
        yield from _map_on_cores(work, chain(first, batches), analyzer, count)
    else:
        yield from (work(analyzer, batch) for batch in chain(first, batches))


def in_order(submit: Callable[[Batch], Any], batches: Iterable[Batch], ahead: Callable[[], int]) -> Iterator[Any]:
    """The results of the futures that `submit` gives, with at most `ahead()` of them under way."""
    pending: deque[Any] = deque()
    for batch in batches:
        pending.append(submit(batch))
        while len(pending) >= ahead():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _affordable(analyzer: "Analyzer") -> int:
    import loky
    import psutil

    if analyzer.engine == "hybrid":  # torch already uses every core, and each copy of the encoder takes 1 GB
        return 1
    return max(1, min(loky.cpu_count(), psutil.virtual_memory().available // _WORKER_BYTES))


def _map_on_cores(
    work: Callable[..., Result], batches: Iterable[Any], analyzer: "Analyzer", count: int
) -> Iterator[Result]:
    # Unlike multiprocessing's, loky's workers do not run the caller's script again.
    import loky

    from kg.text.parser import model_folder

    model_folder(analyzer.home)  # fetched once, here, where progress and errors are seen
    # As bytes, so that a worker takes it at once and the next can start while this one imports.
    recipe = pickle.dumps((analyzer.lexicon, analyzer.home, analyzer.engine, analyzer.focus, analyzer.settings))
    threads = dict.fromkeys(_THREAD_LIMITS, str(max(1, loky.cpu_count() // count)))
    pool = loky.ProcessPoolExecutor(count, initializer=_start_worker, initargs=(os.getpid(), recipe), env=threads)
    try:
        yield from in_order(lambda batch: pool.submit(_work, work, batch), batches, lambda: 3 * count)
    except loky.BrokenProcessPool as error:
        raise KgError("A worker process was killed, perhaps for want of memory. Try fewer --workers.") from error
    finally:
        pool.shutdown(kill_workers=True)


def _start_worker(parent: int, recipe: bytes) -> None:
    global _analyzer
    own_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it too, and ends its workers
    threading.Thread(target=_follow, args=(parent,), daemon=True).start()
    from kg.text.analyzer import Analyzer

    _analyzer = Analyzer(*pickle.loads(recipe))


def _follow(parent: int) -> None:
    """End this process when its parent ends, however that happens."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)


def _work(work: Callable[..., Result], batch: Any) -> Result:
    return work(_analyzer, batch)
