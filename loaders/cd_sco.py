"""CD-SCO (Morante and Daelemans 2012): negation cues and scopes in Conan Doyle's stories."""

from dataclasses import dataclass
from pathlib import Path

from kg.errors import KgError
from loaders.conll import read_blocks

_WORD, _FIRST_CUE = 3, 7


@dataclass(frozen=True)
class ScopeSentence:
    words: list[str]
    negations: list[tuple[tuple[int, ...], tuple[int, ...]]]  # each one's cue tokens and scope tokens


def read_cd_sco(folder: Path, split: str) -> list[ScopeSentence]:
    """The sentences of the train, dev or test split."""
    files = sorted(folder.glob(f"*CD-SCO-{split}*.txt"))
    if not files:
        raise KgError(f"{folder} has no file named like *CD-SCO-{split}*.txt. Put the *SEM 2012 files there.")
    sentences = []
    for file in files:
        for _, rows in read_blocks(file, _FIRST_CUE + 1):
            negations = [
                (_marked(rows, column), _marked(rows, column + 1)) for column in range(_FIRST_CUE, len(rows[0]) - 2, 3)
            ]
            sentences.append(ScopeSentence([row[_WORD] for row in rows], negations))
    return sentences


def _marked(rows: list[list[str]], column: int) -> tuple[int, ...]:
    return tuple(token for token, row in enumerate(rows) if row[column] != "_")
