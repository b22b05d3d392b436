"""Which documents were scored by knowledge that has since changed.

A new build makes every document stale. A correction makes stale only those with a sentence that holds all the words of
a concept that it changed, whether or not that concept had a polarity when the document was scored.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from kg.graph.store import Store
from kg.texts.identity import collection_key

if TYPE_CHECKING:
    from kg.text.analyzer import Reading


def words_of(reading: "Reading") -> str:
    """A line for each sentence, with every form under which its words are looked up."""
    parse = reading.parse
    lines = [{*parse.word[s.start : s.stop], *parse.lemma[s.start : s.stop]} for s in parse.sentences]
    starts = [parse.start[sentence.start] for sentence in parse.sentences]
    for evidence in reading.analysis.evidence:  # "looove" and "#fedup" are looked up as other words than they are
        lines[max(bisect_right(starts, evidence.span.start) - 1, 0)].update(evidence.concept.split())
    return "\n".join(" ".join(sorted(line)) for line in lines).replace("-", " ")


class Changes:
    """Changed concepts, each filed under its longest word, which is likely to be its rarest."""

    def __init__(self, concepts: Sequence[str]) -> None:
        self._concepts: dict[str, list[set[str]]] = defaultdict(list)
        for concept in concepts:
            if words := concept.replace("-", " ").split():
                self._concepts[max(words, key=len)].append(set(words))
        self._keys = frozenset(self._concepts)

    def touch(self, words: str) -> bool:
        for line in words.split("\n"):
            sentence = line.split()
            for word in self._keys.intersection(sentence):
                if any(concept.issubset(sentence) for concept in self._concepts[word]):
                    return True
        return False


def stale_documents(store: Store, collection: str) -> Iterator[str]:
    """Their `kg_id`s."""
    version = store.version()
    if not version.build:  # the lexicon that ships scored them, and would again
        return
    changed = store.read("texts/changed_concepts")
    latest = max((row["revision"] for row in changed), default=0)

    @cache
    def since(revision: int) -> Changes:
        return Changes([row["name"] for row in changed if row["revision"] > revision])

    key = collection_key(collection)
    for row in store.stream("texts/older_documents", key=key, build=version.build, revision=latest):
        if row["words"] is None or since(row["revision"]).touch(row["words"]):
            yield row["key"]


def count_stale(store: Store, collection: str) -> int:
    return sum(1 for _ in stale_documents(store, collection))
