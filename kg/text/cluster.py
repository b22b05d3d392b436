"""Analysis on a Dask cluster. Workers need kg installed and no shared disk: the client sends all that they read."""

import shutil
import tempfile
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from kg import weights
from kg.errors import KgError
from kg.home import Home
from kg.text.analyzer import Analyzer
from kg.text.parser import UNUSED_COMPONENTS, model_folder
from kg.text.workers import Result, in_order

try:
    import distributed
except ImportError as error:
    raise KgError("--scheduler needs Dask. Install kg with its `cluster` extra.") from error

_MODELS = ("aspects", "classifier", "focus", "roles", "topics")
_CONNECT_SECONDS = 10
_WORKERS_SECONDS = 60


class Outfit(distributed.WorkerPlugin):
    """Gives every worker, also one that joins or restarts later, a temporary home like the client's."""

    def __init__(self, analyzer: Analyzer) -> None:
        self.name = f"kg-{uuid.uuid4().hex}"
        self._lexicon, self._options = analyzer.lexicon, (analyzer.engine, analyzer.focus, analyzer.settings)
        folders = {model: weights.locate(model, analyzer.home) for model in _MODELS}
        self._files = {
            (model, *file.relative_to(folder).parts): file.read_bytes()
            for model, folder in (folders | {"parser": model_folder(analyzer.home)}).items()
            for file in folder.rglob("*")
            if file.is_file() and file.parent.name not in UNUSED_COMPONENTS
        }
        for model in _MODELS:  # weights without a record would lose to those that the worker has installed
            self._files.setdefault((model, weights.RECORD), b"{}")

    def setup(self, worker: Any) -> None:
        self._home = Home(Path(tempfile.mkdtemp(prefix="kg-", dir=worker.local_directory)))
        for parts, content in self._files.items():
            file = self._home.weights.joinpath(*parts)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        self.analyzer = Analyzer(self._lexicon, self._home, *self._options)
        self.lock = threading.Lock()

    def teardown(self, worker: Any) -> None:
        shutil.rmtree(self._home.path, ignore_errors=True)


def map_on_cluster(
    work: Callable[..., Result], batches: Iterable[Any], analyzer: Analyzer, address: str
) -> Iterator[Result]:
    """The scheduler runs a lost worker's batches again elsewhere."""
    outfit = Outfit(analyzer)
    with _connect(address) as client:
        try:
            _equip(client, outfit, address)
            yield from in_order(
                lambda batch: client.submit(_work, outfit.name, _Sealed(work, batch), pure=False),
                batches,
                lambda: 3 * max(1, sum(client.nthreads().values())),
            )
        except distributed.KilledWorker as error:
            raise KgError(f"Workers at {address} keep dying on one batch. Give each 1 GB of memory.") from error
        except (distributed.CancelledError, distributed.comm.CommClosedError) as error:
            raise KgError(f"The Dask scheduler at {address} was lost. Start it, and run the command again.") from error
        finally:
            with suppress(Exception):  # the scheduler may be gone, and the first error is the one to report
                client.unregister_worker_plugin(outfit.name)


def _connect(address: str) -> Any:
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise KgError(f"No Dask scheduler answers at {address}. Give its address as tcp://HOST:PORT.") from error


def _equip(client: Any, outfit: Outfit, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_WORKERS_SECONDS)
        client.register_plugin(outfit)
    except TimeoutError as error:
        raise KgError(f"The scheduler at {address} has no workers. Start some: `dask worker {address}`.") from error
    except ImportError as error:
        raise KgError(f"A worker at {address} cannot import {error.name}. Install this version of kg there.") from error


class _Sealed:
    """Dask searches the lists and tuples among a task's arguments for other tasks. It leaves this alone."""

    def __init__(self, work: Callable[..., Any], batch: Any) -> None:
        self.work, self.batch = work, batch


def _work(outfit_name: str, task: _Sealed) -> Any:
    outfit = distributed.get_worker().plugins[outfit_name]
    with outfit.lock:
        return task.work(outfit.analyzer, task.batch)
