"""A concept in a sentence, with the rules that have been found to bear on it."""

from typing import NamedTuple

from kg.knowledge.lexicon import Entry
from kg.text.parse import Parse
from kg.text.rules import RULES

CLEAR = 0.2  # the size of a polarity that makes a clause an opinion


class Match(NamedTuple):
    """Its shifters apply first, and then its rules, in order."""

    token: int
    first: int
    last: int
    entry: Entry
    shifters: list[Entry]
    rules: list[str]


def implied(parse: Parse, first: int, last: int, rule: str, sign: int = 1) -> Match:
    """Evidence that a construction carries, named for its first word."""
    entry = Entry(parse.lemma[first], "other", sign * RULES[rule]["implies"], origin="implied")
    return Match(first, first, last, entry, [], [rule])
