"""The published SenticNet 5 (Cambria et al. 2018), for comparison. It is never an input to a build or to training."""

import ast
import gzip
import re
import zlib
from pathlib import Path

import pandas as pd

from kg.errors import KgError
from kg.knowledge.terms import concept_name

_ASSIGNMENT = re.compile(r"senticnet\[(.+)\] = (\[.+\])")
_POLARITY_PLACE = 7  # in a list of the Python form
_REMEDY = "Pass senticnet5.txt or senticnet5.py, as published."


def read_senticnet(file: Path) -> pd.DataFrame:
    """`concept` and `polarity`, from the text table or the Python form, perhaps gzipped. Nothing is executed."""
    try:
        content = file.read_bytes()
        lines = (gzip.decompress(content) if file.suffix == ".gz" else content).decode("utf-8-sig").splitlines()
    except (OSError, EOFError, UnicodeError, zlib.error) as error:
        raise KgError(f"{file} cannot be read: {error}. {_REMEDY}") from error
    rows = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith(("#", "CONCEPT", "senticnet =")):
            continue
        try:
            rows.append(_row(line))
        except (ValueError, SyntaxError, IndexError, TypeError) as error:
            raise KgError(f"{file}, line {number} holds no concept with a polarity from -1 to 1. {_REMEDY}") from error
    if not rows:
        raise KgError(f"{file} holds no concepts. {_REMEDY}")
    return pd.DataFrame(rows, columns=["concept", "polarity"]).drop_duplicates("concept", ignore_index=True)


def _row(line: str) -> tuple[str, float]:
    if found := _ASSIGNMENT.fullmatch(line):
        name, value = ast.literal_eval(found[1]), ast.literal_eval(found[2])[_POLARITY_PLACE]
    else:
        name, _, value = re.split(r"\s*\t\s*", line)
    if not -1 <= float(value) <= 1:
        raise ValueError(value)
    return concept_name(str(name)), float(value)
