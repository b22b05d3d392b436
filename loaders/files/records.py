"""JSON, JSON Lines and Parquet: formats whose rows name their own fields."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from kg.errors import KgError
from kg.texts.cells import plain_cell
from kg.texts.table import Row, Table, column_names, names_text
from loaders.files.source import Source

_PARQUET_BATCH = 1000


def read_json_lines(source: Source) -> Table:
    def read() -> Iterator[Row]:
        for number, line in enumerate(source.lines(), 1):
            try:
                if line.strip():
                    yield _row(number, _parse(line))
            except (ValueError, RecursionError) as error:
                yield Row(number, {"line": line.rstrip()}, f"it is not valid JSON ({getattr(error, 'msg', error)})")

    return _table(source, read, "line")


def read_json(source: Source) -> Table:
    """A list of rows, an object that wraps one such list, or one row. The whole file is held in memory."""
    if _is_json_lines(source):
        return read_json_lines(source)
    try:
        content = _parse("".join(source.lines()))
    except (ValueError, RecursionError) as error:
        raise KgError(
            f"{source.name} is not valid JSON: {error}. If each line is a row, pass --format jsonl."
        ) from error
    items = content if isinstance(content, list) else _wrapped_rows(source, content)
    return _table(source, lambda: (_row(number, item) for number, item in enumerate(items, 1)), "item")


def read_parquet(source: Source) -> Table:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def batches() -> Iterator[list[dict[str, Any]]]:
        try:
            with source.open() as file:
                parquet = pq.ParquetFile(file, pre_buffer=False, buffer_size=2**20)
                yield [dict.fromkeys(parquet.schema_arrow.empty_table().flatten().column_names)]
                for batch in parquet.iter_batches(_PARQUET_BATCH):
                    yield pa.Table.from_batches([batch]).flatten().to_pylist()
        except (pa.ArrowException, ValueError) as error:
            raise KgError(
                f"{source.name} cannot be read as Parquet ({error}). Copy it again, or pass --format."
            ) from error

    columns = column_names(next(batches())[0])

    def read() -> Iterator[Row]:
        for number, item in enumerate(item for batch in batches() for item in batch):
            if number:
                yield Row(number, dict(zip(columns, map(plain_cell, item.values()), strict=True)))

    return Table(source.name, columns, read, "row", typed=True)


def _parse(text: str) -> Any:
    return json.loads(text, object_pairs_hook=_without_repeats)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        names = [name for name, _ in pairs]
        raise ValueError(f'the key "{max(names, key=names.count)}" occurs twice in one object')
    return fields


def _is_json_lines(source: Source) -> bool:
    lines = (line for line in source.lines() if line.strip())
    try:
        return isinstance(_parse(next(lines, "")), dict) and next(lines, None) is not None
    except (ValueError, RecursionError):
        return False


def _wrapped_rows(source: Source, content: Any) -> list[Any]:
    if not isinstance(content, dict) or any(isinstance(content[key], str) for key in content if names_text(key)):
        return [content]
    lists = {
        key: value
        for key, value in _fields(content)
        if isinstance(value, list) and value and (names_text(key) or any(isinstance(item, dict) for item in value))
    }
    if len(lists) > 1:
        raise KgError(f"{source.name} holds several lists of rows ({', '.join(lists)}). Save one as a file of its own.")
    return next(iter(lists.values()), [content])


def _fields(item: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """An object's fields, those of inner objects named as `author.name`."""
    for key, value in item.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key}.")
        else:
            yield (prefix + key).replace("\x00", "").strip() or "unnamed", value


def _row(number: int, item: Any) -> Row:
    if isinstance(item, str):
        return Row(number, {"text": plain_cell(item)})
    if not isinstance(item, dict):
        return Row(number, {"value": plain_cell(item)}, "it is neither an object nor a text")
    return Row(number, {name: plain_cell(value) for name, value in _without_repeats(list(_fields(item))).items()})


def _table(source: Source, read: Callable[[], Iterator[Row]], unit: str) -> Table:
    columns = list(dict.fromkeys(name for row in read() if not row.problem for name in row.cells))
    empty = dict.fromkeys(columns)

    def filled() -> Iterator[Row]:
        return (row if row.problem else row._replace(cells=empty | row.cells) for row in read())

    table = Table(source.name, columns, filled, unit)
    if not columns:
        next(table.rows(), None)  # a broken row says more than "no rows" would
        raise KgError(f"{source.name} holds no rows.")
    return table
