"""Open any of a user's files, a folder of them or standard input as a table."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from kg.errors import KgError, UsageError
from kg.texts.cells import plain_cell
from kg.texts.table import Row, Table, fold
from loaders.files.delimited import find_layout, read_delimited
from loaders.files.records import read_json, read_json_lines, read_parquet
from loaders.files.source import Source

FORMATS = ("csv", "tsv", "xlsx", "json", "jsonl", "parquet", "text", "lines")
_SUFFIXES = {
    **{name: name for name in FORMATS},
    **dict.fromkeys(("xlsm", "xlsb", "xls", "ods"), "xlsx"),
    **dict.fromkeys(("txt", "md"), "text"),
    **{"tab": "tsv", "ndjson": "jsonl", "pq": "parquet"},
}
_SIGNATURES = {b"PAR1": "parquet", b"PK\x03\x04": "xlsx", b"\xd0\xcf\x11\xe0": "xlsx"}
_SAMPLED_LINES = 100


def open_table(
    path: Path | str,
    encoding: str | None = None,
    delimiter: str | None = None,
    sheet: str | None = None,
    file_format: str | None = None,
    header_line: int | None = None,
) -> Table:
    """The rows of a file or a folder; `-` is standard input. What is not given is found."""
    if file_format is not None and file_format.lower() not in _SUFFIXES:
        raise UsageError(f'--format takes one of {", ".join(FORMATS)}, not "{file_format}".')

    def read(source: Source) -> Table:
        match _SUFFIXES[file_format.lower()] if file_format else _find_format(source, delimiter):
            case "csv":
                return read_delimited(source, delimiter, header_line)
            case "tsv":
                return read_delimited(source, delimiter or ("\t" if file_format else None), header_line)
            case "xlsx":
                from loaders.files.workbook import read_workbook

                return read_workbook(source, sheet, header_line)
            case "json":
                return read_json(source)
            case "jsonl":
                return read_json_lines(source)
            case "parquet":
                return read_parquet(source)
            case "lines":
                return _read_lines(source)
            case _:
                return _read_text(source)

    if str(path) == "-":
        return read(Source.spooled(None, encoding))
    path = Path(path).expanduser()
    if not path.exists():
        raise KgError(f"There is no file {path}.")
    if path.is_dir():
        return _read_folder(path, encoding, read, every_file=file_format is not None)
    return read(Source(path, str(path), encoding) if path.is_file() else Source.spooled(path, encoding))


def _suffix_format(path: Path) -> str | None:
    return _SUFFIXES.get(Path(path.name.lower().removesuffix(".gz")).suffix[1:])


def _find_format(source: Source, delimiter: str | None) -> str:
    """By the file's name, else by how it begins. Excel saves tables as .txt, so those are looked into as well."""
    named = _suffix_format(source.path)
    if named not in (None, "text"):
        return named
    with source.open() as file:
        if signed := _SIGNATURES.get(file.read(4)):
            return signed
    head = list(islice(source.lines(), _SAMPLED_LINES))
    if not named and "".join("".join(head)[:200].split()).startswith(('{"', "[{", '["')):
        return "json"
    layout = find_layout(head)
    regular = layout.regular == 1 and layout.names
    if delimiter or (regular and layout.names_text if named else regular and len(head) > 1 or layout.names_text):
        return "csv"
    return named or "lines"


def _read_text(source: Source) -> Table:
    """The whole file as one text."""

    def read() -> Iterator[Row]:
        yield Row(1, {"file": Path(source.name).name, "text": plain_cell("".join(source.lines()))})

    return Table(source.name, ["file", "text"], read, typed=True)


def _read_lines(source: Source) -> Table:
    """Each line as one text."""

    def read() -> Iterator[Row]:
        lines = enumerate(source.lines(), 1)
        return (Row(number, {"text": line.rstrip("\r\n")}) for number, line in lines if line.strip())

    return Table(source.name, ["text"], read, typed=True)


def _read_folder(folder: Path, encoding: str | None, read: Callable[[Source], Table], every_file: bool) -> Table:
    """The files at any depth, in the order of their names, as one table. Hidden files and locks are left out."""
    found = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    visible = [path for path in found if not any(part.startswith((".", "~$")) for part in path.parts)]
    sources = {
        path.as_posix(): Source(folder / path, str(folder / path), encoding)
        for path in visible
        if every_file or _suffix_format(path)
    }
    if not sources:
        raise KgError(f"{folder} holds no file with a known ending. Pass --format with one of {', '.join(FORMATS)}.")
    spellings: dict[str, str] = {}
    whole = Table(str(folder), [], lambda: iter(()), typed=True)
    for source in sources.values():  # Tables are opened again when they are read, so that only one is in memory.
        table = read(source)
        spellings |= {fold(column): column for column in table.columns if fold(column) not in spellings}
        whole.typed &= table.typed
        whole.notes += table.notes
    if skipped := [path.as_posix() for path in visible if path.as_posix() not in sources]:
        whole.notes.append(f"{folder}: {len(skipped)} files of unknown formats are left out, such as {skipped[0]}.")
    empty = dict.fromkeys(spellings.values())

    def rows() -> Iterator[Row]:
        for name, source in sources.items():
            for row in read(source).read():
                cells = {spellings.get(fold(column), column): cell for column, cell in row.cells.items()}
                if cells.get("file") == source.path.name:
                    cells["file"] = name
                yield row._replace(cells=empty | cells, file=source.name)

    return replace(whole, columns=list(empty), read=rows)
