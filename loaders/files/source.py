"""A file or standard input, which can be opened again and again."""

import atexit
import codecs
import gzip
import io
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

from kg.errors import KgError, UsageError

_GZIP = b"\x1f\x8b"


@dataclass(frozen=True)
class Source:
    path: Path
    name: str
    encoding: str | None = None

    @classmethod
    def spooled(cls, pipe: Path | None, encoding: str | None) -> "Source":
        """A temporary copy of a pipe, by default standard input, as a pipe can be read only once."""
        folder = Path(tempfile.mkdtemp(prefix="kg-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        source = cls(folder / "input", str(pipe or "Standard input"), encoding)
        try:
            with source.path.open("wb") as copy, pipe.open("rb") if pipe else sys.stdin.buffer as stream:
                shutil.copyfileobj(stream, copy)
        except OSError as error:
            raise KgError(f"{source.name} cannot be copied to {folder}: {error.strerror}. Pass a file.") from error
        return source

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The bytes, unzipped if need be."""
        try:
            with self.path.open("rb") as file:
                yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if file.peek(2).startswith(_GZIP) else file
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise KgError(f"{self.name} is a damaged or unfinished gzip file ({error}). Copy it again.") from error
        except OSError as error:
            raise KgError(f"{self.name} cannot be read: {error.strerror or error}.") from error

    def lines(self) -> Iterator[str]:
        """The lines, with their own endings."""
        encoding, number = self.encoding or "utf-8", 0
        try:
            codecs.lookup(encoding)
            with self.open() as file:
                # Bad bytes are let through the decoder, which reads ahead, so that their own line can be named.
                for number, line in enumerate(io.TextIOWrapper(file, encoding, "surrogateescape", newline=""), 1):
                    line.encode()
                    if number == 1 and "\x00" in line[:2]:
                        raise UnicodeError
                    yield line.removeprefix("\ufeff")
        except LookupError as error:
            raise UsageError(f'--encoding: "{encoding}" is unknown. Try utf-8, cp1252 or utf-16.') from error
        except UnicodeError as error:
            raise KgError(
                f"{self.name}, line {max(number, 1)}: the bytes are not {encoding.upper()}. Save the file as UTF-8, or "
                "name its encoding: --encoding cp1252 for a Western Windows file, --encoding utf-16 for Unicode Text."
            ) from error
