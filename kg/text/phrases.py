"""Multiword concepts in a parse: runs of words ("fed up"), and words joined by a dependency ("let me down")."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from kg.text.parse import Parse

_NAME = " "  # the key under which a trie's node holds the phrase that ends there
_BREAK = re.compile(r"[ -]+|(?=n't\b)|(?<!\bone)(?='s\b)")
_HEAD_FIRST = frozenset({"dobj", "prt", "nsubjpass", "acomp", "oprd"})
_HEAD_LAST = frozenset({"amod", "nsubj"})
_LINKS = _HEAD_FIRST | _HEAD_LAST | {"pobj"}

Found = tuple[str, int, tuple[int, ...]]  # a phrase, its head token and all its tokens


class Phrases:
    def __init__(self, names: Iterable[str]) -> None:
        self._trie: dict[str, Any] = {}
        for name in names:
            node = self._trie
            for word in filter(None, _BREAK.split(name)):
                node = node.setdefault(word, {})
            node.setdefault(_NAME, name)

    def find(self, parse: Parse, sentence: range) -> list[Found]:
        """The phrases of a sentence, the longest first. They may overlap."""
        trie, word, lemma = self._trie, parse.word, parse.lemma
        found = []
        for token in range(sentence.start, sentence.stop - 1):
            if node := trie.get(word[token]):
                found += self._runs(parse, node, token, token + 1, sentence.stop)
            if lemma[token] != word[token] and (node := trie.get(lemma[token])):
                found += self._runs(parse, node, token, token + 1, sentence.stop)
        for head, tokens in linked(parse, sentence):
            node = trie
            for token in tokens:
                if not (node := node.get(lemma[token])):
                    break
            else:
                if _NAME in node:
                    found.append((node[_NAME], head, tokens))
        return sorted(found, key=lambda phrase: -len(phrase[2])) if len(found) > 1 else found

    def _runs(self, parse: Parse, node: dict[str, Any], first: int, token: int, stop: int) -> list[Found]:
        """The phrases that go on from `node` with this token."""
        word, lemma = parse.word[token], parse.lemma[token]
        if word == "-":
            joined = token + 1 < stop and parse.end[token] == parse.start[token + 1]
            return self._runs(parse, node, first, token + 1, stop) if joined else []
        found = []
        for key in (word, "one's") if parse.tag[token] == "PRP$" else (word,) if word == lemma else (word, lemma):
            if following := node.get(key):
                if _NAME in following:
                    found.append((following[_NAME], _head(parse, first, token), tuple(range(first, token + 1))))
                if token + 1 < stop:
                    found += self._runs(parse, following, first, token + 1, stop)
        return found


def linked(parse: Parse, sentence: range) -> Iterator[tuple[int, tuple[int, ...]]]:
    """The head and tokens of each concept that a dependency proposes, in the order of the concept's name.

    Verb and object, particle or complement; modifier and head; subject and predicate; head, preposition and object.
    """
    dep, head = parse.dep, parse.head
    for token in sentence:
        if (link := dep[token]) in _LINKS:
            above = head[token]
            if link == "pobj":
                yield head[above], (head[above], above, token)
            elif link in _HEAD_FIRST:
                yield above, (above, token)
            elif parse.lemma[above] != "be":
                yield above, (token, above)
            else:  # "the price is high" is "high price"
                yield from ((child, (child, token)) for child in parse.children[above] if dep[child] == "acomp")


def _head(parse: Parse, first: int, last: int) -> int:
    """The last word of a run that depends on nothing in it."""
    outward = (t for t in range(last, first - 1, -1) if parse.head[t] == t or not first <= parse.head[t] <= last)
    return next(outward, last)
