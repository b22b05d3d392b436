"""From the terms of a score to its polarity and label."""

import math
from collections.abc import Sequence

from kg.knowledge.lexicon import Lexicon
from kg.text.results import Label

NEUTRAL = 0.25  # a sentence's score below this is no opinion
STRONG = 0.25  # a contribution this large is an opinion, and no longer a shade of meaning
SENTENCE = 30  # tokens; a longer text needs more evidence for the same polarity
BALANCED = 0.2  # the share of the strong evidence by which a side must lead


def length_scale(tokens: int) -> float:
    """How a score's spread grows with a text's length."""
    return math.sqrt(max(tokens / SENTENCE, 1.0))


def judge(contributions: Sequence[float], tokens: int, lexicon: Lexicon) -> tuple[float, float, Label]:
    """The score, polarity and label of a sentence or a text of that many tokens."""
    if not tokens:
        return 0.0, 0.0, "unscored"
    score, scale = math.fsum(contributions), length_scale(tokens)
    praise = blame = 0.0
    for value in contributions:
        if value >= STRONG:
            praise += value
        elif value <= -STRONG:
            blame -= value
    label: Label = "positive" if score > 0 else "negative"
    if praise and blame and abs(score) < max(NEUTRAL, BALANCED * (praise + blame) / scale):
        label = "mixed"
    # Shades of meaning pile up in a long factual text, but one clear opinion in it still counts.
    elif abs(score) < NEUTRAL * (1 if (praise if score > 0 else blame) else scale):
        label = "neutral"
    return score, math.tanh(score / scale), label
