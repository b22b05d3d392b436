"""The one filter that keeps the sentences of report-only sets out of all training text."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from models import labelled
from models.labelled import read_lines

# Sets cut the same review at different places, so a long sentence is known by its opening.
OPENING = 60
_BOUNDARY = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[MD][rs]\.)(?<!\bMrs\.)(?<!\bSt\.)(?<!\bvs\.)\s+|\s*(?:<br\s*/?>|\n\s*\n)\s*"
)
_NOISE = re.compile(r"-[lr][rsc]b-|[^a-z0-9-]+|-")


def split_sentences(text: str) -> list[str]:
    """A rough and fast split, for training text only."""
    return [" ".join(piece.split()) for piece in _BOUNDARY.split(text) if piece.strip()]


class Leaks:
    """`sentence in leaks` holds whatever the case, spacing and punctuation. A single word is no sentence."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._keys = {_key(piece) for text in texts for piece in (text, *split_sentences(text)) if " " in piece} - {""}

    @classmethod
    def load(cls, data: Path) -> "Leaks":
        """From whichever report-only sets the folder holds."""
        return cls(_report_only(data))

    def __contains__(self, sentence: str) -> bool:
        return " " in sentence and _key(sentence) in self._keys

    def sentences(self, text: str) -> list[str]:
        """The sentences of a text that may be trained on."""
        return [sentence for sentence in split_sentences(text) if sentence not in self]

    def clean(self, text: str) -> str:
        """A text without its report-only sentences."""
        return " ".join(self.sentences(text))


def _key(sentence: str) -> str:
    return _NOISE.sub("", sentence[: 3 * OPENING].lower())[:OPENING]


def _report_only(data: Path) -> Iterator[str]:
    readers = {
        "sst/stsa.binary.test": lambda: labelled.sst(data, "test"),
        "sst/trees/test.txt": lambda: (tree[-1] for tree in labelled.sst_trees(data, "test")),
        "senticdb": lambda: labelled.senticdb(data),
        "blitzer/books": lambda: labelled.blitzer(data, "books"),
        "tweeteval": lambda: labelled.tweets(data, "test"),
        "semeval14-absa/Restaurants_Test_Gold.xml": lambda: labelled.semeval(data, "Restaurants_Test_Gold"),
    }
    for name, read in readers.items():
        if (data / name).exists():
            yield from (str(row[0]) for row in read())
    yield from (review.text for review in labelled.imdb(data, "test"))
    for file in data.glob("checklist-sentiment/suite.jsonl.gz"):
        for case in map(json.loads, read_lines(file)):
            yield from [case["text"]] if isinstance(case["text"], str) else case["text"]
    for file in data.glob("polarity-shifters/sentiment_phrases.txt.gz"):
        yield from (line.removeprefix("SENTENCE: ") for line in read_lines(file) if line.startswith("SENTENCE: "))
    for file in (*data.glob("lst07/lst_test.preprocessed"), *data.glob("coinco/coinco_test.*.preprocessed")):
        yield from {line.split("\t")[-1] for line in read_lines(file, "latin-1")}
    for file in data.glob("cd-sco/*-test-*.txt"):
        for block in re.split(r"\n\s*\n", labelled.read_text(file).strip()):
            yield " ".join(line.split("\t")[3] for line in block.split("\n"))
    for file in data.glob("focus/test.jsonl.gz"):
        yield from {" ".join(words) for line in read_lines(file) for words in json.loads(line)["sentences"]}
