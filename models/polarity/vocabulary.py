"""Which concepts get a learned polarity: the training text's words, and the phrases that their words misjudge."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kg.text.concepts import part_of_speech
from kg.text.names import identity_terms
from kg.text.parse import Parse
from kg.text.phrases import linked
from kg.text.rules import PATTERNS, WORDS
from loaders.wordnet import senses
from models.polarity.priors import KEY, listed, listed_polarities

_FEWEST = 5  # uses of a word that WordNet lacks
_FEWEST_PHRASES = 7
_SURPRISE = 3.0  # standard errors by which a phrase's texts must be misjudged
_SURPRISE_IF_KNOWN = 1.5  # the same for a phrase of WordNet's
_OPENING = frozenset({"NOUN", "VERB", "ADJ", "ADP"})
_CLOSING = frozenset({"NOUN", "VERB", "ADJ", "ADV", "ADP"})
_JOINING = frozenset({"ADP", "DET", "PART"})


def find_words(parses: Iterable[Parse]) -> pd.DataFrame:
    """`concept`, `pos` and `count` of the words used or listed, in all their parts of speech, commonest first."""
    uses: Counter[tuple[str, str, str]] = Counter()
    capitals: Counter[str] = Counter()
    for parse in parses:
        uses.update(zip(parse.word, parse.lemma, parse.tag, strict=True))
        capitals.update(word for word, at in zip(parse.word, parse.start, strict=True) if parse.text[at].isupper())
    wanted = pd.concat([listed_polarities(), listed("shifters")])
    wanted = wanted[~wanted["concept"].str.contains(" ")]
    forms, parts = set(wanted["concept"]), _dictionary()
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    named: Counter[str] = Counter()
    for (word, lemma, tag), count in uses.items():
        if (part := part_of_speech(tag)) and lemma.isalpha() and lemma not in WORDS["auxiliaries"]:
            name = word if word in forms and part in ("adj", "adv") else lemma
            counts[name][part] += count
            named[name] += count * tag.startswith("NNP")
    rows = []
    for name in sorted((counts.keys() | forms) - identity_terms()):
        used = counts[name]
        common = max(named[name], capitals[name]) < 0.4 * used.total() and used.total() >= _FEWEST and len(name) > 2
        if name in parts and (len(name) > 2 or name in forms):
            rows += [(name, part, used[part]) for part in parts[name]]
        elif common or name in forms:
            rows.append((name, max(used, key=used.__getitem__, default="other"), used.total()))
    rows += [(name, part, counts[name][part]) for name, part in wanted[KEY].itertuples(index=False) if part]
    return pd.DataFrame(rows, columns=[*KEY, "count"]).drop_duplicates(KEY, ignore_index=True)


def listed_phrases() -> pd.DataFrame:
    names = pd.concat([listed("idioms"), listed("shifters")])["concept"]
    return _phrase_table(names[names.str.contains(" ")].unique())


def find_phrases(parses: Iterable[Parse], errors: NDArray[np.floating]) -> pd.DataFrame:
    """The phrases whose texts err to one side: a score test of giving each a polarity of its own.

    `errors` has the loss's slope at each text's score, and 0 for a text to pass over.
    """
    barred = _barred()
    texts: defaultdict[str, list[float]] = defaultdict(list)
    for parse, error in zip(parses, errors.tolist(), strict=True):
        if error:
            for name in set(_candidates(parse, barred)):
                texts[name].append(error)
    typical, known, found = float(np.mean(errors[errors != 0] ** 2)), _dictionary(), []
    for name, slopes in texts.items():
        if len(slopes) >= (3 if name in known else _FEWEST_PHRASES):
            surprise = abs(sum(slopes)) / np.sqrt(np.square(slopes).sum() + typical)
            if surprise >= (_SURPRISE_IF_KNOWN if name in known else _SURPRISE):
                found.append(name)
    return _phrase_table(sorted(found))


def _candidates(parse: Parse, barred: frozenset[str]) -> Iterator[str]:
    lemma, pos, known = parse.lemma, parse.pos, _dictionary()
    free = [word.isalpha() and word not in barred and tag != "PROPN" for word, tag in zip(lemma, pos, strict=True)]
    for sentence in parse.sentences:
        for _, tokens in linked(parse, sentence):
            if all(free[token] and pos[token] in _CLOSING for token in tokens):
                yield " ".join([lemma[token] for token in tokens])
        for first in sentence[:-1]:
            if parse.word[first + 1] == "-" and first + 2 < sentence.stop:
                if (compound := "-".join(parse.word[first : first + 3 : 2])) in known and compound not in barred:
                    yield compound
            elif pos[first] in _OPENING and free[first] and free[first + 1]:
                if pos[first + 1] in _CLOSING and (pos[first] != "ADP" or pos[first + 1] == "NOUN"):
                    yield f"{lemma[first]} {lemma[first + 1]}"
                last = first + 2
                if pos[first + 1] in _JOINING and last < sentence.stop and free[last] and pos[last] in ("NOUN", "VERB"):
                    yield " ".join(lemma[first : last + 1])


def _barred() -> frozenset[str]:
    """Words that a rule reads, which a phrase would hide from it."""
    cues = {cue for cues in PATTERNS["cues"].values() for cue in cues}
    ruled = WORDS["auxiliaries"] | WORDS["absence"] | WORDS["near_negations"]
    return frozenset(cues | ruled | identity_terms() | set(listed("shifters")["concept"]))


def _phrase_table(names: Iterable[str]) -> pd.DataFrame:
    known = _dictionary()
    rows = [(name, known.get(name, ["other"])[0], 0) for name in names]
    return pd.DataFrame(rows, columns=[*KEY, "count"]).astype({"concept": "str", "pos": "str", "count": int})


@cache
def _dictionary() -> dict[str, list[str]]:
    """WordNet's common words, with their parts of speech, the commonest first."""
    words = senses().query("not named and written == written.str.lower()")
    totals = words.groupby(["lemma", "pos"], sort=False)["count"].agg(["sum", "size"]).reset_index()
    totals = totals.sort_values(["sum", "size"], ascending=False, kind="stable")
    parts: dict[str, list[str]] = {}
    for lemma, pos in zip(totals["lemma"].tolist(), totals["pos"].tolist(), strict=True):
        parts.setdefault(lemma, []).append(pos)
    return parts
