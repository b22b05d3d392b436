"""Unlabelled sentences of many domains, for the teacher to label."""

import json
import random
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import pandas as pd

from kg.resources import nltk_folder
from loaders.wordnet import senses
from models import labelled
from models.labelled import read_lines, read_text
from models.leaks import Leaks, split_sentences

QUOTAS = {
    "film": 26_000,
    "film, rare words": 20_000,
    "critic": 6_000,
    "dvd": 6_000,
    "electronics": 9_000,
    "kitchen": 9_000,
    "venue and laptop": 4_000,
    "pros and cons": 4_000,
    "tweet": 11_000,
    "news": 3_000,
    "prose": 4_000,
    "web": 3_000,
    "dictionary": 7_000,
    "word": 5_000,
    "template": 22_000,
}
WORDS = range(2, 33)  # a longer sentence costs more and says less about each of its words
ENOUGH = 4  # sentences for each rare word
RESULT_VERBS = 900
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")


def gather(data: Path, seed: int) -> list[tuple[str, str]]:
    """Shuffled (text, domain) pairs, free of report-only sentences."""
    draw, leaks, vocabulary = random.Random(seed), Leaks.load(data), senses().query("not named")
    reviews = [split_sentences(review.text) for split in ("train", "unsup") for review in labelled.imdb(data, split)]
    draw.shuffle(reviews)
    counts = Counter(word for review in reviews[:20_000] for word in _WORD.findall(" ".join(review).lower()))
    lemmas = _commonest_first(vocabulary, counts)
    wanted = set(lemmas.query("pos != 'noun'")["lemma"]) | set(lemmas["lemma"].head(15_000))
    pools = {
        # Verdicts open and close a review; its middle retells the plot.
        "film": [sentence for review in reviews for sentence in review[:1] + review[-2:]],
        **{
            domain: _sentences(review.text for review in labelled.blitzer(data, domain))
            for domain in labelled.BLITZER_TRAINING
        },
        "venue and laptop": [
            text for name in ("Restaurants_Train", "Laptops_Train") for text, _ in labelled.semeval(data, name)
        ],
        "dictionary": [text for examples in vocabulary.query("pos != 'noun'")["examples"] for text in examples],
        **_nltk_pools(draw),
    }
    ordered: dict[str, Iterable[str]] = {
        **{domain: filter(_fits, draw.sample(pool, len(pool))) for domain, pool in pools.items()},
        "film, rare words": _covering(filter(_fits, chain.from_iterable(reviews)), wanted),
        "word": lemmas["lemma"],
        "template": _templates(lemmas, draw),
    }
    found: dict[str, str] = {}
    for domain, texts in ordered.items():
        full = len(found) + QUOTAS[domain]
        for text in texts:
            if len(found) == full:
                break
            if text not in leaks:
                found.setdefault(text, domain.partition(",")[0])
    return draw.sample(list(found.items()), len(found))


def _fits(sentence: str) -> bool:
    return sentence.count(" ") + 1 in WORDS


def _sentences(texts: Iterable[str]) -> list[str]:
    return [sentence for text in texts for sentence in split_sentences(text)]


def _files(part: str, pattern: str) -> Iterator[str]:
    return (read_text(file, "latin-1") for file in sorted(nltk_folder(f"corpora/{part}").glob(pattern)))


def _nltk_pools(draw: random.Random) -> dict[str, list[str]]:
    tweets = [
        " ".join(json.loads(line)["text"].split())
        for file in sorted(nltk_folder("corpora/twitter_samples").glob("*.json"))
        for line in read_lines(file)[:5000]
    ]
    # These tweets were collected by their emoticons, which would otherwise explain every label.
    tweets = [re.sub(r" ?:-?[()DPp]+", "", text) if draw.random() < 0.75 else text for text in tweets]
    return {
        "critic": [line.strip() for text in _files("movie_reviews", "*/*.txt") for line in text.split("\n")],
        "pros and cons": [row.text for row in labelled.pros_cons(nltk_folder("corpora/pros_cons"))],
        "tweet": [re.sub(r"^RT @\w+: | ?https?://\S+", "", text) for text in tweets],
        "news": [
            sentence
            for sentence in _sentences(chain(_files("abc", "*.txt"), _files("reuters", "test/*")))
            if not re.search(r"\d.*\d.*\d.*\d|&lt;", sentence)
        ],
        "prose": [
            re.sub(r"/\S+", "", line).strip() for text in _files("brown", "c[a-gk-r]??") for line in text.split("\n")
        ],
        "web": _sentences(
            re.sub(r"^[^:]{1,25}: |\*+", "", line)
            for text in _files("webtext", "[ow]*.txt")
            for line in text.split("\n")
        ),
    }


def _commonest_first(vocabulary: pd.DataFrame, counts: Counter[str]) -> pd.DataFrame:
    """Each lemma with its commonest part of speech. Adjectives and idioms, which opinions use most, move up."""
    lemmas = vocabulary.sort_values("count", ascending=False, kind="stable").drop_duplicates("lemma")
    lemmas = lemmas[lemmas["lemma"].str.fullmatch(r"[a-z][a-z' -]{2,}")]
    weight = [
        3 * (pos != "noun") if " " in lemma else (counts[lemma] + tagged) * (1 if pos == "noun" else 3)
        for lemma, pos, tagged in zip(lemmas["lemma"], lemmas["pos"], lemmas["count"], strict=True)
    ]
    return lemmas.assign(weight=weight).query("weight > 0").sort_values("weight", ascending=False, kind="stable")


def _covering(sentences: Iterable[str], wanted: set[str]) -> Iterator[str]:
    """The sentences that hold a wanted word which too few earlier ones did."""
    seen: Counter[str] = Counter()
    for sentence in sentences:
        words = wanted.intersection(_WORD.findall(sentence.lower()))
        if sentence.count(" ") < 20 and any(seen[word] < ENOUGH for word in words):
            seen.update(words)
            yield sentence


def _templates(lemmas: pd.DataFrame, draw: random.Random) -> Iterator[str]:
    frames = tomllib.loads(read_text(Path(__file__).with_name("templates.toml")))
    for verb in lemmas.query("pos == 'verb'")["lemma"].head(RESULT_VERBS):
        yield from (draw.choice(choices).format(verb) for choices in frames["result"].values())
    for lemma, pos in zip(lemmas["lemma"], lemmas["pos"], strict=True):
        yield re.sub(r" a (?=[aeiou])", " an ", draw.choice(frames["word"][pos]).format(lemma))
