"""A text's layout: what is markup, and where no sentence can run on."""

import re
from collections.abc import Iterator

from kg.text.conventions import any_of
from kg.text.mail import own_words

_SHORT_LINE = 45  # characters; a longer line may have been wrapped by a program

# A tag's attributes must look like attributes, so that "a <b and c> d" stays text.
_ATTRIBUTES = r"(?:\s+[\w:-]+\s*=[^<>]{0,2000}?)?\s*/?"
_OPEN, _CLOSE = "(?:<|&lt;)/?", f"{_ATTRIBUTES}(?:>|&gt;)"
_HIDDEN = r"<!--(?:[^<-]|-(?!->)|<(?!!--))*+-->|<!doctype[^<>]*>|<(style|script)\b[^<>]*>[^<]*</\1>"
_BLOCK = re.compile(f"{_HIDDEN}|{_OPEN}{any_of('html', 'blocks')}{_CLOSE}", re.IGNORECASE)
_INLINE = re.compile(_OPEN + any_of("html", "inline") + _CLOSE, re.IGNORECASE)
_BREAK = re.compile(r"[\n\f\u2029]\s*")
_BULLET = re.compile(r"[-*+•–]\s|\d{1,2}[.)]\s|\w+:\s")


def visible(text: str) -> str:
    """The text with its markup and others' words blanked. Its length, and so every offset, is unchanged."""
    if "<" in text or "&lt;" in text:
        text = _BLOCK.sub(lambda tag: "\n\n".ljust(len(tag[0])), text)
        text = _INLINE.sub(lambda tag: " " * len(tag[0]), text)
    return own_words(text)


def passages(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each paragraph, heading or item of a list."""
    start = line = 0
    for gap in _BREAK.finditer(text):
        following = text[gap.end() : gap.end() + 2]
        blank_line = gap[0][0] != "\n" or gap[0].count("\n") > 1
        short = gap.start() - line < _SHORT_LINE and following[:1].isupper()
        if blank_line or short or _BULLET.match(text, gap.end(), gap.end() + 20):
            yield start, gap.start()
            start = gap.end()
        line = gap.end()
    yield start, len(text)
