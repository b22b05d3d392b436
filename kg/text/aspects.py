"""Aspects: what each opinion is about.

An aspect's score is a weighted sum of its sentence's evidence, where the weight falls with the distance in the parse.
So it follows the graph and the user's corrections, as the sentence's score does.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kg import weights
from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.knowledge.terms import concept_name
from kg.text.aspect_terms import NOUNS, AspectModel, Context, Feature, load_model, total
from kg.text.hybrid import CLASSIFIER, UNSURE
from kg.text.negation import Denial
from kg.text.parse import Parse
from kg.text.patterns import Term
from kg.text.results import Aspect, Negation
from kg.text.verdict import STRONG, judge

FAINT = 0.03  # a smaller contribution is not worth its time
SILENT = 0.03  # a smaller score is no opinion, however the aspect is worded
# These rules weigh a clause against the rest of its sentence. "The screen is fine, but ..." still praises the screen.
_BETWEEN_CLAUSES = frozenset((UNSURE.name, "before contrast", "after contrast", "concession"))
_CLAUSE_LINKS = frozenset(("advcl", "ccomp", "parataxis", "conj"))
_VERBS = frozenset(("VERB", "AUX"))
_TURNS = frozenset(("but", "although", "though", "however", "yet", "while", "except", ";"))


class Tie(NamedTuple):
    """How a term stands to an aspect. The term's weight is exp(these · the model's `reach`)."""

    pattern: float  # 1 for every term of the patterns
    classifier: float  # 1 for the hybrid classifier's row, which has no place in the sentence
    links: float = 0  # on the path through the parse, up to 8
    close: float = 0  # the term describes the aspect, or takes it as an object
    clauses: float = 0  # borders on that path
    gap: float = 0  # binary digits of the distance in tokens
    turn: float = 0  # a word such as "but" lies between them
    rival: float = 0  # another aspect is nearer to the term
    opposed: float = 0  # the aspect has a close and strong term of the other sign
    inside: float = 0  # the term is part of the aspect's name


DIRECT = Tie(1, 0, links=1, close=1, gap=1)  # whose weight is 1


class Target(NamedTuple):
    tokens: range
    head: int
    evidence: list[tuple[float, Tie]]


class AspectFinder:
    def __init__(self, lexicon: Lexicon, home: Home, model: AspectModel | None = None) -> None:
        self._lexicon, self._model = lexicon, model or load_model(weights.locate("aspects", home))
        self._weight = lru_cache(maxsize=50_000)(lambda tie: math.exp(sum(map(float.__mul__, self._model.reach, tie))))

    def find(
        self, parse: Parse, terms: Sequence[Term], denials: Sequence[Denial], negations: Sequence[Negation]
    ) -> list[Aspect]:
        """A text's aspects, in its order. `negations` are the `denials` with their focus."""
        context, found = Context(parse, self._model.grades, opinion_tokens(terms)), []
        for target in targets(parse, list(self._model.find(context)), terms, denials, negations):
            shares = [value * self._weight(tie) for value, tie in target.evidence]
            score, polarity, label = judge(shares, 1, self._lexicon)
            if label != "mixed":
                if abs(score) < SILENT or total(self._model.neutrality, neutrality(context, target, score)) > 0:
                    polarity, label = 0.0, "neutral"
                else:
                    label = "positive" if score > 0 else "negative"
            span = parse.span(target.tokens[0], target.tokens[-1])
            name = canonical(singular(parse, target.tokens), self._lexicon)
            found.append(Aspect(span, self._model.names.get(name, name), polarity, label))
        return found


def singular(parse: Parse, tokens: range) -> str:
    words = [
        parse.lemma[token] if parse.pos[token] in NOUNS else parse.word[token]
        for token in tokens
        if parse.word[token] != "-"
    ]
    return concept_name(" ".join(words))


def canonical(name: str, lexicon: Lexicon) -> str:
    """The name under which the graph merges a noun's synonyms."""
    entry = lexicon.entry(name, "noun")
    return (entry and entry.canonical) or name


def opinion_tokens(terms: Sequence[Term]) -> set[int]:
    return {term.token for term in terms if term.evidence.concept != CLASSIFIER and abs(_own_value(term)) >= STRONG}


def neutrality(context: Context, target: Target, score: float) -> list[Feature]:
    """What tells an aspect that is judged from one that is only mentioned."""
    close = sum(abs(value) for value, tie in target.evidence if tie.close)
    strengths = {"score": abs(score), "close": close, "all": abs(sum(value for value, _ in target.evidence))}
    steps = [
        (name, str(step))
        for name, size in strengths.items()
        for step in (0.06, 0.12, 0.2, 0.3, 0.5, 0.8)
        if size > step
    ]
    return [("always",), ("sign", "+" if score > 0 else "-"), *steps, *context.features(target.head)]


