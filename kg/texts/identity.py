"""What tells one row from another, and one run's rows from those already stored."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from kg.texts.cells import cell_text
from kg.texts.columns import Survey
from kg.texts.table import Row, Table, fold, joined_text

LONGEST_TEXT = 2_000_000  # characters, in all of a row's cells together
LONGEST_NAME = 500  # characters of an id or a collection's name, as Neo4j limits the size of an indexed key
_DECIMAL = re.compile(r"-?\d+\.\d+")


class Incoming(NamedTuple):
    """A row that is fit to store."""

    id: str
    text: str
    content: str
    row: Row


def collection_key(collection: str) -> str:
    return f"col:{collection}"


def document_key(collection: str, document: str) -> str:
    """The name's length keeps "a:b" with "c" apart from "a" with "b:c"."""
    return f"d:{len(collection)}:{collection}:{document}"


def aspect_key(collection: str, aspect: str) -> str:
    return f"a:{len(collection)}:{collection}:{aspect}"


def content_hash(cells: Mapping[str, Any]) -> str:
    """The same for a row in any format, order of columns, letter case of the header or style of line ending."""
    content = sorted((fold(name), _canonical(cell)) for name, cell in cells.items() if cell is not None)
    return hashlib.blake2b(json.dumps(content).encode(), digest_size=10).hexdigest()


def identified(table: Table, found: Survey, texts: Sequence[str], key: str | None) -> Iterator[Incoming | Row]:
    """Each row with its id, or as it was read and with a `problem`."""
    lines: dict[str, int] = {}
    occurrences: Counter[str] = Counter()
    file = None
    for raw in table.read():
        if problem := raw.problem or _unfit(raw, texts):
            yield raw._replace(problem=problem)
            continue
        row = found.convert(raw)
        content = content_hash(row.cells)
        if key is None:
            if raw.file != file:  # two exports in one folder may overlap, as two runs may
                file, occurrences = raw.file, Counter()
            occurrences[content] += 1
            name = f"{content}-{occurrences[content]}"
        else:
            name = cell_text(raw.cells.get(key)).strip()
            if problem := _unfit_id(name, lines.get(name), table.unit):
                yield raw._replace(problem=problem)
                continue
            lines[name] = raw.line
        # Analysing other columns of the same row is a change too.
        yield Incoming(name, joined_text(raw.cells, texts), content_hash({content: list(map(fold, texts))}), row)


def _canonical(cell: Any) -> str:
    """One odd cell can make a column text in one export and not in the next, so the type must not matter."""
    text = cell_text(cell).strip().replace("\r\n", "\n").replace("\r", "\n").removesuffix("T00:00:00")
    return text.rstrip("0").rstrip(".") if _DECIMAL.fullmatch(text) else text


def _unfit(row: Row, texts: Sequence[str]) -> str | None:
    if all(row.cells.get(column) is None for column in texts):
        return "its text is empty"
    cells = [cell_text(cell) for cell in row.cells.values()]
    if (size := sum(map(len, cells))) > LONGEST_TEXT:
        return f"it has {size:,} characters, and the limit is {LONGEST_TEXT:,}; split it"
    try:
        "".join(cells).encode()
    except UnicodeEncodeError:
        return "it holds half of a character (a lone surrogate), as where a text was cut in the middle of an emoji"
    return None


def _unfit_id(name: str, earlier: int | None, unit: str) -> str | None:
    if not name:
        return "its id is empty"
    if len(name) > LONGEST_NAME:
        return f"its id has {len(name):,} characters, and the limit is {LONGEST_NAME}"
    return None if earlier is None else f'its id "{name}" repeats that of {unit} {earlier}'
