"""The texts that the seeds are learned from.

A table of lessons has `text`, `domain`, the probabilities `negative`, `neutral` and `positive`, a `weight`, and `held`
for the rows that are measured and never trained on.
"""

import random
import re
import zlib
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from kg.errors import KgError
from models import labelled
from models.labelled import Example
from models.leaks import Leaks

CLASSES = ["negative", "neutral", "positive"]
_GRADES = {-2: (1.0, 0.0, 0.0), -1: (0.8, 0.15, 0.05), 0: (0.15, 0.7, 0.15), 1: (0.05, 0.15, 0.8), 2: (0.0, 0.0, 1.0)}
_LONGEST_PHRASE = 9  # words; longer phrases of a tree only repeat its sentence
_LONGEST_REVIEW = 1800  # characters; a longer one costs more and says less about each word
_NEUTRAL_PHRASES = 12_000
_NEUTRAL_ODDS = 2.0
_REVIEW_WEIGHT = 1.5


def lessons(examples: Iterable[Example], weight: float = 1.0, one_held_in: int = 10, name: str = "") -> pd.DataFrame:
    """Labelled texts, of which a fixed share is held out: none for 0, and all for 1."""
    rows = [(text, name or domain, *_GRADES[2 * label]) for text, label, domain in examples]
    return _table(pd.DataFrame(rows, columns=["text", "domain", *CLASSES]), weight, one_held_in)


def gold(data: Path, reviews: int, seed: int) -> list[pd.DataFrame]:
    """The public training sets, free of report-only sentences. `reviews` is how many of IMDb's to take."""
    draw, leaks = random.Random(seed), Leaks.load(data)
    trees = list(labelled.sst_trees(data, "train"))
    phrases = sorted({row for tree in trees for row in tree[:-1] if row[0].count(" ") < _LONGEST_PHRASE})
    neutral = [row for row in phrases if not row[1]]
    phrases = [row for row in phrases if row[1]] + draw.sample(neutral, min(len(neutral), _NEUTRAL_PHRASES))
    products = [row._replace(text=re.sub(r" ?n '(?=t\b)", "n'", row.text)) for row in labelled.hu_liu(data)]
    sentences = [
        _graded([tree[-1] for tree in trees], "sst", 1.8),
        _graded(phrases, "sst phrases", 0.7),
        lessons(labelled.sst(data, "dev"), one_held_in=1, name="sst"),
        lessons(labelled.dynasent(data, "train"), one_held_in=0),
        lessons(labelled.dynasent(data, "dev"), one_held_in=1),
        lessons(labelled.tweets(data, "train"), 1.5),
        lessons(products + [row for row in labelled.semeval_sentences(data) if row.label]),
    ]
    films = [review for review in labelled.imdb(data, "train") if len(review.text) <= _LONGEST_REVIEW]
    draw.shuffle(films)
    whole = [review for domain in labelled.BLITZER_TRAINING for review in labelled.blitzer(data, domain)]
    whole = [review for review in whole if len(review.text) <= _LONGEST_REVIEW] + films[:reviews]
    cleaned = [Example(_without_leaks(text, leaks), label, f"{domain} reviews") for text, label, domain in whole]
    return [
        *(table[[text not in leaks for text in table["text"]]] for table in sentences),
        lessons(cleaned, _REVIEW_WEIGHT),
    ]


def taught(folder: Path) -> list[pd.DataFrame]:
    """The shards that `kg train teacher` wrote."""
    shards = [pd.read_parquet(file) for file in sorted(folder.glob("[!.]*.parquet"))]
    if not shards:
        raise KgError(f"{folder} holds no labelled sentences. Make them with `kg train teacher --out {folder}`.")
    return [_table(_recalibrated(shard).assign(domain="taught " + shard["domain"]), 1.0, 30) for shard in shards]


def _recalibrated(shard: pd.DataFrame) -> pd.DataFrame:
    """The teacher saw few neutral texts, and guesses at a word out of context unless it is plainly polar."""
    odds = shard[CLASSES] * [1, _NEUTRAL_ODDS, 1]
    shard = shard.assign(**odds.div(odds.sum(axis=1), axis=0))
    unsure = shard["domain"].isin(["word", "template"]) & (shard[CLASSES].max(axis=1) < 0.6)
    shard.loc[unsure, CLASSES] = _GRADES[0]
    return shard


def _graded(rows: list[tuple[str, int]], domain: str, weight: float) -> pd.DataFrame:
    table = pd.DataFrame(
        [(text, domain, *_GRADES[grade]) for text, grade in rows], columns=["text", "domain", *CLASSES]
    )
    return _table(table, weight, 0)


def _table(rows: pd.DataFrame, weight: float, one_held_in: int) -> pd.DataFrame:
    held = [bool(one_held_in) and zlib.crc32(text.encode()) % one_held_in == 0 for text in rows["text"]]
    return rows[["text", "domain", *CLASSES]].assign(weight=weight, held=pd.Series(held, rows.index, bool))


def _without_leaks(review: str, leaks: Leaks) -> str:
    """A title stays a paragraph of its own."""
    return "\n\n".join(leaks.clean(part) for part in review.split("\n\n", 1))