def targets(
    parse: Parse,
    spans: Sequence[range],
    terms: Sequence[Term],
    denials: Sequence[Denial],
    negations: Sequence[Negation],
) -> Iterator[Target]:
    """Each span, with the evidence of its sentence and how that is tied to it."""
    if not spans:
        return
    starts = [sentence.start for sentence in parse.sentences]
    spans_in, terms_in = defaultdict(list), defaultdict(list)
    for span in spans:
        spans_in[bisect_left(starts, span.start + 1) - 1].append(span)
    for term in terms:
        terms_in[term.sentence].append(term)
    foci = _foci(parse, denials, negations)
    for number, own in spans_in.items():
        found = [Target(span, _head(parse, span), []) for span in own]
        paths = [_path(parse, target.head) for target in found]
        turns = [token for token in parse.sentences[number] if parse.word[token] in _TURNS]
        for term in terms_in[number]:
            value = _own_value(term)
            if term.evidence.concept == CLASSIFIER:
                # One verdict cannot be shared out between the sides of a contrast.
                for target in found if len(found) == 1 or not turns else ():
                    target.evidence.append((value, Tie(0, 1)))
            elif abs(value) >= FAINT:
                _share(parse, term.token, value, found, paths, turns, foci.get(term.token) if value < 0 else None)
        yield from map(_mark_opposed, found)


def _own_value(term: Term) -> float:
    value = term.evidence.contribution
    for rule in term.evidence.rules:
        if rule.name in _BETWEEN_CLAUSES and rule.factor > 0:
            value /= rule.factor
    return value


def _foci(parse: Parse, denials: Sequence[Denial], negations: Sequence[Negation]) -> dict[int, range]:
    """For the tokens under a negated verb, the tokens of its focus. A denied quality stays with its subject."""
    found = {}
    for denial, negation in zip(denials, negations, strict=True):
        if negation.focus and denial.event is not None and not denial.affix and parse.pos[denial.event] == "VERB":
            span = negation.focus.span
            focus = range(bisect_left(parse.start, span.start), bisect_left(parse.start, span.end))
            denied = (token for token in denial.scope if token > denial.cue[0])
            found.update(dict.fromkeys((*denial.cue, denial.event, *denied), focus))
    return found


def _head(parse: Parse, span: range) -> int:
    return next((token for token in reversed(span) if parse.head[token] not in span), span[-1])


def _steps(parse: Parse, token: int, shared: bool) -> Iterator[tuple[int, int, int]]:
    """From a token up to the root: each token, with the links and clause borders passed.

    Conjuncts stand level, but nouns only if `shared`: in "food and wine", praise for the first reaches the second.
    """
    links = clauses = 0
    while True:
        yield token, links, clauses
        head, dep = parse.head[token], parse.dep[token]
        if head == token:
            return
        border = dep in _CLAUSE_LINKS and (dep != "conj" or parse.pos[token] in _VERBS)
        links += 1 if border or dep != "conj" else 2 * (not shared and parse.pos[token] in NOUNS)
        clauses += border
        token = head


def _path(parse: Parse, token: int) -> dict[int, tuple[int, int]]:
    return {above: (links, clauses) for above, links, clauses in _steps(parse, token, True)}


def _share(
    parse: Parse,
    token: int,
    value: float,
    found: Sequence[Target],
    paths: Sequence[dict[int, tuple[int, int]]],
    turns: Sequence[int],
    focus: range | None,
) -> None:
    """Give a term to the aspects of its sentence. A complaint goes to those in its negation's focus alone, if any."""
    if focus and (focused := [target for target in found if target.head in focus]):
        for target in focused:
            target.evidence.append((value, DIRECT))
        return
    distances, steps = [], list(_steps(parse, token, False))
    for path in paths:
        distance = (8, 1)
        for above, links, clauses in steps:
            if above in path:
                distance = (min(links + path[above][0], 8), min(clauses + path[above][1], 2))
                break
        distances.append(distance)
    # Parsers often misread a list without a verb, but an adjective belongs to the aspect that it stands before.
    if parse.pos[token] == "ADJ" and any(target.tokens.start == token + 1 for target in found):
        distances = [
            (1, 0) if target.tokens.start == token + 1 else (max(links, 3 if target.head < token else 2), clauses)
            for target, (links, clauses) in zip(found, distances, strict=True)
        ]
    nearest = min(distances)[0]
    for target, (links, clauses) in zip(found, distances, strict=True):
        low, high = (token, target.head) if token < target.head else (target.head, token)
        turn = bool(turns) and any(low < other < high for other in turns)
        close = links <= 2 and not clauses and links == nearest
        gap = (high - low).bit_length()
        tie = Tie(1, 0, links, close, clauses, gap, turn, links > nearest, 0, token in target.tokens)
        target.evidence.append((value, tie))


def _mark_opposed(target: Target) -> Target:
    """What is said of the aspect itself is not undone by what is said further off."""
    own = [(tie.links, tie.gap, value) for value, tie in target.evidence if tie.close and abs(value) >= 2 * STRONG]
    if own:
        links, gap, said = min(own)
        target.evidence[:] = [
            (value, tie._replace(opposed=1) if value * said < 0 and (tie.links, tie.gap) > (links, gap) else tie)
            for value, tie in target.evidence
        ]
    return target
