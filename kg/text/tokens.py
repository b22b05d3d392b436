"""From a run of characters without white space to its tokens. spaCy's tokeniser handles what is plain prose."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

from kg.text.conventions import any_of, listed

_LONGEST_WORD = 60  # spaCy's tokeniser is quadratic in a word's length
_WHOLE, _ACRONYMS = listed("tokens", "whole"), listed("tokens", "acronyms")

_PICTURE = "[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\u231a-\u23ff]"
_MODIFIERS = "[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_PIECES = {
    "name": rf"""(?i:https?://|www\.)\S*[\w/=] | (?<![\w.+-])[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+ | (?<!\w)@\w+
        | (?<![\w.-])(?:[\w-]{{1,63}}\.){{1,4}}{any_of("tokens", "domains")}\b(?:/\S*\w)?""",
    "face": rf"""[\U0001f1e6-\U0001f1ff]{{2}} | {_PICTURE}{_MODIFIERS}(?:\u200d{_PICTURE}{_MODIFIERS})*
        | (?:>?[:;=]'?[-^]?(?:\)+|\(+|[][/\\|*]|D+|[PpOo]) | </?3+ | \^[_.-]*\^ | -_+- | >[_.]<
           | (?<!\w)(?:[xX]D+|T_T|[oO]_[oO]|;_;) | ^(?:\(-?[:;]|\)-?:|:3)$) (?![\w/])""",
    "hashtag": r"(?<![\w&])\#[^\W\d_]\w*",
    "run": r"[!?]+ | \.{2,} | …+ | -{2,} | \*+ | _{2,} | ={2,} | ~+",
    "mark": r"""[][(){}";] | ,(?!\d) | (?<=[a-z]{2})\.(?=[A-Za-z]{2})""",
    "space": r"\s+",
}
_PIECE = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PIECES.items()), re.VERBOSE)
_HASHTAG_WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_CHARACTER = re.compile(r"&(?:amp;)*#?\w{1,10};|.", re.DOTALL)
_STRETCH = re.compile(r"([a-z])\1{2,}")
_STEM = re.compile(r"[A-Za-z]+")
_SUBSTITUTES = {
    **dict.fromkeys("’‘ʼ′‛\x91\x92", "'"),
    **dict.fromkeys("“”„«»\x93\x94", '"'),
    **dict.fromkeys("™®©\u200b\ufffd", " "),
    **dict.fromkeys("‐‑", "-"),
    **dict.fromkeys("\x96\x97", "—"),
    "‼": "!!",
    "⁉": "!?",
    "\u200d": "\u200d",
}


class Token(NamedTuple):
    word: str  # as in `Parse.word`
    shown: str  # what the network reads: it learned from edited prose
    norm: str = ""  # spaCy's norm, where its tokeniser sets one
    kind: str = "word"  # or "face", for emoji and emoticons, or "name", for addresses and mentions


Located = tuple[int, int, Token]


