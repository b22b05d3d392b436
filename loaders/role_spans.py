"""PropBank's role spans on the English Web Treebank, in `.gold_conll` columns."""

from dataclasses import dataclass
from pathlib import Path

from kg.focus.roles import Argument
from loaders.conll import bracketed_spans, read_blocks

_WORD, _TAG, _ROLESET, _FIRST_ROLES = 3, 4, 7, 8


@dataclass(frozen=True)
class Proposition:
    predicate: int
    arguments: list[Argument]  # without the predicate's own span

    @property
    def negated(self) -> bool:
        return any(argument.role == "ARGM-NEG" for argument in self.arguments)


@dataclass(frozen=True)
class RoleSentence:
    document: str
    words: list[str]
    verbs: list[Proposition]


def read_role_spans(folder: Path, split: str) -> list[RoleSentence]:
    """The sentences of the train, dev or test split. Nouns' and adjectives' roles are left out."""
    sentences = []
    for _, rows in read_blocks(folder / f"ewt-{split}.gold_conll.gz", _FIRST_ROLES):
        predicates = [token for token, row in enumerate(rows) if row[_ROLESET] != "-"]
        columns = list(zip(*rows, strict=True))
        verbs = [
            Proposition(token, [span for span in bracketed_spans(column) if span.role not in ("V", "C-V")])
            for token, column in zip(predicates, columns[_FIRST_ROLES:], strict=False)
            if rows[token][_TAG].startswith("VB") and column.count("*") < len(column) - 1
        ]
        sentences.append(RoleSentence(rows[0][0], list(columns[_WORD]), verbs))
    return sentences
