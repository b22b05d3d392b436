"""The scope of a negation, by the conventions of the CD-SCO corpus, on a dependency parse."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from kg.text.parse import Parse

VERBS = ("VERB", "AUX")
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
_COMPLEMENTS = ("dobj", "attr", "acomp", "oprd", "pobj", "prep", "advmod", "npadvmod", "dative", "agent")


def dependents(parse: Parse, token: int, window: range) -> list[int]:
    """A token's dependents within a window."""
    children = parse.children[token]
    if len(children) > len(window):
        children = children[bisect_left(children, window.start) : bisect_left(children, window.stop)]
    return [child for child in children if child in window]


def subtree(parse: Parse, root: int, window: range, keeps: Callable[[int], bool] | None = None) -> list[int]:
    """A token and what hangs on it within a window, in no order, less the branches that `keeps` refuses."""
    tokens, children = [root], parse.children
    for token in tokens:
        if children[token]:
            below = dependents(parse, token, window)
            tokens += below if keeps is None else filter(keeps, below)
    return tokens


def sentence_of(parse: Parse, token: int) -> range:
    return parse.sentences[bisect_right(parse.sentences, token, key=attrgetter("start")) - 1]


def is_word(parse: Parse, token: int) -> bool:
    """Neither punctuation nor an emoji, whose feeling no negation reverses."""
    return parse.pos[token] != "PUNCT" and parse.tag[token] != "NFP"


def around(token: int, sentence: range, reach: int) -> range:
    return range(max(token - reach, sentence.start), min(token + reach + 1, sentence.stop))


