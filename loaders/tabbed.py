"""Large tab-separated source files, with no header and no quoting, read a block at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from isal import igzip, isal_zlib
from pyarrow import csv

from kg.errors import KgError

_BLOCK = 1 << 22  # bytes


def damaged(file: Path, line: int, cause: str) -> KgError:
    return KgError(f"{file}, line {line}: {cause}. Mend the file or fetch it again; the graph was not changed.")


def blocks(file: Path, columns: list[str]) -> Iterator[pa.RecordBatch]:
    """Rows as bytes, with their `line`. Empty lines are dropped."""
    uneven: list[Any] = []

    def refuse(row: Any) -> str:
        uneven.append(row)
        return "error"

    line = 1
    with (igzip.open if file.suffix.lower() == ".gz" else open)(file, "rb") as stream:
        try:
            for block in csv.open_csv(
                stream,
                csv.ReadOptions(column_names=columns, block_size=_BLOCK, use_threads=False),
                csv.ParseOptions(
                    delimiter="\t", quote_char=False, ignore_empty_lines=False, invalid_row_handler=refuse
                ),
                csv.ConvertOptions(column_types=dict.fromkeys(columns, pa.binary())),
            ):
                numbered = block.append_column("line", pa.array(np.arange(line, line + len(block))))
                line += len(block)
                filled = np.any([pc.binary_length(column).to_numpy() for column in block.columns], axis=0)
                yield numbered if filled.all() else numbered.filter(pa.array(filled))
        except (pa.ArrowInvalid, EOFError, OSError, isal_zlib.error) as error:  # type: ignore[misc]
            if uneven:
                cause = f"{uneven[0].actual_columns} tab-separated columns, not {len(columns)} ({', '.join(columns)})"
                raise damaged(file, uneven[0].number, cause) from error
            raise damaged(file, line, f"the file is empty, cut short or damaged from here on ({error})") from error


def check(file: Path, rows: pa.RecordBatch, sound: Any, cause: str) -> None:
    """Refuse the first row that is not `sound`."""
    row = pc.index(pc.fill_null(sound, False), False).as_py()
    if row >= 0:
        raise damaged(file, rows["line"][row].as_py(), cause)


def text(file: Path, rows: pa.RecordBatch, column: str) -> pa.Array:
    try:
        return rows[column].cast(pa.string())
    except pa.ArrowInvalid:
        sound = [value.decode(errors="ignore").encode() == value for value in rows[column].to_pylist()]
        check(file, rows, pa.array(sound), f"the {column} column is not UTF-8")
        raise
