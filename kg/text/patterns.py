"""Sentic patterns, after Poria et al. (2014, 2015): from a parse to the terms of a score.

`match` finds which rules bear on each concept, and `weigh` puts numbers to them. Training reads the first alone.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from kg.knowledge.algebra import DECISIVE, POLAR
from kg.knowledge.lexicon import Entry, Lexicon
from kg.text.clauses import Stretch, find_stretches
from kg.text.concepts import ConceptParser, Concepts, Mention
from kg.text.parse import Parse
from kg.text.results import Evidence, Rule
from kg.text.rules import RULES, WORDS, factors
from kg.text.shifters import MODIFIERS, governors, modified

if TYPE_CHECKING:
    from kg.text.negation import Denial

EXTREME = 0.8  # the size of a polarity whose negation is weak
CLEAR = 0.2  # the size of a polarity that makes a clause an opinion
_CLAUSE_EDGES = frozenset({"advcl", "relcl", "acl", "prep", "ccomp", "parataxis", "appos"})
_POSITIONS = {
    "nsubj": "subject",
    "nsubjpass": "subject",
    "acomp": "predicate",
    "attr": "predicate",
    "ROOT": "predicate",
}
_POSITIONS |= dict.fromkeys(("relcl", "acl", "advcl", "poss"), "aside")


class Term(NamedTuple):
    token: int  # the concept's head
    sentence: int
    evidence: Evidence


class Match(NamedTuple):
    """A concept with what bears on it. Its shifters apply first, and then its rules, in order."""

    token: int
    first: int
    last: int
    entry: Entry
    shifters: list[Entry]
    rules: list[str]


class Patterns:
    def __init__(self, lexicon: Lexicon) -> None:
        self._concepts = ConceptParser(lexicon)
        self._factors = factors(lexicon.rules)
        self._apply = lru_cache(maxsize=50_000)(self._apply_rules)

    def weigh(self, parse: Parse, denials: "Sequence[Denial]") -> list[Term]:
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

    def match(self, parse: Parse, denials: "Sequence[Denial]") -> list[list[Match]]:
        """Each sentence's concepts, with their shifters and rules."""
        # A word with a negative affix has a polarity of its own.
        waiting = sorted((denial for denial in denials if denial.affix is None), key=lambda denial: -denial.cue[0])
        found = []
        for sentence in parse.sentences:
            own = []
            while waiting and waiting[-1].cue[0] < sentence.stop:
                own.append(waiting.pop())
            found.append(self._match_sentence(parse, sentence, own))
        return found

    def _match_sentence(self, parse: Parse, sentence: range, denials: "list[Denial]") -> list[Match]:
        concepts = self._concepts.find(parse, sentence)
        # A phrase that holds its cue ("no brainer") is already negated.
        denials = [denial for denial in denials if denial.cue[0] not in concepts.phrased]
        matches = _shifted(parse, concepts, {token for denial in denials for token in denial.cue})
        if "too" in parse.word[sentence.start : sentence.stop]:
            _exceed(parse, sentence, concepts, matches, denials)
        for denial in reversed(denials):
            _negate(parse, denial, concepts, matches)
        for stretch in find_stretches(parse, sentence):
            if stretch.cue.start not in concepts.phrased:
                self._cover(parse, stretch, matches)
        return [matches[token] for token in sorted(matches)]

    def _cover(self, parse: Parse, stretch: Stretch, matches: dict[int, Match]) -> None:
        """Apply a clause's rule, and add what a wish or a contrast implies."""
        rule, cue = stretch.rule, stretch.cue
        inside = [match for token, match in matches.items() if token in stretch.tokens]
        for match in inside:
            if rule not in match.rules:
                match.rules.append(rule)
        if rule == "wish" and cue.start not in matches:
            matches[cue.start] = _implied(parse, cue.start, cue[-1], "unmet wish")
        if rule == "after contrast" and all(abs(match.entry.polarity) < CLEAR for match in inside):
            before = sum(match.entry.polarity * self._weigh(match)[1] for t, match in matches.items() if t < cue.start)
            if abs(before) >= POLAR:
                matches[cue.start] = _implied(parse, cue.start, cue[-1], "implied contrast", 1 if before > 0 else -1)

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


def _shifted(parse: Parse, concepts: Concepts, cues: set[int]) -> dict[int, Match]:
    """The polar concepts, with the words that scale, reverse or outweigh them."""
    mentions = concepts.mentions
    matches = {
        token: Match(token, first, last, entry, [], list(rules))
        for token, (entry, rules, first, last) in mentions.items()
        if entry.polarity
    }
    shifters = {token for token, mention in mentions.items() if _shifts(mention.entry) and token not in cues}
    for token, mention in mentions.items():
        if parse.dep[token] in MODIFIERS or mention.first < mention.last:
            target = modified(parse, mention.first, mention.last, token)
            if target is not None and (head := matches.get(concepts.phrased.get(target, target))):
                _modify(parse, mention, matches.get(token), head, token in shifters)
    for token, match in matches.items():
        for governor in governors(parse, token, shifters) if shifters else ():
            _govern(mentions[governor].entry, matches.get(governor), match)
        if position := _POSITIONS.get(parse.dep[token]):
            match.rules.append(position)
    return matches


def _shifts(entry: Entry) -> bool:
    """A seed's shift is learned; any other verb follows its primitive."""
    return entry.shift != 1 or (entry.effect < 0 and entry.origin != "seed")


