"""English inflection, so that a candidate can take the place of "ate" or "brighter"."""

import re
from collections.abc import Mapping, Sequence
from math import inf
from typing import Literal

Form = Literal["base", "s", "ing", "past", "participle", "er", "est"]
Irregular = Mapping[str, Sequence[str]]
"""WordNet's exceptions, by `lemma.pos`: `{"eat.verb": ["ate", "eaten"]}`."""

FORMS: dict[str, tuple[Form, ...]] = {
    "noun": ("s",),
    "verb": ("s", "ing", "past", "participle"),
    "adj": ("er", "est"),
}
DEGREES = {"er": "more", "est": "most"}
_AUXILIARY = re.compile(r"(\b(ha(ve|s|d|ving)|be(en|ing)?|is|are|was|were)|'ve)(n't| not| \w+ly)? $", re.IGNORECASE)
_ONE_FORM = {"bet", "burst", "cast", "cost", "cut", "hit", "hurt", "let", "put", "quit", "read", "set", "shed", "shut"}
_ONE_FORM |= {"bid", "broadcast", "forecast", "rid", "slit", "split", "spread", "thrust", "upset"}
_UNCHANGING = {"past": _ONE_FORM | {"beat"}, "participle": _ONE_FORM | {"become", "come", "overcome", "run"}}


def form_of(word: str, lemma: str, pos: str, before: str = "") -> Form:
    """The form that a written word has, given the text before it."""
    word, lemma = word.lower().partition(" ")[0], lemma.partition(" ")[0]
    if word == lemma or pos not in FORMS:
        return "base"
    if pos == "noun":
        return "s"
    if pos == "adj":
        return "est" if word.endswith("st") else "er" if word.endswith(("er", "se")) else "base"
    if word.endswith("ing"):
        return "ing"
    if word.endswith("s") and word != "was":
        return "s"
    return "participle" if _AUXILIARY.search(before[-40:]) or word.endswith(("en", "wn")) else "past"


def inflect(lemma: str, pos: str, form: Form, irregular: Irregular, ranks: Mapping[str, int]) -> str:
    """A lemma in a form. `ranks` has the known words, commonest first; a noun or adjective takes only a known form.

    >>> inflect("eat up", "verb", "past", {"eat.verb": ["ate", "eaten"]}, {})
    'ate up'
    """
    if form == "base":
        return lemma
    words = lemma.split(" ")
    head = 0 if pos == "verb" else -1
    word, regular = words[head], _regular(words[head], pos, form)
    inflected = _irregular(word, pos, form, irregular.get(f"{word}.{pos}", ())) or regular
    # WordNet also lists rare forms, such as "wrought" and "brethren". But "stared" is no form of "star".
    doubled = inflected.startswith(word + word[-1:])
    if inflected != word and not doubled and ranks.get(regular, inf) < ranks.get(inflected, inf):
        inflected = regular
    # A candidate may come inflected already.
    if inflected in ranks or (pos == "verb" and not word.endswith(("ed", "ing"))):
        words[head] = inflected
    return " ".join(words)


def _irregular(word: str, pos: str, form: Form, exceptions: Sequence[str]) -> str | None:
    if word in _UNCHANGING.get(form, ()):
        return word
    wanted = ("past", "participle") if form == "participle" else (form,)
    found = [other for other in exceptions if form_of(other, word, pos) in wanted]
    # Of "ate, eaten" and "sang, sung", the participle is the one with -n or -u-.
    found.sort(key=lambda other: (other.endswith(("en", "wn", "rn", "ne", "in")), "u" in other))
    return found[-1 if form == "participle" else 0] if found else None


def _regular(word: str, pos: str, form: Form) -> str:
    stem = re.sub(r"(?<=[^aeiou])y$", "i", word)
    if form == "s":
        if pos == "noun" and word.endswith("man") and word != "human":
            return word.removesuffix("an") + "en"
        hissing = word.endswith(("s", "x", "z", "ch", "sh")) or (pos == "verb" and word.endswith(("go", "do")))
        return stem + ("es" if stem != word or hissing else "s")
    if form == "ing":
        return re.sub(r"(?<=\w[^eoy])e$", "", word) + "ing"
    return stem.removesuffix("e") + (form if form in DEGREES else "ed")


def lemma_guesses(word: str, pos: str) -> list[str]:
    """What a regular form may come from, the likeliest first.

    >>> lemma_guesses("hoped", "verb")
    ['hope', 'hop']
    """
    endings = {"noun": ("s",), "verb": ("s", "ed", "ing"), "adj": ("er", "est")}.get(pos, ())
    guesses = []
    for ending in filter(word.endswith, endings):
        stem = word.removesuffix(ending)
        guesses += [stem, stem.removesuffix("e")] if ending == "s" else [stem + "e", stem]
        guesses += [guesses[-1][:-1] + "y"] if guesses[-1].endswith("i") else []
    return guesses
