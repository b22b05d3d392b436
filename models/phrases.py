"""The stage that gives every concept its parts of speech, and splits two-part phrases into their lemmas."""

from functools import cache

import pandas as pd

from kg.build.stage import Stage, Tables, links
from kg.resources import wordnet
from loaders.wordnet import senses

_TAGS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_DETERMINERS = frozenset(
    ["a", "an", "the", "some", "my", "your", "his", "her", "its", "our", "their", "one's", "someone's"]
)
# WordNet lists many of these as chemical symbols, states and units.
_FUNCTION_WORDS = frozenset(
    [
        "i",
        "me",
        "you",
        "he",
        "him",
        "she",
        "it",
        "we",
        "us",
        "they",
        "them",
        "this",
        "that",
        "there",
        "who",
        "what",
        "not",
        "no",
        "in",
        "on",
        "at",
        "to",
        "of",
        "for",
        "by",
        "as",
        "or",
        "and",
        "so",
        "if",
        "up",
        "out",
        "off",
        "down",
        "over",
        "with",
        "from",
        "be",
        "is",
        "are",
        "was",
        "am",
        "can",
        "may",
        "will",
        "must",
        "more",
        "most",
        "very",
    ]
)

Use = tuple[str, str, float]  # part of speech, lemma, frequency


def stage() -> Stage:
    return Stage("phrases", run)


def run(tables: Tables) -> Tables:
    """`parts` and `pairs`, with COMPOSED_OF links to the words of pairs and FORM_OF links from inflected words."""
    parts, pairs, forms = [], [], []
    for name in tables["Concept"]["name"].tolist():
        if name in _listed():
            parts += [(name, pos, frequency) for pos, frequency in _listed()[name].items()]
            if name.endswith(("ed", "ing")):
                forms += [(name, lemma, pos) for pos, lemma, _ in _uses(name) if lemma != name]
        elif " " not in name:
            parts += [(name, pos, 0.0) for pos, _, _ in _uses(name)] or [(name, "other", 0.0)]
            forms += [(name, lemma, pos) for pos, lemma, _ in _uses(name)]
        elif pair := _pair(name):
            pairs.append((name, *pair))
            parts.append((name, "verb" if pair[1] == "verb" else "noun", 0.0))
        else:
            first = _uses(name.split()[0])
            parts.append((name, "verb" if first and first[0][0] == "verb" else "noun", 0.0))
    pair_table = pd.DataFrame(pairs, columns=["concept", "operator", "operator_pos", "argument"], dtype="str")
    lemmas = {*pair_table["operator"], *pair_table["argument"], *(lemma for _, lemma, _ in forms)}
    parts += [(lemma, pos, frequency) for lemma in sorted(lemmas) for pos, frequency in _listed()[lemma].items()]
    if "seeds" in tables:
        seeds = tables["seeds"].sort_values("count", ascending=False, kind="stable")
        seeded = set(seeds["concept"]) - _listed().keys()
        parts = [
            (name, pos, 0.0) for name, pos in zip(seeds["concept"], seeds["pos"], strict=True) if name in seeded
        ] + parts
        parts += [(name, pos, 0.0) for name, pos in zip(seeds["concept"], seeds["pos"], strict=True)]
    part_table = pd.DataFrame(parts, columns=["concept", "pos", "frequency"]).drop_duplicates(["concept", "pos"])
    for remembered in (_listed, _uses, wordnet):
        remembered.cache_clear()
    inflections = pd.DataFrame(forms, columns=["start", "end", "pos"], dtype="str").assign(weight=1.0)
    return {
        "parts": part_table.assign(rank=part_table.groupby("concept").cumcount()),
        "pairs": pair_table,
        "links": pd.concat([composed_of(pair_table), links(inflections, "Concept", "Concept", "FORM_OF")]),
    }


def composed_of(pairs: pd.DataFrame) -> pd.DataFrame:
    """The two COMPOSED_OF links of each row of a `pairs` table."""
    ends = (("operator", pairs["operator_pos"]), ("argument", "noun"))
    both = [
        pd.DataFrame({"start": pairs["concept"], "end": pairs[role], "role": role, "pos": pos}) for role, pos in ends
    ]
    return links(pd.concat(both), "Concept", "Concept", "COMPOSED_OF")


@cache
def _listed() -> dict[str, dict[str, float]]:
    """WordNet's lemmas, each with the frequency of its parts of speech, commonest first."""
    words = senses()[~senses()["named"]]
    totals = words.groupby(["lemma", "pos"], sort=False)["count"].agg(["sum", "size"]).reset_index()
    totals = totals.assign(noun=totals["pos"] == "noun").sort_values(
        ["sum", "size", "noun"], ascending=False, kind="stable"
    )
    found: dict[str, dict[str, float]] = {}
    for lemma, pos, count in zip(totals["lemma"].tolist(), totals["pos"].tolist(), totals["sum"].tolist(), strict=True):
        found.setdefault(lemma, {})[pos] = float(count)
    return found


@cache
def _uses(word: str) -> list[Use]:
    """The ways to read a perhaps inflected word, commonest first."""
    if word in _FUNCTION_WORDS:
        return []
    found = []
    for pos, tag in _TAGS.items():
        lemma = wordnet().morphy(word, tag)
        if pos in _listed().get(lemma, ()):
            found.append((pos, lemma, _listed()[lemma][pos]))
    return sorted(found, key=lambda use: -use[2])


def _pair(phrase: str) -> tuple[str, str, str] | None:
    """Operator, its part of speech, and argument.

    >>> _pair("eating an apple"), _pair("broken glass")
    (('eat', 'verb', 'apple'), ('broken', 'adj', 'glass'))
    """
    words = phrase.removeprefix("to ").split()
    content = [word for word in words if word not in _DETERMINERS]
    if len(content) != 2:
        return None
    noun = next((lemma for pos, lemma, _ in _uses(content[1]) if pos == "noun"), None)
    uses = {pos: lemma for pos, lemma, _ in _uses(content[0]) if pos != "adv"}
    if noun is None or not uses or _uses(content[1])[0][0] in ("adj", "adv"):
        return None
    pos = next(iter(uses))
    # A word that WordNet's corpus never has as a noun is more likely a verb before one: "munch toast".
    uncounted = pos == "noun" and not _listed()[uses["noun"]]["noun"]
    if "verb" in uses and (words[1] in _DETERMINERS or uncounted):
        pos = "verb"
    elif pos == "verb" and uses.get("adj") == content[0] != uses["verb"]:
        pos = "adj"
    return uses[pos], pos, noun
