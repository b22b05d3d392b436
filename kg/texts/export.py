"""A collection's original rows, with what kg found in them added as `kg_` columns."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kg.errors import KgError, UsageError
from kg.graph.store import Store
from kg.graph.values import plain
from kg.reports.digest import Kind
from kg.texts import sheets
from kg.texts.collection import PREFIX, Collection, find_document
from kg.texts.table import column_names

_ADDED = {"kg_id": "STRING", "kg_label": "STRING", "kg_polarity": "FLOAT", "kg_score": "FLOAT"}
_FINDINGS = {"kg_complaints": Kind.COMPLAINT, "kg_praise": Kind.PRAISE, "kg_denied": Kind.DENIAL}
_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl")


def export_rows(store: Store, collection: Collection, out: Path, document: str | None = None) -> int:
    """In the order of ingest, in the format that the file's name ends in. Gives the number of rows."""
    suffix = out.suffix.lower()
    if suffix not in _SUFFIXES:
        raise UsageError(f"--out must end in one of {', '.join(_SUFFIXES)} or .graphml, and {out.name} does not.")
    if document is not None:
        find_document(store, collection, document)
    ours = [*_ADDED, *_FINDINGS]
    theirs = column_names([*ours, *collection.columns])[len(ours) :]  # an export that was ingested again has ours too
    properties = [PREFIX + column for column in collection.columns]
    count = 0

    def rows() -> Iterator[list[Any]]:
        nonlocal count
        for row in store.stream("texts/export_rows", key=collection.key, id=document, columns=properties):
            count += 1
            yield [
                *plain(row["cells"]),
                row["id"],
                row["label"],
                row["polarity"],
                row["score"],
                *_findings(row["digest"]),
            ]

    with drafted(out) as draft:
        if suffix == ".parquet":
            names = dict(zip(properties, theirs, strict=True))
            found = store.read("texts/export_types", key=collection.key, columns=properties)
            types = {names[row["name"]]: row["types"] for row in found} | {name: [t] for name, t in _ADDED.items()}
            sheets.write_parquet(draft, theirs + ours, rows(), types)
        elif suffix == ".xlsx":
            sheets.write_xlsx(draft, theirs + ours, rows())
        elif suffix == ".jsonl":
            sheets.write_json_lines(draft, theirs + ours, rows())
        else:
            sheets.write_csv(draft, theirs + ours, rows(), "\t" if suffix == ".tsv" else ",")
    return count


@contextmanager
def drafted(out: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `out` only once it is whole."""
    draft = out.with_name(f".{out.name}.partial")
    try:
        yield draft
        draft.replace(out)
    except OSError as error:
        raise KgError(
            f"{out} cannot be written: {error.strerror or error}. Choose another place with --out."
        ) from error
    finally:
        if draft.is_file():
            draft.unlink()


def _findings(digest: str) -> Iterator[str | None]:
    lines = digest.split("\n")
    for kind in _FINDINGS.values():
        names = (" ".join(reversed(line[1:].split("\t"))).strip() for line in lines if line.startswith(kind))
        yield "; ".join(dict.fromkeys(names)) or None