@dataclass(frozen=True)
class Scopes:
    """The rules of the `scope` table in negation.toml."""

    reach: int
    outside: list[str]
    connectives: list[str]
    inner_clauses: list[str]
    breaks: list[str]
    light_heads: list[str]

    def of(self, parse: Parse, cue: tuple[int, ...], event: int, kind: str, sentence: range) -> tuple[int, ...]:
        """The tokens that a cue negates, without punctuation or emoji."""
        window = around(cue[0], sentence, self.reach)
        root = self._root(parse, event, kind, window)
        spine = {root}
        for token in (event, cue[-1]):
            while token not in spine and token in window:
                spine.add(token)
                token = parse.head[token]
        tokens = subtree(parse, root, window, lambda token: token in spine or self._keeps(parse, token, spine, cue[0]))
        if kind == "preposition" or (parse.pos[root] not in VERBS and kind != "affix" and root == event):
            tokens = [token for token in tokens if token > cue[0] or parse.dep[token] in SUBJECTS]
        elif parse.pos[root] in VERBS:
            opening = self._opening(parse, root, cue[0], window)
            tokens = [token for token in tokens if token >= opening] + self._understood_subject(parse, root, window)
        stop = self._stop(parse, max(cue[-1], event), window)
        kept = {token for token in tokens if token < stop and token in window and is_word(parse, token)}
        return tuple(sorted(kept if kind == "affix" else kept - set(cue)))

    def _root(self, parse: Parse, event: int, kind: str, window: range) -> int:
        """The head of the clause or phrase that is negated: "I have no money" denies the having."""
        if kind == "preposition" or parse.pos[event] in VERBS and kind != "affix":
            return event
        root = event
        if kind == "affix":
            while parse.dep[root] == "conj" and parse.pos[parse.head[root]] not in VERBS and root in window:
                root = parse.head[root]
            if parse.dep[root] in ("amod", "advmod") and parse.pos[parse.head[root]] not in VERBS:
                return parse.head[root]
            if parse.pos[event] == "NOUN":
                return event
        elif kind == "particle" and parse.dep[event] not in SUBJECTS + ("acomp", "attr", "dobj"):
            return event
        while parse.dep[root] in _COMPLEMENTS + SUBJECTS and root in window:
            root = parse.head[root]
            if parse.pos[root] in VERBS:
                return root
        return event

    def _keeps(self, parse: Parse, token: int, spine: set[int], cue: int) -> bool:
        """Whether a branch stays in the scope. `spine` is the path from the scope's root to the cue and the event."""
        dep, head = parse.dep[token], parse.head[token]
        if head not in spine:
            return dep != "parataxis" and not (token > cue and self._is_aside(parse, token))
        if dep in ("conj", "cc"):
            return self._shares_negation(parse, token, head)
        if dep in self.outside:
            return dep == "mark" and parse.word[token] == "for" and parse.tag[head] == "VB"
        if dep == "advmod":
            return token > cue or parse.word[token] not in self.connectives
        if dep == "advcl":
            opener = next(iter(parse.children[token]), token)
            return token > cue and (parse.word[opener] in self.inner_clauses or not _set_off(parse, token))
        if dep in ("ccomp", "npadvmod", "appos", "relcl"):
            return not (_set_off(parse, token) or (dep == "ccomp" and token < head))
        if dep == "amod" and token < cue and parse.pos[head] not in VERBS:
            return False  # "a cheap, useless thing" is cheap all the same
        return dep != "prep" or token > cue or not _set_off(parse, token)

    def _is_aside(self, parse: Parse, token: int) -> bool:
        """A clause or a name after a comma, which the speaker asserts on the side."""
        dep = parse.dep[token]
        if dep in ("relcl", "npadvmod", "advcl", "intj") or (dep == "conj" and _has_subject(parse, token)):
            return _set_off(parse, token)
        return False

    def _shares_negation(self, parse: Parse, token: int, head: int) -> bool:
        """Both verbs are denied in "does not charge or sync", but not in "does not charge and is slow"."""
        siblings = parse.children[head]
        at = bisect_left(siblings, token)
        near = siblings[max(at - 2, 0) : at + 2]
        conjunct = next((other for other in near if other >= token and parse.dep[other] == "conj"), None)
        if conjunct is None or _has_subject(parse, conjunct) or any(parse.word[t] == "nor" for t in near):
            return False
        if parse.pos[head] not in VERBS:
            return True
        finite = any(parse.dep[child] in ("aux", "neg") for child in parse.children[conjunct][:4])
        alike = parse.tag[conjunct] == parse.tag[head] and parse.tag[head] in ("VB", "VBN", "VBG")
        return not finite and (alike or any(parse.word[other] == "or" for other in near))

    def _understood_subject(self, parse: Parse, verb: int, window: range) -> list[int]:
        """The subject that a verb shares with an earlier one, or the noun that its relative clause describes."""
        if parse.dep[verb] in ("relcl", "acl"):
            noun = parse.head[verb]
            if parse.pos[noun] in VERBS or _set_off(parse, verb):
                return []
            return subtree(parse, noun, window, lambda token: token < noun)
        while not _has_subject(parse, verb) and parse.dep[verb] in ("conj", "xcomp", "advcl") and verb in window:
            verb = parse.head[verb]
            for child in dependents(parse, verb, window):
                if parse.dep[child] in SUBJECTS:
                    return subtree(parse, child, window)
        return []

    def _opening(self, parse: Parse, verb: int, cue: int, window: range) -> int:
        """Where the clause starts: after the last contrast or strong mark before its subject."""
        subjects = [child for child in dependents(parse, verb, window) if parse.dep[child] in SUBJECTS]
        earlier = range(min([cue, verb, *subjects[-1:]]) - 1, window.start - 1, -1)
        return next((token + 1 for token in earlier if self._parts_clauses(parse, token)), window.start)

    def _stop(self, parse: Parse, after: int, window: range) -> int:
        """Where a contrast or a strong mark ends the scope, whatever the parse says."""
        return next((t for t in range(after + 1, window.stop) if self._parts_clauses(parse, t)), window.stop)

    def _parts_clauses(self, parse: Parse, token: int) -> bool:
        return parse.word[token] in self.breaks and parse.pos[token] not in ("ADV", "VERB")


def _has_subject(parse: Parse, verb: int) -> bool:
    return any(parse.dep[child] in SUBJECTS for child in parse.children[verb][:8])


def _set_off(parse: Parse, token: int) -> bool:
    """Whether a comma or a bracket parts a branch from its head."""
    side, step = (0, -1) if token > parse.head[token] else (-1, 1)
    edge = token
    while parse.children[edge] and (parse.children[edge][side] - edge) * step > 0:
        edge = parse.children[edge][side]
    return any(parse.word[near] in (",", "(", "--", ":") for near in (edge, edge + step) if near < len(parse.word))
