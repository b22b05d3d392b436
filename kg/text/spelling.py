"""Zero-shot polarity: the known words that an unknown one may be made from."""

import re
from collections.abc import Iterator

from kg.text.rules import PATTERNS

_SPELLING = PATTERNS["spelling"]
_EMOTICONS = [(re.compile(pattern), emoji) for emoji, pattern in PATTERNS["emoticons"].items()]
_RUN = re.compile(r"([a-z])\1{2,}")
_SHORTEST_STEM = 4  # shorter stems are found in too many unrelated words
_LONGEST_WORD = 40


def is_elongated(word: str) -> bool:
    return _RUN.search(word) is not None


def pictured(word: str) -> str:
    """The emoji that an emoticon draws, or an emoji without its skin tone and joined parts."""
    return next((emoji for pattern, emoji in _EMOTICONS if pattern.fullmatch(word)), None) or (
        word if word.isascii() or word[0].isalnum() else word[0]
    )


def relatives(word: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Words that this one may come from, the likeliest first, each with the rules that lead back from it.

    >>> ("comfy", ("affix",)) in relatives("uncomfy")
    True
    """
    if len(word) > _LONGEST_WORD:
        return
    if is_elongated(word):
        yield _RUN.sub(r"\1\1", word), ()
        yield _RUN.sub(r"\1", word), ()
    if "-" in word:
        yield word.replace("-", " "), ()
        yield word.replace("-", ""), ()
    stems = [(word.removeprefix(prefix), "affix") for prefix in _SPELLING["reversing_prefixes"]]
    stems += [(word.removesuffix(suffix), "affix") for suffix in _SPELLING["reversing_suffixes"]]
    stems += [(word.removeprefix(prefix), "nearest word") for prefix in _SPELLING["prefixes"]]
    stems += [(word[: -len(end)] + other, "nearest word") for end, other in _SPELLING["endings"] if word.endswith(end)]
    for stem, rule in stems:
        if stem != word and len(stem := stem.strip("-")) >= _SHORTEST_STEM:
            yield stem, (rule,)


def misspellings(word: str) -> Iterator[str]:
    """What a long word may be a slip for: two letters swapped, one doubled or undoubled, or a vowel mistaken."""
    if not (6 <= len(word) <= _LONGEST_WORD and word.isalpha()):
        return
    for at in range(1, len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield before + after[:1] + letter + after[1:]
        yield before + after if after[:1] == letter else before + letter + letter + after
        if letter in "aeiou":
            yield from (before + vowel + after for vowel in "aeiou")


def halves(word: str) -> Iterator[tuple[str, str]]:
    """The ways to read a hashtag as two words, the most even first."""
    cuts = range(2, len(word) - 2) if len(word) <= _LONGEST_WORD else ()
    for cut in sorted(cuts, key=lambda cut: abs(2 * cut - len(word))):
        yield word[:cut], word[cut:]
