"""Texts to dependency parses: layout, tokens, language, then tags and trees."""

import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from threadpoolctl import ThreadpoolController

from kg.errors import KgError
from kg.home import Home
from kg.resources import parser_folder
from kg.text import language, layout
from kg.text.conventions import any_of
from kg.text.morphology import Morphology
from kg.text.parse import Parse
from kg.text.startup import import_without
from kg.text.tokens import Token, Tokenizer

LONGEST_PASSAGE = 300  # tokens
UNUSED_COMPONENTS = ("ner", "senter")
_BATCH = 30_000  # tokens
_MEMORY = 1_500_000  # characters of distinct chunks that a parser remembers, at about 100 bytes each

_CHUNK = re.compile(r"\S{1,1000}")
_LOWER_CASE_WORD = re.compile(rf"(?<!\S)(?!{any_of('tokens', 'minor')}\b)[a-z]")
_CUTS = ((".", "!", "?"), (";", "...", ":", "--", ":)"), (",",))  # where to cut a long passage, the best first
_FIXED = {"face": ("SYM", "NFP"), "name": ("PROPN", "NNP")}

_lock = threading.Lock()
_parsers: dict[Path, "Parser"] = {}


def parse(texts: Sequence[str], home: Home | None = None) -> list[Parse]:
    """One parse a text. A text that is empty or not English has no tokens."""
    with _lock:
        return _parser(home).parse(texts)


def parse_tokens(sentences: list[list[str]]) -> Parse:
    """The parse of given tokens in given sentences. Its text is the tokens joined by spaces."""
    with _lock:
        return _parser(None).parse_tokens(sentences)


def model_folder(home: Home | None) -> Path:
    """The home's copy of the model, which a cluster's workers are sent, else the cache's."""
    return home.weights / "parser" if home and (home.weights / "parser").is_dir() else parser_folder()


def _parser(home: Home | None) -> "Parser":
    folder = model_folder(home)
    # spaCy's vocabulary and our caches only grow, so a full parser gives way to a new one.
    if folder not in _parsers or _parsers[folder].remembered > _MEMORY:
        _parsers.clear()
        _parsers[folder] = Parser(folder)
    return _parsers[folder]


@dataclass(slots=True)
class _Tokens:
    """A text's tokens, before parsing."""

    text: str
    start: list[int] = field(default_factory=list)
    end: list[int] = field(default_factory=list)
    types: list[int] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)  # of its passages


