"""Analyses as JSON Lines, Parquet or a view for people. Workers encode them, so the parent only writes."""

import dataclasses
import os
import sys
import typing
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson
import pyarrow as pa

from kg.text.analyzer import Analyzer, analyze_batch
from kg.text.hybrid import CLASSIFIER
from kg.text.results import Analysis

Encoder = Callable[[list[Analysis]], Any]


def encode_batch(encode: Encoder, analyzer: Analyzer, batch: list[tuple[str, str]]) -> tuple[Any, Counter[str]]:
    """The encoded analyses, with counts of their labels, `sentences`, and sentences `handed` to the classifier."""
    analyses = analyze_batch(analyzer, batch)
    counts: Counter[str] = Counter(analysis.label for analysis in analyses)
    counts["sentences"] = sum(len(analysis.sentences) for analysis in analyses)
    counts["handed"] = sum(row.concept == CLASSIFIER for analysis in analyses for row in analysis.evidence)
    return encode(analyses), counts


def json_lines(analyses: list[Analysis]) -> bytes:
    return b"".join(orjson.dumps(analysis, option=orjson.OPT_APPEND_NEWLINE) for analysis in analyses)


def arrow_table(analyses: list[Analysis]) -> pa.Table:
    return pa.Table.from_pylist(orjson.loads(orjson.dumps(analyses)), _schema())


@contextmanager
def writing(file: Path | None) -> Iterator[Callable[[Any], object]]:
    """A function that writes an encoded batch. A file is replaced only once it is complete."""
    if file is None:
        yield _print
        return
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        if is_parquet(file):
            import pyarrow.parquet as pq

            with pq.ParquetWriter(draft, _schema()) as writer:
                yield writer.write_table
        else:
            with draft.open("wb") as stream:
                yield stream.write
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def is_parquet(file: Path) -> bool:
    return file.suffix.lower() == ".parquet"


def _print(encoded: bytes | str) -> None:
    if isinstance(encoded, str):
        encoded = encoded.encode(sys.stdout.encoding, "replace")
    sys.stdout.buffer.write(encoded)
    sys.stdout.buffer.flush()


def _schema() -> pa.Schema:
    return pa.schema(_arrow_type(Analysis))


def _arrow_type(hint: Any) -> pa.DataType:
    if dataclasses.is_dataclass(hint):
        return pa.struct([(name, _arrow_type(inner)) for name, inner in typing.get_type_hints(hint).items()])
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is None:
        return {str: pa.string(), int: pa.int64(), float: pa.float64()}[hint]
    if origin is typing.Literal:
        return pa.string()
    return pa.list_(_arrow_type(arguments[0])) if origin is tuple else _arrow_type(arguments[0])
