"""Concept parsing: which of the lexicon's concepts a sentence mentions."""

from functools import lru_cache
from typing import NamedTuple

import pyarrow.compute as pc

from kg.knowledge.algebra import POLAR
from kg.knowledge.lexicon import Entry, Lexicon
from kg.text.names import identity_terms, is_name
from kg.text.parse import Parse
from kg.text.phrases import Phrases
from kg.text.rules import PATTERNS, WORDS, listed_shifts
from kg.text.spelling import halves, is_elongated, misspellings, pictured, relatives

_PARTS = {"NN": "noun", "VB": "verb", "JJ": "adj", "RB": "adv", "WR": "adv"}
_OPEN_TAGS = frozenset({"UH", "NFP", "SYM", "FW", "XX", "ADD", "AFX", "LS"})
_STATED = ("seed", "defined")  # origins whose polarity was not inferred from other concepts


class Mention(NamedTuple):
    entry: Entry
    rules: tuple[str, ...]  # those that its spelling calls for
    first: int
    last: int


class Concepts(NamedTuple):
    """What a sentence mentions."""

    mentions: dict[int, Mention]  # by head token; only concepts that have a polarity or shift another's
    phrased: dict[int, int]  # for each token of a multiword concept, that concept's head token


def part_of_speech(tag: str) -> str | None:
    """The lexicon's part of speech for a Penn tag, or None for words of grammar and punctuation."""
    return _PARTS.get(tag[:2]) or ("other" if tag in _OPEN_TAGS else None)


def is_stated(entry: Entry) -> bool:
    return entry.corrected or entry.origin in _STATED


class ConceptParser:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._shifts = {} if lexicon.rules else listed_shifts()
        self._phrases = Phrases(_phrase_names(lexicon) + [name for name, _ in self._shifts if " " in name])
        self._word = lru_cache(maxsize=200_000)(self._read_word)
        self._phrase = lru_cache(maxsize=50_000)(self._read_phrase)

    def find(self, parse: Parse, sentence: range) -> Concepts:
        """The longest known concept wins over its words, unless the user corrected one of them."""
        stretch = slice(sentence.start, sentence.stop)
        words = list(map(self._word, parse.word[stretch], parse.lemma[stretch], parse.tag[stretch]))
        mentions: dict[int, Mention] = {}
        phrased: dict[int, int] = {}
        for name, head, tokens in self._phrases.find(parse, sentence):
            entry, rules = self._phrase(name)
            if not phrased.keys().isdisjoint(tokens):
                continue
            parts = [word[0] for token in tokens if (word := words[token - sentence.start])]
            if not entry.corrected and (
                any(part.corrected for part in parts) or any(is_name(parse, t, sentence, False) for t in tokens[-1:])
            ):
                continue
            phrased.update(dict.fromkeys(tokens, head))
            if _matters(entry):
                mentions[head] = Mention(entry, rules + _emphasis(parse, head, sentence), min(tokens), max(tokens))
        text, start = parse.text, parse.start
        for token, word in enumerate(words, sentence.start):
            tagged = text[start[token] - 1] == "#"
            if tagged and not word:
                word = self._hashtag(parse.word[token])
            if not word or token in phrased:
                continue
            entry, rules = word
            if tagged or not text[start[token]].islower():
                if not (tagged or entry.corrected) and is_name(parse, token, sentence, self._is_adjective(entry)):
                    continue
                rules += _emphasis(parse, token, sentence)
            if entry.concept not in WORDS["courtesies"] or not _is_request(parse, token, sentence):
                mentions[token] = Mention(entry, rules, token, token)
        if "-" in parse.word[stretch]:
            _reverse_affixed(parse, sentence, mentions, phrased)
        return Concepts(mentions, phrased)

    def _read_word(self, word: str, lemma: str, tag: str) -> tuple[Entry, tuple[str, ...]] | None:
        """The entry that scores a token, and the rules that its spelling calls for."""
        part = part_of_speech(tag)
        if not word[0].isalpha() or part == "other":
            word, lemma, part = pictured(word), pictured(lemma or word), "other"
        if part is None or lemma in WORDS["auxiliaries"]:
            entry = self._lexicon.entry(word)
            return (entry, ()) if entry and entry.corrected and entry.primitive is None else None
        rules: tuple[str, ...] = ()
        entry = self._known(word, lemma, part, tag)
        if shift := self._shifts.get((word, part)) or self._shifts.get((lemma, part)):
            entry = _shifting(entry or Entry(lemma, part), shift)
        if entry is None and not tag.startswith("NNP"):
            entry, rules = self._guess(word, part)
        if entry is None or not _matters(entry):
            return None
        if not entry.corrected and not identity_terms().isdisjoint((word, lemma, entry.concept)):
            return None
        return entry, _trust(entry) + rules + (("elongation",) if is_elongated(word) else ())

    def _known(self, word: str, lemma: str, part: str, tag: str = "") -> Entry | None:
        """The best entry: by part of speech, then corrected, then stated, then the word as spelt."""
        entries = self._lexicon.entries(word) + (self._lexicon.entries(lemma) if lemma != word else ())
        fitting = [entry for entry in entries if entry.pos == part]
        if tag in ("VBN", "VBG"):  # taggers cannot tell a participle from an adjective
            fitting += [entry for entry in entries if entry.pos == "adj" and (entry.corrected or not fitting)]
        elif tag.startswith("NNP") and entries:  # nor a capitalised word's part of speech
            fitting = [entries[0], *(entry for entry in entries if entry.corrected)]
        return min(fitting or entries, key=_precedence, default=None)

    def _guess(self, word: str, part: str) -> tuple[Entry | None, tuple[str, ...]]:
        """The nearest known word to an unknown one."""
        for relative, rules in relatives(word):
            if entry := self._known(relative, relative, part):
                return entry, rules
        for relative in misspellings(word):
            if (entry := self._known(relative, relative, part)) and is_stated(entry):
                return entry, ("nearest word",)
        return None, ()

    def _hashtag(self, word: str) -> tuple[Entry, tuple[str, ...]] | None:
        """A tag's own entry whatever the tagger took it for, else the phrase or the more polar word that it joins."""
        if self._lexicon.entries(word):
            return self._word(word, word, "XX")
        for left, right in halves(word):
            if self._lexicon.entries(f"{left} {right}") and is_stated((phrase := self._phrase(f"{left} {right}"))[0]):
                return phrase
            if left in ("not", "no", "never") and (found := self._word(right, right, "XX")):
                return found[0], (*found[1], "negation")
            if all((entry := self._known(half, half, "other")) and is_stated(entry) for half in (left, right)):
                polar = filter(None, (self._word(half, half, "XX") for half in (left, right)))
                return min(polar, key=lambda found: (found[0].polarity > -POLAR, -abs(found[0].polarity)), default=None)
        return None

    def _read_phrase(self, name: str) -> tuple[Entry, tuple[str, ...]]:
        entry = min(self._lexicon.entries(name), key=_precedence, default=Entry(name, "other"))
        entry = _shifting(entry, self._shifts.get((name, ""), 1.0))
        if name in identity_terms() and not entry.corrected:
            entry = Entry(name, entry.pos)
        return entry, _trust(entry)

    def _is_adjective(self, entry: Entry) -> bool:
        return (self._lexicon.entry(entry.concept) or entry).pos == "adj"


