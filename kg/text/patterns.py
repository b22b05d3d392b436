"""Sentic patterns, after Poria et al. (2014, 2015): from a parse to the terms of a score.

`match` finds which rules bear on each concept, and `weigh` puts numbers to them. Training reads the first alone.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kg.knowledge.algebra import DECISIVE, POLAR
from kg.knowledge.lexicon import Lexicon
from kg.text.clauses import Stretch, find_stretches
from kg.text.concepts import ConceptParser
from kg.text.matches import Match, implied
from kg.text.negation import Denial
from kg.text.parse import Parse
from kg.text.results import Evidence, Rule
from kg.text.reversal import reverse
from kg.text.rules import PATTERNS, RULES, factors
from kg.text.shifters import shift

_LONG_TEXT = 4  # sentences
_POSITIONS = {link: rule for rule, links in PATTERNS["positions"].items() for link in links}


class Term(NamedTuple):
    token: int  # the concept's head
    sentence: int
    evidence: Evidence


class Patterns:
    def __init__(self, lexicon: Lexicon) -> None:
        self._concepts = ConceptParser(lexicon)
        self._factors = factors(lexicon.rules)
        self._apply = lru_cache(maxsize=50_000)(self._apply_rules)

    def weigh(self, parse: Parse, denials: Sequence[Denial]) -> list[Term]:
        """A text's evidence, in the order of the text."""
        terms = []
        for number, matches in enumerate(self.match(parse, denials)):
            for match in matches:
                entry = match.entry
                rules, factor = self._weigh(match)
                if factor:
                    span = parse.span(match.first, match.last)
                    row = Evidence(span, entry.concept, entry.primitive, entry.polarity, rules, entry.polarity * factor)
                    terms.append(Term(match.token, number, row))
        return terms

    def match(self, parse: Parse, denials: Sequence[Denial]) -> list[list[Match]]:
        """Each sentence's concepts, with their shifters and rules."""
        # A word with a negative affix has a polarity of its own.
        waiting = sorted((denial for denial in denials if denial.affix is None), key=lambda denial: -denial.cue[0])
        found = []
        for sentence in parse.sentences:
            own = []
            while waiting and waiting[-1].cue[0] < sentence.stop:
                own.append(waiting.pop())
            found.append(self._match_sentence(parse, sentence, own))
        if len(found) >= _LONG_TEXT:
            _place(found)
        return found

    def _match_sentence(self, parse: Parse, sentence: range, denials: list[Denial]) -> list[Match]:
        concepts = self._concepts.find(parse, sentence)
        # A phrase that holds its cue ("no brainer") is already negated.
        denials = [denial for denial in denials if denial.cue[0] not in concepts.phrased]
        matches = {
            token: Match(token, first, last, entry, [], list(rules))
            for token, (entry, rules, first, last) in concepts.mentions.items()
            if entry.polarity
        }
        # An emoji speaks of the whole sentence, wherever the parser hangs it.
        faces = {token: matches.pop(token) for token in list(matches) if parse.tag[token] == "NFP"}
        shift(parse, concepts, matches, {token for denial in denials for token in denial.cue})
        for token, match in matches.items():
            if position := _POSITIONS.get(parse.dep[token]):
                match.rules.append(position)
        reverse(parse, sentence, concepts, matches, denials)
        for stretch in find_stretches(parse, sentence):
            if stretch.cue.start not in concepts.phrased:
                self._cover(parse, stretch, matches)
        matches |= faces
        return [matches[token] for token in sorted(matches)]

    def _cover(self, parse: Parse, stretch: Stretch, matches: dict[int, Match]) -> None:
        """Apply a clause's rule, and add what a wish or a contrast implies."""
        rule, cue = stretch.rule, stretch.cue
        inside = [match for token, match in matches.items() if token in stretch.tokens]
        for match in inside:
            if rule not in match.rules:
                match.rules.append(rule)
        if rule == "wish" and not (cue.start in matches and matches[cue.start].entry.corrected):
            matches[cue.start] = implied(parse, cue.start, cue[-1], "unmet wish")
        if rule == "after contrast":
            self._answer(parse, cue, inside, matches)

    def _answer(self, parse: Parse, cue: range, right: list[Match], matches: dict[int, Match]) -> None:
        """A right side with no polarity opposes the left. A plain denial there is an objection to the left's praise."""
        denied = [match for match in right if match.rules[0] == "negated neutral"]
        if any(abs(match.entry.polarity) >= DECISIVE for match in right):
            return
        left = sum(
            match.entry.polarity * self._weigh(match)[1] for token, match in matches.items() if token < cue.start
        )
        if abs(left) >= POLAR:
            matches[cue.start] = implied(parse, cue.start, cue[-1], "implied contrast", 1 if left > 0 else -1)
        if left >= POLAR and denied:
            denied[0].rules.append("objection")

    def _weigh(self, match: Match) -> tuple[tuple[Rule, ...], float]:
        """The rules' factors, and their product."""
        if not match.shifters:
            return self._apply(tuple(match.rules), match.entry.polarity > 0)
        shifts, product = [], 1.0
        for shifter in match.shifters:
            kind = "reversed" if shifter.shift < 0 else "intensified" if shifter.shift > 1 else "damped"
            shifts.append(Rule(f"{kind} by {shifter.concept}", shifter.shift))
            product *= shifter.shift
        rules, factor = self._apply(tuple(match.rules), match.entry.polarity * product > 0)
        return (*shifts, *rules), product * factor

    def _apply_rules(self, names: tuple[str, ...], positive: bool) -> tuple[tuple[Rule, ...], float]:
        rules, product = [], 1.0
        for name in names:
            factor = self._factors[name][0 if positive == (product > 0) else 1]
            product *= factor
            if factor != 1 or "implies" in RULES[name]:
                rules.append(Rule(name, factor))
        return tuple(rules), product


def _place(sentences: list[list[Match]]) -> None:
    """A long text gives its verdict first and last."""
    for rule, ends in (("opening", sentences[:1]), ("closing", sentences[-2:])):
        for matches in ends:
            for match in matches:
                match.rules.append(rule)
