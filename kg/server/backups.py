"""Copies of the managed server's store, as Neo4j dump files."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kg.errors import KgError
from kg.progress import progress
from kg.server.managed import ManagedServer


def backup(server: ManagedServer, file: Path) -> None:
    if not _has_store(server):
        raise KgError(f"{server.folder} holds no graph to back up. Run `kg build` or `kg ingest` first.")
    with _paused(server):
        _dump(server, file)


def restore(server: ManagedServer, file: Path) -> Path | None:
    """Replace the store. Returns where the present one was saved."""
    with server.lock:
        with progress(f"Checking {file.name}"), tempfile.TemporaryDirectory(dir=server.folder) as scratch:
            try:
                _load(server, file, Path(scratch))
            except KgError as error:
                raise KgError(f"{file} is not a whole backup, so nothing was changed. {error}") from error
        with _paused(server):
            saved = (
                server.folder.parent / "backups" / time.strftime("before-restore-%Y%m%d-%H%M%S.dump")
                if _has_store(server)
                else None
            )
            if saved:
                saved.parent.mkdir(exist_ok=True)
                _dump(server, saved)
            with progress(f"Restoring {file.name}"):
                _load(server, file, server.folder)
    return saved


def _has_store(server: ManagedServer) -> bool:
    return (server.folder / "data" / "databases" / "neo4j").exists()


@contextmanager
def _paused(server: ManagedServer) -> Iterator[None]:
    """Community Edition copies only a stopped store. A server that ran is started again, whatever happens."""
    with server.lock:
        was_running = server.stop()
        try:
            yield
        finally:
            if was_running:
                server.start()


def _dump(server: ManagedServer, file: Path) -> None:
    with progress(f"Saving {file.name}"), tempfile.TemporaryDirectory(dir=file.parent, prefix=".partial-") as scratch:
        dump = ("database", "dump", "neo4j", f"--to-path={Path(scratch).resolve()}")
        try:
            server.admin(*dump)
        except KgError:
            # A store that was not shut down cleanly can be dumped only after a start has recovered it.
            server.start()
            server.stop()
            server.admin(*dump)
        (Path(scratch) / "neo4j.dump").replace(file)


def _load(server: ManagedServer, file: Path, root: Path) -> None:
    with file.open("rb") as stream:
        server.admin("database", "load", "neo4j", "--from-stdin", "--overwrite-destination", root=root, stdin=stream)