def _modify(parse: Parse, modifier: Mention, own: Match | None, head: Match, shifts: bool) -> None:
    """A degree word scales its head and says little itself. Of two that disagree, one is outweighed."""
    if own is head:
        return
    if shifts and modifier.entry.shift != 1 and modifier.entry.pos != "verb":
        head.shifters.append(modifier.entry)
    if own is None or own.entry.corrected or abs(head.entry.polarity) < CLEAR:
        return
    if modifier.entry.pos == "adv" and parse.pos[head.token] in ("ADJ", "ADV") and modifier.entry.shift > 1:
        own.rules.append("degree word")
    elif own.entry.polarity * head.entry.polarity < 0 and abs(own.entry.polarity) >= CLEAR:
        # A bad head wins over praise ("perfect disaster") only when it is decisive; else the modifier does.
        loser = own if head.entry.polarity <= -DECISIVE else head
        if modifier.entry.shift > 0 and not loser.entry.corrected and "outweighed" not in loser.rules:
            loser.rules.append("outweighed")


def _govern(shifter: Entry, own: Match | None, governed: Match) -> None:
    """A result verb multiplies its object, and then says less itself: "kills the pain"."""
    if shifter.shift != 1:
        governed.shifters.append(shifter)
    else:
        governed.rules.append("result")
    reverses = shifter.shift < 0 or shifter.shift == 1
    if reverses and own and not shifter.corrected and governed.entry.polarity <= -CLEAR and "operator" not in own.rules:
        own.rules.append("operator")


def _exceed(
    parse: Parse, sentence: range, concepts: Concepts, matches: dict[int, Match], denials: "list[Denial]"
) -> None:
    """ "Too" makes a fault of any quality. Negated, it is a plain degree word: "not too bad"."""
    for token in sentence[:-1]:
        if (
            parse.word[token] != "too"
            or parse.pos[token + 1] not in ("ADJ", "ADV", "VERB")
            or token in concepts.phrased
        ):
            continue
        if not any(token in denial.scope and 0 < token - denial.cue[0] <= 3 for denial in denials):
            matches[token] = _implied(parse, token, token + 1, "excess")
            if quality := matches.get(token + 1):
                quality.rules.append("too")


def _negate(parse: Parse, denial: "Denial", concepts: Concepts, matches: dict[int, Match]) -> None:
    """Reverse or damp what follows a cue in its scope. With nothing polar there, the denial is mildly negative."""
    cue, event = denial.cue[0], denial.event
    reached = [token for token in denial.scope if token > cue and token not in denial.cue]
    if event is not None and event < cue:
        reached.append(event)
    unsurpassed = _is_unsurpassed(parse, denial, reached)
    answered = unsurpassed or (cue in matches and abs(matches[cue].entry.polarity) >= CLEAR)
    for token in dict.fromkeys(concepts.phrased.get(token, token) for token in reached):
        if (match := matches.get(token)) is None:
            continue
        if unsurpassed:
            rule = "unsurpassed"
        elif _is_distant(parse, token, cue, event):
            rule = "distant negation"
        elif parse.tag[token] in ("JJS", "RBS") or abs(match.entry.polarity) >= EXTREME and match.entry.pos == "adj":
            rule = "negated extreme"
        else:
            rule = "absence" if parse.lemma[cue] in WORDS["absence"] else "negation"
        if rule in ("negation", "negated extreme"):  # "not very good" is no worse than "not good"
            match.shifters[:] = [shifter for shifter in match.shifters if shifter.shift < 1 or shifter.pos != "adv"]
        match.rules.append(rule)
        answered |= rule != "distant negation" and abs(match.entry.polarity) >= CLEAR
    if not answered and cue not in matches:
        matches[cue] = _implied(parse, cue, cue, "negated neutral")


def _is_unsurpassed(parse: Parse, denial: "Denial", reached: list[int]) -> bool:
    """Whether a denial says that nothing goes further: "couldn't be happier", "can't praise it enough"."""
    cue = denial.cue[0]
    opening = parse.word[max(cue - 1, 0) : cue + 2]
    if parse.word[cue] == "nothing":
        return parse.tag[cue + 1 : cue + 2] in (["JJR"], ["RBR"]) and "than" in parse.word[cue + 2 : cue + 5]
    if WORDS["unsurpassed"].isdisjoint(opening):
        return False
    if "never" in opening or "ever" in opening:
        return any(parse.tag[token] in ("JJR", "RBR") or parse.word[token] in ("such", "so") for token in reached[:6])
    return any(
        parse.tag[token] in ("JJR", "RBR") or parse.word[token] == "enough" and token + 1 not in reached
        for token in reached[:7]
    )


def _is_distant(parse: Parse, token: int, cue: int, event: int | None) -> bool:
    """Whether a clause or an adjunct lies between a token and the cue."""
    while token > cue and token != event and (above := parse.head[token]) != token:
        link = parse.dep[token]
        if link in _CLAUSE_EDGES and above >= cue - 1 and token != parse.head[cue]:
            raised = link == "ccomp" and parse.lemma[above] in WORDS["raising"]
            if not (raised or link == "prep" and (parse.word[token] == "of" or parse.lemma[above] == "be")):
                return True
        token = above
    return False


def _implied(parse: Parse, first: int, last: int, rule: str, sign: int = 1) -> Match:
    """Evidence that a construction carries, named for its first word."""
    entry = Entry(parse.lemma[first], "other", sign * RULES[rule]["implies"], origin="implied")
    return Match(first, first, last, entry, [], [rule])
