"""The phrases that may fill a verb's roles, and what the role labeller sees of each."""

from operator import attrgetter
from typing import NamedTuple

from kg.focus.classes import class_of
from kg.text.parse import Parse
from kg.text.scope import SUBJECTS, around, dependents, sentence_of

REACH = 80  # tokens either side of the verb
_SKIPPED = frozenset(("punct", "det", "case", "poss", "compound"))
# What the parser often hangs on the verb's complement, though it belongs to the verb.
_STRAYS = frozenset(("prep", "advmod", "npadvmod", "advcl", "neg"))
_HOSTS = frozenset(("dobj", "attr", "acomp", "xcomp", "oprd", "advmod", "ccomp", "prep"))
# Links along which a verb shares the arguments of the word above it.
_SHARING = frozenset(("conj", "xcomp", "advcl", "pcomp", "prep", "acomp", "ccomp", "aux", "auxpass", "dep", "oprd"))
_SHARED = frozenset((*SUBJECTS, "dobj", "aux", "neg"))
_NOUNS = class_of("nouns")
_DISTANCES = ["0", "1", "2", "3", "4", "5", "5", "7", "7", "7", "10", "10", "10", "10", "10", "15"]


class Phrase(NamedTuple):
    start: int
    stop: int
    head: int
    path: str  # the links from the verb: ^ up, / down

    def touches(self, other: "Phrase") -> bool:
        return self.start <= other.stop + 1 and other.start <= self.stop + 1


class Clause:
    """A word with the phrases around it."""

    def __init__(self, parse: Parse, verb: int) -> None:
        self.parse, self.verb = parse, verb
        self.window = around(verb, sentence_of(parse, verb), REACH)
        self.children = dependents(parse, verb, self.window)
        self.phrases = sorted([*self._below(), *self._above()], key=attrgetter("head"))

    def phrase(self, head: int, path: str) -> Phrase:
        """The tokens from a word's leftmost descendant to its rightmost, stopping short of the verb's own branch."""
        children, first, last = self.parse.children, head, head
        while children[first] and self.window.start < first and children[first][0] < first:
            first = children[first][0]
        while children[last] and last < self.window.stop and children[last][-1] > last:
            last = children[last][-1]
        if head < self.verb <= last:
            last = max(self._edge_of_branch(head) - 1, head)
        elif first <= self.verb < head:
            first = self.verb + 1
        return Phrase(max(first, self.window.start), min(last + 1, self.window.stop), head, path)

    def trim(self, start: int, stop: int, head: int) -> tuple[int, int]:
        """Without the commas and conjunctions at a span's edges."""
        pos, word = self.parse.pos, self.parse.word
        while start < head and (pos[start] == "CCONJ" or (pos[start] == "PUNCT" and word[start] not in '"(')):
            start += 1
        while stop - 1 > head and pos[stop - 1] in ("PUNCT", "CCONJ", "SYM") and word[stop - 1] not in '%$)"':
            stop -= 1
        return start, stop

    def features(self, roles: str) -> list[tuple[str, ...]]:
        """For each phrase, one value of each feature. `roles` are the numbered roles of the verb's rolesets."""
        parse, verb = self.parse, self.verb
        dep, lemma, tag, word = parse.dep, parse.lemma, parse.tag, parse.word
        deps = [dep[child] for child in self.children]
        passive = "auxpass" in deps or (tag[verb] == "VBN" and "aux" not in deps)
        voice = "passive" if passive else "active"
        frame = " ".join(name for name in deps if name in _HOSTS and name not in ("advmod", "prep") or name == "dative")
        subject = next((name for name in deps if name in SUBJECTS), "none")
        particle = lemma[self.children[deps.index("prt")]] if "prt" in deps else ""
        predicate = lemma[verb]
        above = lemma[parse.head[verb]] if dep[verb] in ("xcomp", "ccomp", "aux") else ""
        shared = (predicate, tag[verb], dep[verb], voice, frame, subject, particle, roles, above)
        paths = ["", *(phrase.path for phrase in self.phrases), ""]
        found: list[tuple[str, ...]] = []
        for at, (start, stop, head, path) in enumerate(self.phrases):
            inner = parse.children[head]
            content = inner[-1] if inner and dep[head] in ("prep", "agent", "dative") else head
            marker = word[start] if dep[head] in ("advcl", "ccomp", "xcomp") else ""
            marker = lemma[head] if content != head else marker
            side = "<" if head < verb else ">"
            gap = verb - stop + 1 if head < verb else start - verb
            found.append(
                (
                    *shared,
                    path,
                    f"{dep[head]}{side}{voice}",
                    f"{predicate} {dep[head]} {marker}",
                    lemma[head],
                    tag[head],
                    lemma[content],
                    tag[content],
                    _NOUNS.get(lemma[content], ""),
                    f"{marker} {_NOUNS.get(lemma[content], tag[content])}",
                    word[start],
                    tag[start],
                    tag[stop - 1],
                    tag[start - 1] if start > self.window.start else "",
                    tag[stop] if stop < self.window.stop else "",
                    side + _DISTANCES[min(max(gap, 0), 15)],
                    _DISTANCES[min(stop - start, 15)],
                    paths[at],
                    paths[at + 2],
                    lemma[parse.head[head]] if path.count("/") > 1 else "",
                )
            )
        return found

    def _below(self) -> list[Phrase]:
        dep, found = self.parse.dep, []
        for child in self.children:
            if dep[child] in _SKIPPED or (dep[child] == "cc" and child > self.verb):
                continue
            found.append(self.phrase(child, "/" + dep[child]))
            if dep[child] in _HOSTS and child > self.verb:
                found += self._strays(child, "/" + dep[child])
        return found

    def _strays(self, host: int, path: str) -> list[Phrase]:
        dep, children = self.parse.dep, self.parse.children[host]
        if not children:
            return []
        found = [self.phrase(children[0], path + "/neg")] if dep[children[0]] == "neg" else []
        last = children[-1]
        if last > host and last in self.window:
            if dep[last] in _STRAYS or (dep[last] in ("xcomp", "ccomp") and dep[host] in ("acomp", "attr")):
                found.append(self.phrase(last, f"{path}/{dep[last]}"))
            elif dep[last] == "pobj":
                found += self._strays(last, path + "/pobj")
        return [phrase for phrase in found if phrase.head in self.window]

    def _above(self) -> list[Phrase]:
        """The noun that a relative clause describes, and what a verb without a subject shares with those above it."""
        parse, token, path, found = self.parse, self.verb, "", []
        children = self.children
        for _ in range(3):
            link, head = parse.dep[token], parse.head[token]
            if head == token or head not in self.window:
                break
            path += "^" + link
            if link in ("relcl", "acl", "amod"):
                found.append(self.phrase(head, path))
                break
            if link not in _SHARING or any(parse.dep[child] in SUBJECTS for child in children):
                break
            children = dependents(parse, head, self.window)
            auxiliary = link.startswith("aux")
            found += [
                self.phrase(child, f"{path}/{parse.dep[child]}")
                for child in children
                if child != token and (parse.dep[child] in _SHARED or (link == "conj" and child < head))
                if parse.dep[child] not in _SKIPPED
            ]
            if auxiliary:
                found.append(self.phrase(head, path))
            token = head
        return found

    def _edge_of_branch(self, head: int) -> int:
        """The first token of the branch of `head` that holds the verb."""
        parse, token = self.parse, self.verb
        while parse.head[token] not in (head, token) and token in self.window:
            token = parse.head[token]
        if parse.head[token] != head:
            return self.verb
        while parse.children[token] and parse.children[token][0] < token:
            token = parse.children[token][0]
        return token
