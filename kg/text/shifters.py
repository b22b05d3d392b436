"""Words that scale or reverse another's polarity: degree words ("very", "few") and result verbs ("reduce", "lack")."""

from kg.knowledge.algebra import DECISIVE
from kg.knowledge.lexicon import Entry
from kg.text.concepts import Concepts, Mention
from kg.text.matches import CLEAR, Match
from kg.text.parse import Parse
from kg.text.rules import WORDS

_MODIFIERS = frozenset({"advmod", "amod", "npadvmod", "nummod"})
_GOVERNED = frozenset({"dobj", "xcomp", "ccomp", "acomp", "oprd", "nsubjpass"})
_TRANSPARENT = _MODIFIERS | {"pobj", "pcomp", "conj", "attr", "compound"}
_SHARING = frozenset({"amod", "acomp", "attr"})  # these take their head's degree words: "is definitely good"
_REACH = 6  # links


def shift(parse: Parse, concepts: Concepts, matches: dict[int, Match], cues: set[int]) -> None:
    """Give each match the words that scale, reverse or outweigh it. Negation cues are not among them."""
    mentions, dep, head = concepts.mentions, parse.dep, parse.head
    degrees: dict[int, list[tuple[int, Entry]]] = {}
    governing: dict[int, int] = {}  # from the token that takes the object to its concept's head
    for token, mention in mentions.items():
        entry = mention.entry
        # A verb's entry may stand in for a noun's ("a drain"), but its shift may not.
        shifts = _shifts(entry) and token not in cues and not (entry.pos == "verb" and parse.pos[token] == "NOUN")
        if (target := _modified(parse, token, mention)) is not None:
            target = concepts.phrased.get(target, target)
            if shifts and entry.shift != 1 and entry.pos not in ("verb", "noun") and target != token:
                degrees.setdefault(target, []).append((token, entry))
            if token in matches and target in matches and target != token:
                _compare(parse, matches[token], matches[target])
        if shifts:
            governing[mention.last] = token
    if not governing:
        return
    for token, match in matches.items():
        words = degrees.get(token, [])
        if dep[token] in _SHARING and head[token] in degrees:
            words = words + [word for word in degrees[head[token]] if word[0] < token]
        match.shifters.extend(entry for _, entry in words)
        for governor in _governors(parse, token, governing):
            if governor != token and all(governor != word[0] for word in words):
                _govern(mentions[governor].entry, matches.get(governor), match)


def _shifts(entry: Entry) -> bool:
    """A seed's shift is learned; any other verb follows its primitive."""
    return entry.shift != 1 or (entry.effect < 0 and entry.origin != "seed")


def _modified(parse: Parse, token: int, mention: Mention) -> int | None:
    """The token that a concept modifies. A phrase ("kind of", "far from") modifies a quality that follows it."""
    after = mention.last + 1
    if mention.first < mention.last and parse.pos[after : after + 1] in (["ADJ"], ["ADV"], ["VERB"]):
        return after
    return parse.head[token] if parse.dep[token] in _MODIFIERS else None


def _compare(parse: Parse, modifier: Match, head: Match) -> None:
    """A degree word says little itself ("terribly good"). Of a modifier and a head that disagree, one is outweighed."""
    own, other = modifier.entry, head.entry
    if own.corrected or abs(other.polarity) < CLEAR:
        return
    if own.pos == "adv" and own.shift > 1 and (parse.pos[head.token] != "VERB" or modifier.token < head.token):
        modifier.rules.append("degree word")
    elif own.polarity * other.polarity < 0 and abs(own.polarity) >= CLEAR and own.shift > 0:
        loser = modifier if other.polarity <= -DECISIVE else head  # praise cannot save a "perfect disaster"
        if not loser.entry.corrected and "outweighed" not in loser.rules:
            loser.rules.append("outweighed")


def _governors(parse: Parse, token: int, governing: dict[int, int]) -> list[int]:
    """The shifters that take this token, or the phrase that it belongs to, as object or complement. Nearest first."""
    dep, head = parse.dep, parse.head
    if (above := head[token]) in governing:
        if dep[token] == "compound" and parse.pos[above] == "NOUN":  # "pain relief"
            return [governing[above]]
        if dep[token] == "nsubj" and parse.lemma[above] in WORDS["changes"]:  # "the pain eased"
            return [] if any(dep[child] in _GOVERNED for child in parse.children[above]) else [governing[above]]
    found = []
    for _ in range(_REACH):
        link, above = dep[token], head[token]
        if link in _GOVERNED or link in ("pobj", "pcomp") or link == "prep" and parse.word[token] in WORDS["governing"]:
            if link == "ccomp" and token < above:  # a clause run on with a comma
                break
            if above in governing:
                found.append(governing[above])
        elif link not in _TRANSPARENT or link == "conj" and parse.pos[token] in ("VERB", "AUX"):
            break
        token = above
    return found


def _govern(shifter: Entry, own: Match | None, governed: Match) -> None:
    """A result verb multiplies its object, and then says less itself: "kills the pain"."""
    if shifter.pos == "adv" or shifter.concept in WORDS["spoilers" if governed.entry.polarity < 0 else "healers"]:
        return
    if shifter.shift != 1:
        governed.shifters.append(shifter)
    else:
        governed.rules.append("result")
    reverses = shifter.shift < 0 or shifter.shift == 1
    if reverses and own and not shifter.corrected and governed.entry.polarity <= -CLEAR and "operator" not in own.rules:
        own.rules.append("operator")
