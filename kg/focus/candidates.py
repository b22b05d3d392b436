"""What a negation's focus may be: the negated verb and its roles, or the parts of a phrase without a verb."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from kg.focus.classes import class_of
from kg.focus.phrases import Clause
from kg.focus.roles import GRAMMATICAL, Argument, RoleLabeller
from kg.knowledge.lexicon import Lexicon
from kg.text.negation import Denial
from kg.text.parse import Parse
from kg.text.scope import VERBS

_ROLES = class_of("prepositions")


class Choice(NamedTuple):
    """One negation's candidates, in the text's order."""

    text: int  # which text of the batch
    verb: int | None
    candidates: list[Argument]


def find_candidates(
    parses: Sequence[Parse], denials: Sequence[Sequence[Denial]], labeller: RoleLabeller, lexicon: Lexicon
) -> list[Choice]:
    """A choice for each negation of each text."""
    flat = [(text, denial, _verb(parses[text], denial)) for text, found in enumerate(denials) for denial in found]
    clauses = [Clause(parses[text], verb) for text, _, verb in flat if verb is not None]
    labelled = iter(labeller.label(clauses, lexicon))
    return [
        Choice(text, None, _verbless(parses[text], denial))
        if verb is None
        else Choice(text, verb, _verbal(parses[text], denial, verb, next(labelled)))
        for text, denial, verb in flat
    ]


def _verb(parse: Parse, denial: Denial) -> int | None:
    """The negated verb. A participle after "no", as in "no parking", is a noun."""
    event = denial.event
    if event is None or denial.kind == "affix" or parse.pos[event] not in VERBS:
        return None
    return None if denial.kind == "determiner" and event == denial.cue[-1] + 1 else event


def _verbal(parse: Parse, denial: Denial, verb: int, arguments: list[Argument]) -> list[Argument]:
    particle = verb + 1 < len(parse.dep) and parse.dep[verb + 1] == "prt"
    own = Argument("V", verb, verb + 1 + particle)
    candidates = [own]
    # "Nobody" and "no one" fill a role. Other cues belong to none.
    cue = () if denial.kind in ("pronoun", "determiner") else denial.cue
    for role, start, stop in arguments:
        start += start in cue or start == verb + particle
        stop -= stop - 1 in cue
        if start > verb and start in denial.scope:
            # "Not cheap but lovely" is one phrase, of which only the first part is denied.
            stop = denial.scope[bisect_left(denial.scope, stop) - 1] + 1
        if stop > start and not role.startswith(GRAMMATICAL):
            candidates.append(Argument(role, start, stop))
    return sorted(candidates, key=lambda candidate: candidate.start)


def _verbless(parse: Parse, denial: Denial) -> list[Argument]:
    """As if "there is not" or "it is not" came first: the head is ARG1 or ARG2, and what follows it are adjuncts."""
    head = denial.event
    if head is None:
        return []
    role = "ARG1" if parse.pos[head] in ("NOUN", "PROPN", "PRON", "NUM", "VERB") else "ARG2"
    if denial.kind == "affix":
        return [Argument(role, head, head + 1)]
    clause, scope = Clause(parse, head), set(denial.scope)
    whole = clause.phrase(head, "")
    after_cue = max((cue + 1 for cue in denial.cue if cue < head), default=0)
    start = min(max(whole.start, after_cue), head)
    stop = 1 + max((token for token in range(head, whole.stop) if token in scope), default=head)
    if all(parse.pos[token] in ("ADV", "PART", "INTJ") or token in denial.cue for token in range(start, stop)):
        return []  # "Not again." and "Nothing." leave unsaid what they deny
    adjuncts = [
        Argument(
            _ROLES.get(parse.word[part.head], "ARGM-ADV"), *clause.trim(part.start, min(part.stop, stop), part.head)
        )
        for part in clause.phrases
        if part.path == "/prep" and head < part.head < stop and parse.word[part.head] != "of"
    ]
    own = Argument(role, *clause.trim(start, adjuncts[0].start if adjuncts else stop, head))
    return adjuncts if adjuncts and head in denial.cue else [own, *adjuncts]
