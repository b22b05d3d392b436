"""A parsed text, as parallel lists with one item a token."""

from dataclasses import dataclass
from functools import cached_property

from kg.text.results import Span


@dataclass(frozen=True)
class Parse:
    """Tags and labels are those of spaCy's English models. White space and markup make no tokens."""

    text: str  # as given
    start: list[int]  # code points into `text`
    end: list[int]
    word: list[str]  # lower case, with plain apostrophes and decoded HTML entities
    lemma: list[str]  # lower case
    pos: list[str]  # universal: NOUN, PROPN, VERB, AUX, ADJ, ADV, ...
    tag: list[str]  # Penn Treebank
    dep: list[str]  # ROOT, nsubj, dobj, acomp, neg, prep, pobj, ...
    head: list[int]  # a root is its own head
    sentences: list[range]  # of token numbers

    @cached_property
    def children(self) -> list[list[int]]:
        """Each token's dependents, from left to right."""
        found: list[list[int]] = [[] for _ in self.head]
        for token, head in enumerate(self.head):
            if token != head:
                found[head].append(token)
        return found

    def span(self, first: int, last: int) -> Span:
        """The text from token `first` to token `last`, both included."""
        start, end = self.start[first], self.end[last]
        return Span(start, end, self.text[start:end])
