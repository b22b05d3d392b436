"""Names, places, faiths and identity terms, which move no score."""

import tomllib
from functools import cache

from kg.home import DATA
from kg.text.parse import Parse

_OPINION_PLACES = frozenset({"acomp", "attr", "ROOT", "amod", "conj"})
_SMALL_WORD = 3  # titles leave words this short in lower case


@cache
def identity_terms() -> frozenset[str]:
    groups = tomllib.loads((DATA / "identity.toml").read_text(encoding="utf-8"))
    return frozenset(term + ending for terms in groups.values() for term in terms for ending in ("", "s"))


def is_name(parse: Parse, token: int, sentence: range, adjective: bool) -> bool:
    """Whether a word is part of a name ("Best Buy", "Hope called") and not a word with a capital ("Great Value!").

    `adjective` says that the word is usually one.
    """
    if not _is_titled(parse, token):
        return False
    before = token > sentence.start and parse.word[token - 1][-1].isalnum()
    after = token + 1 < sentence.stop and _is_titled(parse, token + 1)
    proper = parse.pos[token] == "PROPN"
    if not (proper or after) or _is_headline(parse, sentence):
        return False
    if not before:
        if after and parse.pos[token + 1] == "PROPN" and parse.head[token] == token + 1:
            return proper or parse.dep[token + 1] in ("nsubj", "nsubjpass", "poss")
        return proper and not (adjective and parse.dep[token] in _OPINION_PLACES)
    alone = not after and not (token - 1 > sentence.start and _is_titled(parse, token - 1))
    return not (alone and adjective and parse.dep[token] in _OPINION_PLACES)


def _is_titled(parse: Parse, token: int) -> bool:
    start = parse.start[token]
    return parse.text[start].isupper() and parse.text[start + 1 : parse.end[token]].islower()


def _is_headline(parse: Parse, sentence: range) -> bool:
    return not any(
        parse.text[parse.start[token]].islower()
        and (len(parse.word[token]) > _SMALL_WORD or parse.pos[token] in ("VERB", "AUX"))
        for token in sentence
    )