class Parser:
    """Whatever depends on a word alone is worked out once, and kept under the number of the word's type."""

    def __init__(self, folder: Path) -> None:
        spacy = import_without("spacy", "torch")
        from kg.text.network import Network

        try:
            nlp = spacy.load(folder, exclude=UNUSED_COMPONENTS)
        except (OSError, ValueError) as error:
            raise KgError(f"The parser in {folder} is damaged. Delete that folder, and kg fetches it again.") from error
        self._network = Network(nlp)
        self._morphology = Morphology(nlp)
        self._tokenizer = Tokenizer(nlp.tokenizer, self._morphology.is_word)
        self._threads = ThreadpoolController()
        self.remembered = 0
        self._chunks: dict[str, list[tuple[int, int, int]]] = {}  # each token's start, end and type
        self._numbers: dict[tuple[Token, bool], int] = {}
        self._types: list[tuple[Token, bool]] = []  # a token, and whether a space follows it
        self._votes: list[int] = []
        self._embedded = 0
        self._vectors = np.empty((0, self._network.width), np.float32)
        self._is_face = np.empty(0, np.int64)
        self._readings: dict[int, tuple[str, str, str, str, str]] = {}

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        return self._parse([self._tokenize(text) for text in texts], one_sentence=False)

    def parse_tokens(self, sentences: list[list[str]]) -> Parse:
        words = [word for sentence in sentences for word in sentence]
        self.remembered += len(words)
        start = list(accumulate((len(word) + 1 for word in words), initial=0))
        types = [self._number(self._tokenizer.word(word or "_"), True) for word in words]
        lengths = [len(sentence) for sentence in sentences if sentence]
        tokens = _Tokens(" ".join(words), start[:-1], [place - 1 for place in start[1:]], types, lengths)
        return self._parse([tokens], one_sentence=True)[0]

    def _tokenize(self, text: str) -> _Tokens:
        tokens = _Tokens(text)
        starts, ends, types, known = tokens.start, tokens.end, tokens.types, self._chunks
        shown = layout.visible(text)
        for first, last in layout.passages(shown):
            before = len(types)
            is_title = not _LOWER_CASE_WORD.search(shown, first, last)
            for found in _CHUNK.finditer(shown, first, last):
                chunk, offset = self._untitled(found[0]) if is_title else found[0], found.start()
                for start, end, number in known.get(chunk) or self._learn(chunk):
                    starts.append(offset + start)
                    ends.append(offset + end)
                    types.append(number)
            tokens.lengths.extend(self._cut(types, before))
        doubtful = sum(map(self._votes.__getitem__, types)) < 0
        if doubtful and language.is_foreign([self._types[number][0] for number in types]):
            return _Tokens(text)
        return tokens

    def _untitled(self, chunk: str) -> str:
        """In A Title Like This, the tagger would take every word for a name."""
        lower = chunk.lower()
        return (
            lower
            if chunk.isascii() and chunk[1:].islower() and self._morphology.is_word(lower.strip(".,:!"))
            else chunk
        )

    def _learn(self, chunk: str) -> list[tuple[int, int, int]]:
        located = [
            (start, end, self._number(token, end == len(chunk))) for start, end, token in self._tokenizer.split(chunk)
        ]
        self._chunks[chunk] = located
        self.remembered += len(chunk)
        return located

    def _number(self, token: Token, spaced: bool) -> int:
        number = self._numbers.setdefault((token, spaced), len(self._types))
        if number == len(self._types):
            self._types.append((token, spaced))
            self._votes.append(language.vote(token, self._morphology.is_word))
        return number

    def _cut(self, types: list[int], first: int) -> Iterator[int]:
        """The lengths of the pieces of the passage that starts at token `first`."""
        while len(types) - first > LONGEST_PASSAGE:
            shown = [self._types[number][0].shown for number in types[first : first + LONGEST_PASSAGE]]
            late = range(LONGEST_PASSAGE, LONGEST_PASSAGE // 4, -1)
            length = next((size for marks in _CUTS for size in late if shown[size - 1] in marks), LONGEST_PASSAGE)
            yield length
            first += length
        if len(types) > first:
            yield len(types) - first

    def _parse(self, texts: list[_Tokens], one_sentence: bool) -> list[Parse]:
        types = np.array([number for tokens in texts for number in tokens.types], np.int64)
        if not len(types):
            return [Parse(tokens.text, [], [], [], [], [], [], [], [], []) for tokens in texts]
        # The matrices are too small for threads to pay, and workers share out the cores.
        with self._threads.limit(limits=1, user_api="blas"):
            self._embed_new_types()
            tags, deps, heads = self._predict(types, [n for tokens in texts for n in tokens.lengths], one_sentence)
        keys = ((types * len(self._network.tags) + tags) * len(self._network.deps) + deps).tolist()
        known = self._readings
        readings = [known.get(key) or self._read(key) for key in keys]
        word, lemma, pos, tag, dep = ([reading[column] for reading in readings] for column in range(5))

        counts = [len(tokens.types) for tokens in texts]
        edges = np.array([0, *accumulate(counts)])
        head = (heads - np.repeat(edges[:-1], counts)).tolist()
        bounds = _sentence_bounds(heads)
        first_bound, bound_list = bounds.searchsorted(edges).tolist(), bounds.tolist()
        parses = []
        for tokens, (a, b), (c, d) in zip(texts, pairwise(edges.tolist()), pairwise(first_bound), strict=True):
            sentences = [range(first - a, last - a) for first, last in pairwise(bound_list[c : d + 1])]
            columns = word[a:b], lemma[a:b], pos[a:b], tag[a:b], dep[a:b]
            parses.append(Parse(tokens.text, tokens.start, tokens.end, *columns, head[a:b], sentences))
        return parses

    def _embed_new_types(self) -> None:
        done, count = self._embedded, len(self._types)
        if count > len(self._vectors):
            self._vectors = np.resize(self._vectors, (count * 3 // 2, self._network.width))
            self._is_face = np.resize(self._is_face, len(self._vectors))
        if count > done:
            self._vectors[done:count] = self._network.embed(self._types[done:])
            self._is_face[done:count] = [token.kind == "face" for token, _ in self._types[done:]]
            self._embedded = count

    def _predict(self, types: np.ndarray, lengths: list[int], one_sentence: bool) -> tuple[np.ndarray, ...]:
        """Each token's tag, label and head."""
        # An emoji comments on the sentence before it, so it starts none.
        starts = np.full(len(types), -1) if one_sentence else -self._is_face[types]
        predicted, first, last, batch = [], 0, 0, []
        for length in lengths:
            starts[last] = 0
            batch.append(length)
            last += length
            if last - first >= _BATCH or last == len(types):
                tags, deps, heads = self._network.predict(self._vectors[types[first:last]], batch, starts[first:last])
                predicted.append((tags, deps, heads + first))
                first, batch = last, []
        return tuple(np.concatenate(column) for column in zip(*predicted, strict=True))

    def _read(self, key: int) -> tuple[str, str, str, str, str]:
        """The word, lemma, part of speech, tag and label of a type that has this tag and label."""
        rest, dep_number = divmod(key, len(self._network.deps))
        number, tag_number = divmod(rest, len(self._network.tags))
        token, tag, dep = self._types[number][0], self._network.tags[tag_number], self._network.deps[dep_number]
        if token.kind in _FIXED:
            lemma, (pos, tag) = token.word, _FIXED[token.kind]
        else:
            spelling = token.shown.lower() if token.word.isalpha() else token.word
            lemma, pos = self._morphology.analyse(spelling, tag, dep)
        self._readings[key] = token.word, lemma, pos, tag, dep
        return self._readings[key]


def _sentence_bounds(heads: np.ndarray) -> np.ndarray:
    """The places between tokens that no arc crosses, both ends included."""
    places = np.arange(len(heads))
    opened = np.bincount(np.minimum(places, heads), minlength=len(heads))
    closed = np.bincount(np.maximum(places, heads), minlength=len(heads))
    return np.concatenate([[0], np.flatnonzero(np.cumsum(opened - closed) == 0) + 1])
