"""Rules that cover a stretch of a sentence: contrast, concession, conditions, wishes, questions and exclamations."""

from typing import NamedTuple

from kg.text.parse import Parse
from kg.text.rules import PATTERNS, WORDS

_CUES = {tuple(cue.split()): kind for kind, cues in PATTERNS["cues"].items() for cue in cues}
_FIRST_WORDS = frozenset(cue[0] for cue in _CUES)
_LONGEST = max(map(len, _CUES))
_BREAKS = frozenset({",", ";", ":", "(", ")", "--", "—"})
_INNERMOST_FIRST = ("comparison", "hypothetical", "expectation", "wish", "condition", "concession")


class Stretch(NamedTuple):
    rule: str
    tokens: range
    cue: range


def find_stretches(parse: Parse, sentence: range) -> list[Stretch]:
    """Each rule's stretches, in the order in which the rules apply."""
    found = []
    if not _FIRST_WORDS.isdisjoint(parse.word[sentence.start : sentence.stop]):
        cues = _cues(parse, sentence)
        turns = [cue for kind, cue in cues if kind == "contrast"]
        for kind, cue in cues:
            if kind != "contrast":
                stop = next((turn.start for turn in turns if turn.start > cue.start), sentence.stop)
                found.append(Stretch(kind, _reach(parse, kind, cue, stop), cue))
        found.sort(key=lambda stretch: _INNERMOST_FIRST.index(stretch.rule))
        if turns:
            turn = turns[-1]
            found.append(Stretch("before contrast", range(sentence.start, turn.start), turn))
            found.append(Stretch("after contrast", range(turn.stop, sentence.stop), turn))
    for token in reversed(sentence):
        if "?" in (word := parse.word[token]) or "!" in word:
            rule = "question" if "?" in word else "exclamation"
            found.append(
                Stretch(rule, range(_asked_from(parse, sentence, token, rule), token), range(token, token + 1))
            )
            break
        if word[0].isalnum():
            break
    return found


def _cues(parse: Parse, sentence: range) -> list[tuple[str, range]]:
    found, free = [], sentence.start
    for token in sentence:
        if token >= free and parse.word[token] in _FIRST_WORDS:
            for stop in range(min(token + _LONGEST, sentence.stop), token, -1):
                if kind := _CUES.get(tuple(parse.word[token:stop])):
                    free = stop
                    if _is_cue(parse, sentence, kind, range(token, stop)):
                        found.append((kind, range(token, stop)))
                    break
    return found


def _is_cue(parse: Parse, sentence: range, kind: str, cue: range) -> bool:
    """Tells a cue from its look-alikes: "not there yet", "while I slept", "my only hope", "not only A but B"."""
    token, word = cue.start, parse.word[cue.start]
    if kind == "plain" or (len(cue) == 1 and parse.pos[token] in ("NOUN", "PROPN")):
        return False
    if word == "yet":
        return parse.pos[token] == "CCONJ" or token == sentence.start
    if word in ("while", "whilst") or len(cue) == 3 and word == "as":
        return token == sentence.start
    if word == "but":
        return not any(
            parse.lemma[before] == "not" and parse.word[before + 1] in WORDS["additive"]
            for before in range(sentence.start, token)
        )
    return kind != "contrast" or any(parse.word[after][0].isalnum() for after in range(cue.stop, sentence.stop))


def _reach(parse: Parse, kind: str, cue: range, stop: int) -> range:
    """From a cue to the end of the clause that it opens."""
    last = cue[-1]
    if kind in ("concession", "condition"):
        edge = parse.head[last] if parse.dep[last] == "mark" and parse.dep[parse.head[last]] != "ROOT" else last
        while parse.children[edge] and parse.children[edge][-1] > edge:
            edge = parse.children[edge][-1]
        if last < edge < stop and parse.word[edge][0].isalnum():
            return range(cue.stop, edge + 1)
    end = next((token for token in range(cue.stop, stop) if parse.word[token] in _BREAKS), stop)
    # A wish may hold its own opinion: "would be nice", "could be better".
    return range(cue.start + 1 if kind == "wish" else cue.stop, end)


def _asked_from(parse: Parse, sentence: range, mark: int, rule: str) -> int:
    """Where a question begins. A tag asks nothing of what it follows: "It is lovely, isn't it?"."""
    if rule == "question":
        for token in range(mark - 1, max(sentence.start, mark - 5), -1):
            if parse.word[token] == ",":
                return token
    return sentence.start
