"""Negation cues, and the predicate that each denies."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from kg.home import DATA
from kg.text.parse import Parse
from kg.text.scope import SUBJECTS, VERBS, Scopes, around, sentence_of

_RULES = tomllib.loads((DATA / "negation.toml").read_text(encoding="utf-8"))
_AFFIXES = {name: tuple(items) for name, items in _RULES["affixes"].items()}
_ANSWERS = {name: frozenset(items) for name, items in _RULES["answers"].items()}
_SCOPES = Scopes(**_RULES["scope"])
_NOMINALS = ("NOUN", "PROPN", "PRON", "NUM")


class Denial(NamedTuple):
    """One negation, in token numbers.

    `kind` is particle (not, n't), adverb (never), pronoun (nobody), determiner (no X), preposition (without),
    conjunction (neither, nor), answer ("Would recommend: No"; without a prompt it has no scope) or affix.
    An affixed word lies in its own scope.
    """

    cue: tuple[int, ...]
    scope: tuple[int, ...]
    event: int | None  # what is denied: a verb (the copula too), or the head of a phrase as in "no refund"
    kind: str
    affix: tuple[int, int] | None = None  # character offsets of an affixal cue


def _index(kinds: Iterable[tuple[str, list[str]]]) -> dict[str, list[tuple[str, list[list[str]]]]]:
    """Phrases by their first word, in the order given."""
    index = defaultdict(list)
    for kind, phrases in kinds:
        for phrase in phrases:
            slots = [slot.split("|") for slot in phrase.split()]
            for word in slots[0]:
                index[word].append((kind, slots))
    return dict(index)


_PHRASES = _index([("pseudo", _RULES["pseudo"]), ("additive", _RULES["additive"]), *_RULES["cues"].items()])


def find_denials(parse: Parse) -> list[Denial]:
    """Every negation of a text, in the order of their cues."""
    denials: list[Denial] = []
    resume = 0
    marked = iter([token for token, word in enumerate(parse.word) if _may_negate(word)])
    token = next(marked, None)
    for number, sentence in enumerate(parse.sentences):
        while token is not None and token < sentence.stop:
            if token >= resume:
                kind, length = _match(parse, token, sentence)
                resume = token + length
                if kind == "answer":
                    asked = sentence if token > sentence.start else parse.sentences[number - 1]
                    denials.append(_answer(parse, token, range(asked.start, token)))
                elif kind != "pseudo":
                    denials.extend(_deny(parse, tuple(range(token, resume)), kind, sentence))
            token = next(marked, None)
    return _join_correlatives(parse, denials)


@lru_cache(maxsize=100_000)
def _may_negate(word: str) -> bool:
    return word in _PHRASES or word in _ANSWERS["words"] or _affix(word) is not None


def _affix(word: str) -> tuple[int, int] | None:
    """Where in a word its negative affix lies."""
    if len(word) < 6 or word.startswith(_AFFIXES["false"]) or not word.replace("-", "").isalpha():
        return None
    if word.endswith(_AFFIXES["suffixes"]):
        start = word.rindex("less")
        return start, start + len("less")
    listed = word.startswith(_AFFIXES["true"]) or word.endswith(_AFFIXES["endings"])
    prefixes = _AFFIXES["prefixes"] + (_AFFIXES["latin"] if listed else ())
    return next(((0, len(prefix)) for prefix in prefixes if word.startswith(prefix)), None)


def _match(parse: Parse, token: int, sentence: range) -> tuple[str, int]:
    """The kind of cue that starts at a token, and its length. What denies nothing is "pseudo"."""
    word = parse.word[token]
    if word in _ANSWERS["words"] and _is_answer(parse, token, sentence):
        return "answer", 1
    for kind, slots in _PHRASES.get(word, ()):
        if all(_fits(parse, token + offset, slot, sentence) for offset, slot in enumerate(slots)):
            if kind != "additive":
                return kind, len(slots)
            rest = parse.word[token + len(slots) : min(token + _SCOPES.reach, sentence.stop)]
            if any(addition in rest for addition in _RULES["addition"]):
                return "pseudo", len(slots)
    return ("affix" if _affix(word) else "pseudo"), 1


def _fits(parse: Parse, token: int, slot: list[str], sentence: range) -> bool:
    return (token < sentence.stop and parse.word[token] in slot) or ("$" in slot and _is_break(parse, token, sentence))


def _is_break(parse: Parse, token: int, sentence: range) -> bool:
    return token >= sentence.stop or not any(map(str.isalnum, parse.word[token]))


def _is_answer(parse: Parse, token: int, sentence: range) -> bool:
    """A bare "no" after a prompt. After a dash it may be an aside, so there it must end the sentence."""
    if token < 2 or parse.word[token - 1] not in _ANSWERS["separators"]:
        return False
    if parse.word[token - 1] in (":", "?"):
        line_ends = "\n" in parse.text[parse.end[token] : parse.start[min(token + 1, len(parse.word) - 1)]]
        return line_ends or _is_break(parse, token + 1, sentence)
    return token + 2 >= sentence.stop and _is_break(parse, token + 1, sentence)


def _answer(parse: Parse, cue: int, prompt: range) -> Denial:
    """The denial of a prompt, which runs back to the line's start or the last mark that parts two fields."""
    scope: list[int] = []
    for token in reversed(prompt[-_SCOPES.reach :]):
        if not _is_break(parse, token, prompt):
            scope.insert(0, token)
        elif scope and parse.word[token] in ".,;:|!?":
            break
        if scope and token and "\n" in parse.text[parse.end[token - 1] : parse.start[token]]:
            break
    heads = [token for token in scope if parse.pos[token] == "VERB"] or [
        token for token in scope if parse.head[token] == token or parse.head[token] not in scope
    ]
    return Denial((cue,), tuple(scope), heads[0] if heads else None, "answer")


def _deny(parse: Parse, cue: tuple[int, ...], kind: str, sentence: range) -> Iterator[Denial]:
    token = cue[-1]
    if kind == "affix":
        yield from _affixal(parse, token, sentence)
        return
    if kind == "determiner" and _is_interjection(parse, token, sentence):
        if token == 0 or parse.word[token - 1] not in _ANSWERS["exclamations"]:
            yield Denial(cue, (), None, "answer")
        return
    if _is_question_tag(parse, token, sentence):
        return
    event = _event(parse, cue, kind, sentence)
    scope = () if event is None else _SCOPES.of(parse, cue, event, kind, sentence)
    yield Denial(cue, scope, event, kind)


def _affixal(parse: Parse, token: int, sentence: range) -> Iterator[Denial]:
    word, pos = parse.word[token], parse.pos[token]
    participle = parse.tag[token] == "VBN" and parse.dep[token] in ("amod", "acomp", "oprd", "advcl", "conj")
    marked = word.startswith(_AFFIXES["true"]) or word.endswith(_AFFIXES["suffixes"] + _AFFIXES["endings"])
    place = _affix(word)
    if place and (pos in ("ADJ", "ADV") or participle or marked):
        start, end = (min(parse.start[token] + offset, parse.end[token]) for offset in place)
        yield Denial((token,), _SCOPES.of(parse, (token,), token, "affix", sentence), token, "affix", (start, end))


def _is_interjection(parse: Parse, token: int, sentence: range) -> bool:
    """A "no" that stands alone, as in "No, it works", denies nothing in its own sentence."""
    if _is_break(parse, token + 1, sentence):
        return token + 1 >= sentence.stop or parse.word[token + 1] not in "\"'“‘-"
    return parse.tag[token + 1] in ("PRP", "DT", "CC", "UH") and parse.word[token + 1] != "one"


def _is_question_tag(parse: Parse, token: int, sentence: range) -> bool:
    """A tag, as in "It is lovely, isn't it?", asserts what it seems to deny."""
    for comma, pronoun, mark in ((token - 2, token + 1, token + 2), (token - 3, token - 1, token + 1)):
        if comma < sentence.start or mark >= sentence.stop or parse.pos[comma + 1] not in VERBS:
            continue
        if (parse.word[comma], parse.tag[pronoun], parse.word[mark][:1]) == (",", "PRP", "?"):
            return True
    return False


def _event(parse: Parse, cue: tuple[int, ...], kind: str, sentence: range) -> int | None:
    token = cue[-1]
    head = next((parse.head[part] for part in cue if parse.head[part] not in cue), None)
    after = token + 1 if token + 1 < sentence.stop and not _is_break(parse, token + 1, sentence) else None
    if kind == "preposition":
        return next((child for child in parse.children[token] if child > token), after)
    if kind == "pronoun" or (kind == "conjunction" and parse.dep[token] in SUBJECTS):
        return _governor(parse, token)
    if kind == "determiner":
        noun = head if head is not None and head > token else after
        if noun is not None and (parse.dep[noun] in SUBJECTS or parse.word[noun] in _SCOPES.light_heads):
            return _governor(parse, noun)
        return noun
    if parse.word[token] == "nor" and head is not None and head < token:
        return next((child for child in parse.children[head] if child > token and parse.dep[child] == "conj"), after)
    if head is None or (head < token and parse.pos[head] not in VERBS and after is not None):
        return after if after is None else _phrase_head(parse, after, token)
    if parse.dep[head] in ("aux", "auxpass"):
        return parse.head[head]
    return _lift(parse, head, token)


def _phrase_head(parse: Parse, token: int, cue: int) -> int:
    """The head of the phrase that a token opens."""
    while token < parse.head[token] <= cue + _SCOPES.reach:
        token = parse.head[token]
    return token


def _lift(parse: Parse, head: int, cue: int) -> int:
    """The verb, where the cue follows it but hangs on its complement: "is [not very] good", "is [not at all] bad"."""
    above = head
    for _ in range(3):
        if parse.pos[above] in VERBS:
            return above if above == head or above == cue - 1 or parse.dep[cue - 1].startswith("aux") else head
        above = parse.head[above]
    return head if parse.dep[head] != "advmod" or parse.head[head] < head else parse.head[head]


def _governor(parse: Parse, token: int) -> int:
    """The verb of which a negative phrase is an argument, else the phrase's own head."""
    head = parse.head[token]
    if parse.pos[head] in VERBS or parse.dep[token] in SUBJECTS or parse.pos[token] not in _NOMINALS:
        return head
    return token


def _join_correlatives(parse: Parse, denials: list[Denial]) -> list[Denial]:
    """Make one negation of "neither" and each "nor" that follows it in its sentence."""
    joined: list[Denial] = []
    opener, stop = 0, 0  # the last "neither", and the token at which it stops taking a "nor"
    for denial in denials:
        token = denial.cue[0]
        if parse.word[token] == "nor" and token < stop:
            cue = joined[opener].cue + denial.cue
            scope = tuple(sorted({*joined[opener].scope, *denial.scope} - set(cue)))
            joined[opener] = joined[opener]._replace(cue=cue, scope=scope)
            continue
        if parse.word[token] == "neither":
            opener, stop = len(joined), around(token, sentence_of(parse, token), _SCOPES.reach).stop
        joined.append(denial)
    return joined
