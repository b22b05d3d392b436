"""Scoring cues and scopes on CD-SCO."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from kg.text.negation import find_denials
from kg.text.parse import Parse
from loaders.cd_sco import ScopeSentence
from models.intervals import estimate, f1


def evaluate(sentences: Sequence[ScopeSentence], parse: Parse) -> list[dict[str, Any]]:
    """As the *SEM 2012 scorer: a cue must match exactly, scopes are paired by overlapping cues, and punctuation is
    not counted. `parse` is of the sentences' tokens.
    """
    starts = [0, *accumulate(len(sentence.words) for sentence in sentences)]
    cues, tokens = np.zeros((2, len(sentences), 3), int)  # right, found and gold
    found: list[list[tuple[set[int], set[int]]]] = [[] for _ in sentences]
    for denial in find_denials(parse):
        at = bisect_right(starts, denial.cue[0]) - 1
        found[at].append(({t - starts[at] for t in denial.cue}, {t - starts[at] for t in denial.scope}))
    for at, sentence in enumerate(sentences):
        words = {token for token, word in enumerate(sentence.words) if _is_word(word)}
        gold = [(set(cue), words.intersection(scope)) for cue, scope in sentence.negations]
        cues[at, 1:] = len(found[at]), len(gold)
        tokens[at, 1:] = sum(len(scope & words) for _, scope in found[at]), sum(len(scope) for _, scope in gold)
        for cue, scope in found[at]:
            if match := next((pair for pair in gold if pair[0] & cue), None):
                gold.remove(match)
                cues[at, 0] += match[0] == cue
                tokens[at, 0] += len(match[1] & scope)
    return [{"measure": "cue F1", **estimate(cues, f1)}, {"measure": "scope-token F1", **estimate(tokens, f1)}]


def _is_word(token: str) -> bool:
    return any(map(str.isalnum, token)) and token not in ("-LRB-", "-RRB-")
