"""Whether a text is English. Its words settle most cases; a language identifier, slow to load, settles the rest."""

from collections.abc import Callable, Sequence

from kg.text.conventions import listed
from kg.text.tokens import Token

_VOTES = {
    word: weight
    for key, weight in {"informal": 2, "markers": 3, "foreign": -2}.items()
    for word in listed("english", key)
}
_SAMPLE = 200  # words
_MARGIN = 8.0  # the log odds by which another language must beat English


def vote(token: Token, is_word: Callable[[str], bool]) -> int:
    """How much a token speaks for English, or against it."""
    word = token.shown.lower()
    if word in _VOTES:
        return _VOTES[word]
    if token.kind != "word" or (word.isascii() and (len(word) < 3 or not word.isalpha())):
        return 0
    if is_word(word.replace("é", "e")):
        return 1
    if word.isascii() and not token.shown.islower():  # perhaps a name
        return -1
    return -2 if any(map(str.isalpha, word)) else 0


def is_foreign(tokens: Sequence[Token]) -> bool:
    """The identifier's answer, for a text whose tokens' votes sum to less than zero."""
    import py3langid

    words = [token.shown.lower() for token in tokens if token.kind == "word" and any(map(str.isalpha, token.shown))]
    scores = dict(py3langid.rank(f" {' '.join(words[:_SAMPLE])} "))
    return max(scores.values()) - scores["en"] > _MARGIN
