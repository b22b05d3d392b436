"""Fetching files into the cache: whole and checked, or not at all."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from pathlib import Path

from kg.errors import KgError, UnreachableError
from kg.progress import progress

PATIENCE = 10  # seconds to wait for a publisher
_REGISTRY_PATIENCE = 120  # a mirror may first have to fetch the file itself


class Reach(IntEnum):
    """Whom a command may contact."""

    NOBODY = 0
    REGISTRIES = 1
    PUBLISHERS = 2


REACH = ContextVar("reach", default=Reach.REGISTRIES)


@contextmanager
def reaching(reach: Reach) -> Iterator[None]:
    token = REACH.set(reach)
    try:
        yield
    finally:
        REACH.reset(token)


def require(reach: Reach, thing: str) -> None:
    if REACH.get() < reach:
        raise UnreachableError(f"{thing} is not in the cache. Run once without --offline to fetch it.")


def checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def download(
    url: str, target: Path, sha256: str | None, patience: int = _REGISTRY_PATIENCE, quiet: bool = False
) -> None:
    """`target` appears only once it is complete. The usual proxy and certificate variables apply."""
    import requests

    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
        draft = Path(scratch) / target.name
        try:
            with requests.get(url, stream=True, timeout=patience) as response, draft.open("wb") as file:
                response.raise_for_status()
                size = int(response.headers.get("content-length", 0)) or None
                with progress(f"Fetching {target.name}", size, quiet=quiet) as advance:
                    for chunk in response.iter_content(1 << 20):
                        advance(file.write(chunk))
        except requests.RequestException as error:
            # The library's own message repeats the address, which may hold a mirror's password.
            cause = type(error).__name__ if error.response is None else f"HTTP {error.response.status_code}"
            raise UnreachableError(
                f"{target.name} could not be fetched ({cause}). Check the network, HTTPS_PROXY and REQUESTS_CA_BUNDLE."
            ) from error
        if sha256 and checksum(draft) != sha256:
            raise KgError(f"{target.name} arrived with the wrong checksum and was discarded. Try again.")
        draft.replace(target)


@contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """Yield an empty folder that becomes `folder` when the block ends well."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".partial-") as scratch:
        draft = Path(scratch) / folder.name
        draft.mkdir()
        yield draft
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)


def once(folder: Path, fetch: Callable[[], None]) -> Path:
    """Call `fetch` to make `folder`, unless it is there or another process makes it first."""
    if not folder.exists():
        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / ".fetching"):
            if not folder.exists():
                fetch()
    return folder
