"""What the CoNLL-style corpora share: a token a line, an empty line after a sentence, and bracketed role columns."""

import gzip
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from kg.errors import KgError
from kg.focus.roles import Argument

_OPENING = re.compile(r"\(([^*()]+)")


def read_text(path: Path) -> str:
    """A corpus file's text, unpacked if its name ends in .gz."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            return file.read()
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise KgError(f"{path} cannot be read as UTF-8 text: {error}. Check the path and the file.") from error


def read_blocks(path: Path, least_columns: int) -> Iterator[tuple[int, list[list[str]]]]:
    """Each sentence's first line number and rows, all equally wide."""
    lines = enumerate(read_text(path).split("\n"), 1)
    for filled, group in groupby(lines, lambda line: bool(line[1].strip())):
        if filled:
            block = [(number, re.split(r"[ \t]+", line.strip(" \t"))) for number, line in group]
            width = max(len(block[0][1]), least_columns)
            for number, row in block:
                if len(row) != width:
                    raise KgError(f"{path}, line {number} has {len(row)} columns, not {width}. Mend that line.")
            yield block[0][0], [row for _, row in block]


def bracketed_spans(column: Sequence[str]) -> list[Argument]:
    """The spans of one role column.

    >>> bracketed_spans(["(ARG0*", "*)", "(V*)"])
    [Argument(role='ARG0', start=0, stop=2), Argument(role='V', start=2, stop=3)]
    """
    spans, opened = [], []
    for token, cell in enumerate(column):
        opened += [(role, token) for role in _OPENING.findall(cell)]
        for _ in range(min(cell.count(")"), len(opened))):
            spans.append(Argument(*opened.pop(), token + 1))
    return spans