def _phrase_names(lexicon: Lexicon) -> list[str]:
    """The multiword concepts that may replace their words.

    Beside learned seeds an inferred phrase is a worse guess than its words, and would make scores depend on which
    sources were built. Without them, every polar phrase counts.
    """
    table = lexicon.table
    # Arrow would import pandas to read a Python list, which doubles a cold start.
    stated = pc.match_substring_regex(table["origin"].cast("string"), f"^({'|'.join(_STATED)})$")
    usable = pc.or_(table["corrected"], stated)
    if not lexicon.rules:
        usable = pc.or_(usable, pc.greater_equal(pc.abs(table["polarity"]), POLAR))
    names = table["concept"].filter(usable)
    return sorted(pc.unique(names.filter(pc.match_substring_regex(names, r"\w[ -]\w"))).to_pylist())


def _reverse_affixed(parse: Parse, sentence: range, mentions: dict[int, Mention], phrased: dict[int, int]) -> None:
    """An affix after or before a hyphen joins its word, and reverses it: "non-toxic", "stain-free"."""
    for hyphen in sentence[1:-1]:
        left, right = hyphen - 1, hyphen + 1
        if parse.word[hyphen] == "-" and parse.end[left] + 1 == parse.start[right] and hyphen not in phrased:
            if parse.word[right] in PATTERNS["spelling"]["reversing_suffixes"]:
                stem, affix = left, right
            elif parse.word[left] in PATTERNS["spelling"]["free_prefixes"]:
                stem, affix = right, left
            else:
                continue
            mentions.pop(affix, None)
            if stem not in phrased and (mention := mentions.get(stem)):
                mentions[stem] = Mention(mention.entry, (*mention.rules, "affix"), left, right)


def _precedence(entry: Entry) -> tuple[bool, bool]:
    return not entry.corrected, not is_stated(entry)


def _shifting(entry: Entry, shift: float) -> Entry:
    return entry._replace(shift=shift) if entry.shift == 1 else entry


def _matters(entry: Entry) -> bool:
    return bool(entry.polarity or entry.shift != 1 or entry.effect < 0 or entry.corrected)


def _trust(entry: Entry) -> tuple[str, ...]:
    return () if is_stated(entry) else ("inferred",)


def _emphasis(parse: Parse, token: int, sentence: range) -> tuple[str, ...]:
    start = parse.start[token]
    if start and parse.text[start - 1] == "#":
        return ("hashtag",)
    spelt = parse.text[start : parse.end[token]]
    return ("capitals",) if len(spelt) > 2 and spelt.isupper() and spelt.isalpha() else ()


def _is_request(parse: Parse, token: int, sentence: range) -> bool:
    """Whether a courtesy stands beside an order ("Kindly send it"), and is no verb or manner ("treated us kindly")."""
    if parse.word[token] not in WORDS["courtesies"] or len(sentence) == 1:
        return False
    return token == sentence.start or parse.tag[token] == "UH" or parse.tag[parse.head[token]] == "VB"