class Tokenizer:
    def __init__(self, spacy_tokenizer: Any, is_word: Callable[[str], bool]) -> None:
        self._spacy = spacy_tokenizer
        self._special = frozenset(spacy_tokenizer.rules) - _WHOLE - {word.title() for word in _WHOLE}
        self._is_word = is_word

    def split(self, chunk: str) -> list[Located]:
        """Tokens with their offsets into the chunk."""
        if chunk.isascii() and chunk.isalpha():
            return list(self._prose(chunk, 0))
        if chunk.isascii() and chunk.isprintable() and "&" not in chunk and "`" not in chunk:
            return list(self._pieces(chunk))
        plain, sources = _decode(chunk)
        located: list[Located] = []
        for first, last, token in self._pieces(plain):
            start, end = sources[first][0], sources[last - 1][1]
            # One character can decode to several tokens; it belongs to the first.
            start = max(start, located[-1][1]) if located else start
            if start < end and token.word:
                located.append((start, end, token))
        return located

    def word(self, text: str, norm: str = "") -> Token:
        """One token, whatever it holds."""
        if not text.isascii():
            text = unicodedata.normalize("NFC", text.replace("\ufe0f", "").replace("’", "'"))
        if norm == "not" and text.lower() == "nt":
            text = "n't"
        word = text.lower()
        return Token(word, self._unstretched(word) if _STRETCH.search(word) and word.isalpha() else text, norm)

    def _pieces(self, text: str) -> Iterator[Located]:
        done = 0
        for piece in _PIECE.finditer(text):
            start, end = piece.span()
            yield from self._prose(text[done:start], done)
            done = end
            match piece.lastgroup:
                case "name":
                    yield start, end, Token(piece[0].lower(), "Google", kind="name")
                case "face":
                    yield start, end, Token(re.sub("[\ufe0e\ufe0f]", "", piece[0].lower()), ":)", kind="face")
                case "hashtag":
                    for part in _HASHTAG_WORD.finditer(text, start, end):
                        yield from self._prose(part[0].lower() if part[0].isascii() else part[0], part.start())
                case "run":
                    yield start, end, Token(piece[0], _short_run(piece[0]))
                case "mark":
                    yield start, end, Token(piece[0], piece[0])
        yield from self._prose(text[done:], done)

    def _prose(self, text: str, offset: int) -> Iterator[Located]:
        if not text:
            return
        if text.isupper() and text.isascii() and self._is_shouted(text):
            text = text.lower()
        if len(text) > _LONGEST_WORD or (text.isalpha() and text not in self._special):
            yield offset, offset + len(text), self.word(text)
        elif text[-1] == "." and len(text) > 3 and text[:-1].isalpha() and text not in self._special:
            yield from self._prose(text[:-1], offset)
            yield offset + len(text) - 1, offset + len(text), Token(".", ".")
        else:
            for token in self._spacy(text):
                start = offset + token.idx
                yield start, start + len(token), self.word(token.text, token.norm_)

    def _is_shouted(self, text: str) -> bool:
        stem = _STEM.search(text)
        if stem is None or stem[0] in _ACRONYMS:
            return False
        return (len(stem[0]) > 1 and self._is_word(stem[0].lower())) or text.lower() in self._special

    def _unstretched(self, word: str) -> str:
        """The word that "goooood" or "soooo" stretches, if there is one."""
        parts = _STRETCH.split(word)
        if len(parts) > 7:
            return word
        for counts in product((2, 1), repeat=len(parts) // 2):
            spelling = parts[0] + "".join(
                letter * count + rest for letter, count, rest in zip(parts[1::2], counts, parts[2::2], strict=True)
            )
            if self._is_word(spelling):
                return spelling
        return word


def _short_run(run: str) -> str:
    if run[0] in "!?":
        return "?" if "?" in run else "!"
    return {".": "...", "…": "...", "*": "*"}.get(run[0], "--")


def _decode(chunk: str) -> tuple[str, list[tuple[int, int]]]:
    """Plain characters, and for each the stretch of the chunk that it came from."""
    plain: list[str] = []
    sources: list[tuple[int, int]] = []
    for found in _CHARACTER.finditer(chunk):
        start, end = found.span()
        text = found[0]
        if len(text) > 1:
            text = html.unescape(re.sub("^&(?:amp;)+(?=.)", "&", text))
            if len(text) > 2:  # no entity after all, as in "R&D;"
                plain.extend(found[0])
                sources.extend((place, place + 1) for place in range(start, end))
                continue
        elif text in "`´" and start and chunk[start - 1].isalpha() and chunk[end : end + 1].isalpha():
            text = "'"
        decoded = "".join(map(_plain, text))
        plain.extend(decoded)
        sources.extend([(start, end)] * len(decoded))
    return "".join(plain), sources


def _plain(character: str) -> str:
    if character in _SUBSTITUTES:
        return _SUBSTITUTES[character]
    category = unicodedata.category(character)
    if category == "Cf":
        return character if character >= "\U000e0020" else ""  # tag characters spell out flags
    if category in ("Cc", "Cs"):
        return " "
    if category[0] == "L" or "\uff01" <= character <= "\uff5e":
        return unicodedata.normalize("NFKC", character)
    return character
