"""The file of rows that were not stored."""

import csv
import json
import os
import time
from pathlib import Path

from kg.errors import KgError
from kg.home import Home
from kg.texts.sheets import inert
from kg.texts.table import Row

_LONGEST_ROW = 30_000  # characters; a spreadsheet's cell holds little more


class Rejects:
    """A CSV file of line, reason, file and the row as JSON. It is made when the first row is rejected."""

    def __init__(self, path: Path | None, home: Home, source: str) -> None:
        self.path = path or home.path / "rejects" / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.csv"
        self.count = 0
        self._source = source
        self._new = path is not None  # a named file is this run's; a run in the same second only adds to the default

    def add(self, row: Row) -> None:
        cells = json.dumps(row.cells, ensure_ascii=False, default=str)[:_LONGEST_ROW]
        mode = "w" if self._new and not self.count else "a"
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open(mode, encoding="utf-8", errors="backslashreplace", newline="") as file:
                writer = csv.writer(file)
                if not file.tell():
                    writer.writerow(["line", "reason", "file", "row"])
                writer.writerow([row.line, row.problem, inert(row.file or self._source), cells])
        except OSError as error:
            raise KgError(
                f"{self.path} cannot be written: {error.strerror}. Make room or pass --rejects, and run the command "
                "again; it goes on where it stopped."
            ) from error
        self.count += 1
