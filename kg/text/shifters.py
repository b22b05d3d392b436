"""Words that scale or reverse another's polarity: degree words ("very", "few") and result verbs ("reduce", "lack")."""

from collections.abc import Container

from kg.text.parse import Parse
from kg.text.rules import WORDS

MODIFIERS = frozenset({"advmod", "amod", "npadvmod", "compound", "nummod"})
_GOVERNED = frozenset({"dobj", "xcomp", "ccomp", "acomp", "oprd", "nsubjpass"})
_TRANSPARENT = MODIFIERS | {"pobj", "pcomp", "conj", "attr"}
_REACH = 6  # links


def modified(parse: Parse, first: int, last: int, head: int) -> int | None:
    """The token that a word or phrase modifies, if it does."""
    if first < last and head != last and parse.tag[last] == "IN" or parse.dep[head] not in MODIFIERS:
        return last + 1 if first < last and parse.pos[last + 1 : last + 2] in (["ADJ"], ["ADV"]) else None
    return parse.head[head]


def governors(parse: Parse, token: int, shifters: Container[int]) -> list[int]:
    """The shifters that take this token, or the phrase that it belongs to, as object or complement. Nearest first."""
    dep, head = parse.dep, parse.head
    found = []
    if dep[token] == "nsubj" and head[token] in shifters and parse.lemma[verb := head[token]] in WORDS["changes"]:
        return [] if any(dep[child] in _GOVERNED for child in parse.children[verb]) else [verb]
    for _ in range(_REACH):
        link, above = dep[token], head[token]
        if link in _GOVERNED or link == "prep" and parse.word[token] in WORDS["governing"]:
            if link == "ccomp" and token < above:  # a clause run on with a comma
                break
            if above in shifters:
                found.append(above)
        elif link not in _TRANSPARENT or link == "conj" and parse.pos[token] in ("VERB", "AUX"):
            break
        token = above
    return found
