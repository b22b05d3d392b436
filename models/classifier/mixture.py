"""The classifier's training text: several domains, as probabilities of negative, neutral and positive."""

import random
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, TypeVar

from kg.resources import nltk_folder
from models import labelled
from models.labelled import Example
from models.leaks import Leaks

T = TypeVar("T")
Target = tuple[float, float, float]
SURE: dict[int, Target] = {-1: (0.97, 0.02, 0.01), 0: (0.04, 0.92, 0.04), 1: (0.01, 0.02, 0.97)}
# For labels that were given to something else: a title's review, a sentence's aspects, a word out of context.
LIKELY: dict[int, Target] = {-1: (0.85, 0.12, 0.03), 0: (0.13, 0.74, 0.13), 1: (0.03, 0.12, 0.85)}
GRADES: dict[int, Target] = {-2: SURE[-1], -1: LIKELY[-1], 0: LIKELY[0], 1: LIKELY[1], 2: SURE[1]}


class Lesson(NamedTuple):
    text: str
    target: Target
    domain: str


def lessons(examples: Iterable[Example], targets: dict[int, Target] = SURE) -> list[Lesson]:
    return [Lesson(text, targets[label], domain) for text, label, domain in examples]


def mixture(data: Path, seed: int) -> list[Lesson]:
    """One pass of training. The small three-class sets come twice, as they alone show what is neutral."""
    draw = random.Random(seed)

    def some(rows: list[T], count: int) -> list[T]:
        return draw.sample(rows, min(count, len(rows)))

    trees = list(labelled.sst_trees(data, "train"))
    phrases = sorted({phrase for tree in trees for phrase in tree[:-1] if phrase[0].count(" ") < 12})
    films = [tree[-1] for tree in trees if tree[-1][1]] + some([tree[-1] for tree in trees if not tree[-1][1]], 400)
    films += some([phrase for phrase in phrases if phrase[1]], 9000)
    films += some([phrase for phrase in phrases if not phrase[1]], 3500)
    titles = [
        review._replace(text=review.text.partition("\n")[0], domain="title")
        for domain in labelled.BLITZER_TRAINING
        for review in labelled.blitzer(data, domain)
    ]
    products = [
        Example(text, 1 if min(features.values()) > 0 else -1, "product")
        for text, features in labelled.product_features(nltk_folder("corpora/product_reviews_2"))
        if features and min(features.values()) * max(features.values()) > 0
    ]
    words = [
        Example(line, labelled.SIGNS[name], "word")
        for name in ("negative", "positive")
        for line in labelled.read_lines(nltk_folder("corpora/opinion_lexicon") / f"{name}-words.txt", "latin-1")
        if line.isalpha()
    ]
    semeval = labelled.semeval_sentences(data)
    rows = [
        *(Lesson(draw.choice((text, text.lower())), GRADES[grade], "film") for text, grade in films),
        *lessons(labelled.dynasent(data, "train") + labelled.tweets(data, "train")) * 2,
        *lessons(labelled.hu_liu(data) + products + [row for row in semeval if row.label]),
        *lessons([row for row in semeval if not row.label] + some(titles, 2500) + some(words, 1500), LIKELY),
        *lessons(some(labelled.pros_cons(nltk_folder("corpora/pros_cons")), 2000), LIKELY),
    ]
    leaks = Leaks.load(data)
    return [row for row in rows if row.text not in leaks]
