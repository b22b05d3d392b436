"""Which words name an aspect: a two-state chain over the tokens that could, with linear scores.

A word enters the scores mostly through its grade, which says how often it and words like it name an aspect.
So what is learned about "screen" and "pasta" carries over to "zipper".
"""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from kg.text.parse import Parse

Feature = tuple[str, ...]
FILE = "aspects.json"
NOUNS = frozenset(("NOUN", "PROPN"))
SUBJECTS = frozenset(("nsubj", "nsubjpass"))
UNKNOWN = "?"  # the grade of a noun that is in no list
NEVER = "-"  # of any other such word
FIXED = "4"  # the grade from which an opinion word may be part of a name
LONGEST = 6  # tokens; a longer run of nouns is a list without its commas
_NOUN_SLOTS = SUBJECTS | {"dobj", "pobj", "compound"}
_DEPENDENTS = frozenset(("amod", "det", "poss", "prep", "nummod", "relcl", "case"))


def word_keys(parse: Parse) -> list[str]:
    """What each token is graded under: a noun's lemma, or any other word marked with a tilde."""
    return [
        lemma if pos in NOUNS or (pos == "ADJ" and dep in _NOUN_SLOTS) else "~" + word
        for word, lemma, pos, dep in zip(parse.word, parse.lemma, parse.pos, parse.dep, strict=True)
    ]


class Context:
    """A text's tokens as the model sees them. `opinions` are the tokens that carry polarity."""

    def __init__(self, parse: Parse, grades: Mapping[str, str], opinions: Collection[int]) -> None:
        self.parse, self.opinions = parse, opinions
        # One more item, which both index -1 and the index past the end find.
        self.grade = [grades.get(key) or (NEVER if key[:1] == "~" else UNKNOWN) for key in word_keys(parse)] + [NEVER]
        self.word, self.tag = [*parse.word, ""], [*parse.tag, ""]
        self.judged = {parse.head[token] for token in opinions}

    def candidates(self) -> list[int]:
        """Nouns, other words that were seen in aspects, and what joins two nouns, as in "bottle of wine"."""
        tag, word = self.tag, self.word
        # "Easy" is what is said of "easy setup", while "hard" is nearly always part of "hard drive".
        said = {token for token in self.opinions if tag[token][:2] == "JJ" and self.grade[token] < FIXED}
        return [
            token
            for token, grade in enumerate(self.grade[:-1])
            if token not in said
            and (
                word[token][:1].isalnum() and "." not in word[token] and "/" not in word[token]
                if grade != NEVER
                else word[token] in ("of", "-", "with") and tag[token - 1][:2] == "NN" == tag[token + 1][:2]
            )
        ]

    def features(self, token: int) -> list[Feature]:
        parse, grade, word, tag = self.parse, self.grade, self.word, self.tag
        head, dep, own, lemma = parse.head[token], parse.dep[token], grade[token], parse.lemma
        subject = dep in SUBJECTS
        judged = token in self.judged or head in self.opinions or (subject and head in self.judged)
        found: list[Feature] = [
            ("grade", own, tag[token][:3]),
            ("lemma", lemma[token]),
            ("role", dep, own[0]),
            ("judged", dep if judged else "", own[1:]),
            ("polar", tag[token][:2] if token in self.opinions else ""),
            ("before", word[token - 1]),
            ("after", word[token + 1]),
            ("tags", tag[token - 1], tag[token + 1]),
            ("grade before", grade[token - 1], tag[token - 1][:2]),
            ("grade after", grade[token + 1], tag[token + 1][:2]),
            ("head", dep, lemma[head]),
            ("head's grade", dep, grade[head]),
        ]
        if dep == "pobj":
            above = parse.head[head]
            found += [("above", word[head], lemma[above]), ("grade above", word[head], grade[above])]
        elif subject:
            found += [
                ("said", kind, lemma[other] if detailed else "")
                for other in parse.children[head]
                if (kind := parse.dep[other]) in ("acomp", "attr")
                for detailed in (False, True)
            ]
        for child in parse.children[token]:
            kind = parse.dep[child]
            if kind in _DEPENDENTS:
                found.append((kind, lemma[child]))
            elif kind == "conj":
                found.append((kind, grade[child]))
        return found

    def bond(self, token: int) -> list[Feature]:
        """What speaks for a token and the one before it being one aspect."""
        parse, left = self.parse, token - 1
        attached = parse.dep[left] if parse.head[left] in (token, token + 1) else "apart"
        return [
            ("bond", attached),
            ("bond tags", self.tag[left][:3], self.tag[token][:3]),
            ("bond words", parse.lemma[left], parse.lemma[token]),
        ]


@dataclass(frozen=True)
class AspectModel:
    grades: Mapping[str, str]  # a digit for the rate, then "+" if the word was seen often
    spans: Mapping[Feature, float]
    neutrality: Mapping[Feature, float]  # for the log odds that an aspect is only mentioned
    reach: Sequence[float]  # for each field of a `Tie`
    names: Mapping[str, str] = field(default_factory=dict)  # what reviewers call a group of the graph's synonyms

    def find(self, context: Context) -> Iterator[range]:
        """The best labelling of each run of adjacent candidates (Viterbi)."""
        for run in runs(context.candidates(), context.parse):
            outside: tuple[float, tuple[int, ...]] = (0.0, ())
            inside = None
            for token in run:
                start = outside
                if inside:
                    start = max(outside, (inside[0] + total(self.spans, context.bond(token)), inside[1]))
                    outside = max(outside, inside)
                inside = (start[0] + total(self.spans, context.features(token)), (*start[1], token))
            yield from runs(max(outside, inside or outside)[1], context.parse)

    def save(self, folder: Path) -> None:
        by_grade: dict[str, list[str]] = {}
        for word, grade in sorted(self.grades.items()):
            by_grade.setdefault(grade, []).append(word)
        content = {
            "names": dict(self.names),
            "reach": list(self.reach),
            "grades": {grade: "\t".join(words) for grade, words in by_grade.items()},
            "spans": {"|".join(feature): weight for feature, weight in self.spans.items()},
            "neutrality": {"|".join(feature): weight for feature, weight in self.neutrality.items()},
        }
        (folder / FILE).write_text(json.dumps(content, separators=(",", ":"), sort_keys=True), encoding="utf-8")


def load_model(folder: Path) -> AspectModel:
    return _read(folder / FILE, (folder / FILE).stat().st_mtime_ns)


@cache
def _read(file: Path, _changed: int) -> AspectModel:
    content = json.loads(file.read_text(encoding="utf-8"))
    grades = {word: grade for grade, words in content["grades"].items() for word in words.split("\t")}
    spans, neutrality = (
        {tuple(feature.split("|")): weight for feature, weight in content[name].items()}
        for name in ("spans", "neutrality")
    )
    return AspectModel(grades, spans, neutrality, content["reach"], content.get("names", {}))


def total(weights: Mapping[Feature, float], features: Iterable[Feature]) -> float:
    return sum(filter(None, map(weights.get, features)))


def runs(tokens: Sequence[int], parse: Parse) -> list[range]:
    """Ascending token numbers, cut where they are not adjacent on one line."""
    found: list[range] = []
    for token in tokens:
        if (
            found
            and found[-1].stop == token
            and len(found[-1]) < LONGEST
            and parse.text[parse.end[token - 1] : parse.start[token]] in ("", " ", "  ", "\xa0")
        ):
            found[-1] = range(found[-1].start, token + 1)
        else:
            found.append(range(token, token + 1))
    return found
