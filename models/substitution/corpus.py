"""Training text: varied public corpora and the user's own, as tokens."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from sys import intern

import numpy as np
from numpy.typing import NDArray

from kg.resources import nltk_folder
from loaders.wordnet import senses
from models.leaks import Leaks
from models.substitution.tokens import tokenize
from models.substitution.vectors import EDGE, UNKNOWN

LONGEST_SENTENCE = 80
NLTK_TEXTS = {
    "brown": "c[a-r][0-9][0-9]",
    "abc": "*.txt",
    "reuters": "*/*",
    "europarl_raw": "english/*",
    "state_union": "*.txt",
    "webtext": "[opsw]*.txt",
    "gutenberg": "[ace]*.txt",
}
"""NLTK's corpora and their files. Not `masc_tagged` or the treebanks, which hold the text of CoInCo."""


def public_texts() -> Iterator[str]:
    """News, speeches, fiction, science and talk, and WordNet's examples, which alone show many rare words in use."""
    for corpus, pattern in NLTK_TEXTS.items():
        for file in sorted(nltk_folder(f"corpora/{corpus}").glob(pattern)):
            text = file.read_text(encoding="latin-1")
            yield re.sub(r"/[^/\s]+(?=\s)", "", text) if corpus == "brown" else text
    yield from sorted({example for examples in senses()["examples"] for example in examples})


def read_sentences(texts: Iterable[str], leaks: Leaks) -> list[list[str]]:
    """Each distinct sentence of up to 80 tokens, as in the paper, unless it is in a report-only set."""
    distinct = dict.fromkeys(sentence for text in texts for sentence in leaks.sentences(text))
    return [list(map(intern, words)) for words in map(tokenize, distinct) if 1 < len(words) <= LONGEST_SENTENCE]


def count_words(sentences: Iterable[Sequence[str]]) -> Counter[str]:
    return Counter(word for sentence in sentences for word in sentence)


def token_stream(sentences: Iterable[Sequence[str]], numbers: Mapping[str, int]) -> NDArray[np.int32]:
    """The sentences' token numbers end to end, with `EDGE` around each sentence."""

    def tokens() -> Iterator[int]:
        yield EDGE
        for sentence in sentences:
            yield from (numbers.get(word, UNKNOWN) for word in sentence)
            yield EDGE

    return np.fromiter(tokens(), np.int32)
