"""What a negation, a near negation ("hardly") or an excess ("too") does to the concepts after it."""

from itertools import takewhile

from kg.knowledge.algebra import DECISIVE
from kg.text.concepts import Concepts
from kg.text.matches import CLEAR, Match, implied
from kg.text.negation import Denial
from kg.text.parse import Parse
from kg.text.rules import WORDS

EXTREME = 0.85  # the size of a polarity whose negation is weak
_CLAUSE_EDGES = frozenset({"advcl", "relcl", "acl", "prep", "ccomp", "parataxis", "appos"})
_CUES = WORDS["near_negations"] | WORDS["scarce"] | {"too"}
_COMPARATIVES = ("JJR", "RBR")


def reverse(
    parse: Parse, sentence: range, concepts: Concepts, matches: dict[int, Match], denials: list[Denial]
) -> None:
    """Apply the innermost first, so that two cancel."""
    if not _CUES.isdisjoint(parse.word[sentence.start : sentence.stop]):
        for token in sentence[:-1]:
            if parse.word[token] == "too" and token not in concepts.phrased:
                _exceed(parse, token, matches, denials)
            elif parse.word[token] in WORDS["near_negations"] or _is_scarce(parse, token, sentence, concepts):
                _all_but_deny(parse, range(token, sentence.stop), matches)
    for denial in reversed(denials):
        _deny(parse, denial, concepts, matches)


def _exceed(parse: Parse, token: int, matches: dict[int, Match], denials: list[Denial]) -> None:
    """An excess makes a fault of any quality. Negated, it is a plain degree: "not too bad"."""
    negated = any(token in denial.scope and 0 < token - denial.cue[0] <= 3 for denial in denials)
    if parse.pos[token + 1] in ("ADJ", "ADV", "VERB") and not negated:
        matches[token] = implied(parse, token, token + 1, "excess")
        if quality := matches.get(token + 1):
            quality.rules.append("too")


def _is_scarce(parse: Parse, token: int, sentence: range, concepts: Concepts) -> bool:
    if parse.word[token] not in WORDS["scarce"] or token in concepts.phrased:
        return False
    before = next((parse.pos[t] for t in range(token - 1, sentence.start - 1, -1) if parse.pos[t] != "ADV"), "")
    return before in ("", "VERB", "AUX", "ADP", "CCONJ", "SCONJ")


def _all_but_deny(parse: Parse, rest: range, matches: dict[int, Match]) -> None:
    cue = rest.start
    for token in takewhile(lambda token: parse.pos[token] not in ("PUNCT", "CCONJ"), rest[1:]):
        if token in matches and _remove(parse, token, cue, parse.head[cue]) != "distant negation":
            matches[token].rules.append("near negation")
            if abs(matches[token].entry.polarity) >= CLEAR:
                matches.pop(cue, None)


def _deny(parse: Parse, denial: Denial, concepts: Concepts, matches: dict[int, Match]) -> None:
    """Reverse or damp what follows a cue in its scope. With nothing polar there, the denial is mildly negative."""
    cue, event = denial.cue[0], denial.event
    reached = [token for token in denial.scope if (token > cue or denial.kind == "answer") and token not in denial.cue]
    if event is not None and event < cue:
        reached.append(event)
    answered = unsurpassed = _is_unsurpassed(parse, cue, reached)
    for token in dict.fromkeys(concepts.phrased.get(token, token) for token in reached):
        if (match := matches.get(token)) is None:
            continue
        if unsurpassed:
            rule = "unsurpassed"
        elif removed := _remove(parse, token, cue, event):
            rule = removed
        elif parse.tag[token] in ("JJS", "RBS") or (abs(match.entry.polarity) >= EXTREME and match.entry.pos == "adj"):
            rule = "negated extreme"
        else:
            rule = "absence" if parse.lemma[cue] in WORDS["absence"] and denial.kind != "answer" else "negation"
        if rule in ("negation", "negated extreme"):  # "not very good" is no worse than "not good"
            match.shifters[:] = [shifter for shifter in match.shifters if shifter.shift < 1 or shifter.pos != "adv"]
        match.rules.append(rule)
        answered |= rule != "distant negation" and abs(match.entry.polarity) >= DECISIVE
    if not answered and not (cue in matches and matches[cue].entry.corrected):
        matches[cue] = implied(parse, cue, cue, "negated neutral")


def _is_unsurpassed(parse: Parse, cue: int, reached: list[int]) -> bool:
    """Whether a denial says that nothing goes further: "couldn't be happier", "can't praise it enough"."""
    tag, word = parse.tag, parse.word
    opening, near = word[max(cue - 1, 0) : cue + 2], reached[:6]
    if word[cue] == "nothing":
        return any(tag[token] in _COMPARATIVES and word[token + 1 : token + 2] == ["than"] for token in near[:2])
    if WORDS["unsurpassed"].isdisjoint(opening) or any(word[token : token + 2] == ["more", "than"] for token in near):
        return False
    if "never" in opening or "ever" in opening:
        return any(tag[token] in _COMPARATIVES or word[token] in ("such", "so") for token in near)
    return any(tag[token] in _COMPARATIVES or (word[token] == "enough" and token + 1 not in reached) for token in near)


def _remove(parse: Parse, token: int, cue: int, event: int | None) -> str | None:
    """The rule for a token at a remove from the cue: past a clause's edge or an "and", or in a verb's object."""
    dep, head, rule = parse.dep, parse.head, None
    if dep[token] == "amod" and head[token] > cue and parse.tag[token] != "JJS":
        determiners = (child for child in parse.children[head[token]] if cue < child < token)
        if any(parse.word[child] in WORDS["pointing"] or dep[child] == "poss" for child in determiners):
            return "distant negation"
    while token > cue and token not in (event, head[cue]) and (above := head[token]) != token:
        link = dep[token]
        if link in _CLAUSE_EDGES and above >= cue - 1:
            raised = link == "ccomp" and parse.lemma[above] in WORDS["raising"]
            if not (raised or link == "prep" and (parse.word[token] == "of" or parse.lemma[above] == "be")):
                return "distant negation"
        if link == "conj" and "and" in parse.word[max(above, cue) : token] and parse.pos[token] != parse.pos[above]:
            return "distant negation"
        if link == "dobj" and above > cue and parse.lemma[above] not in WORDS["light_verbs"]:
            rule = "negated object"
        token = above
    return rule
