"""The systems that `kg eval` compares: our two engines, VADER and DistilBERT SST-2."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache, partial
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg import weights
from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.resources import hub_folder
from kg.text.analyzer import Analyzer
from kg.text.hybrid import CLASSIFIER
from models.labelled import SIGNS

DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
VADER_NEUTRAL = 0.05  # as its authors advise
DISTILBERT_NEUTRAL = 1 / 3  # a chance of positive between 1/3 and 2/3, as in CheckList's paper
Network = Callable[[Sequence[str]], NDArray[np.float32]]


class Ratings(NamedTuple):
    polarity: NDArray[Any]  # from -1 to 1
    label: NDArray[Any]  # -1, 0 or 1; mixed and unscored are 0
    handed: float | None = None  # the share of the sentences that went to the hybrid engine's classifier


System = Callable[[Sequence[str]], Ratings]


class Remembered:
    """A network whose answers are kept in the home, so that measuring a new lexicon does not run it again."""

    def __init__(self, home: Home, name: str, load: Callable[[], Network]) -> None:
        self._file, self._name, self._load = home.path / "evaluation.sqlite", name, cache(load)

    def predict(self, texts: Sequence[str]) -> NDArray[np.float32]:
        keys = [sha256(f"{self._name}\n{text}".encode(errors="surrogatepass")).digest() for text in texts]
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._file, timeout=60)) as memory, memory:
            memory.execute("CREATE TABLE IF NOT EXISTS answer (key BLOB PRIMARY KEY, chances BLOB)")
            known = dict(row for key in keys for row in memory.execute("SELECT * FROM answer WHERE key = ?", (key,)))
            if missing := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
                fresh = dict(zip(missing, map(np.ndarray.tobytes, self._load()(list(missing.values()))), strict=True))
                memory.executemany("INSERT OR REPLACE INTO answer VALUES (?, ?)", fresh.items())
                known |= fresh
        return np.stack([np.frombuffer(known[key], np.float32) for key in keys])


def systems(engines: Sequence[str], peers: bool, home: Home) -> dict[str, System]:
    found: dict[str, System] = {str(engine): partial(_ours, analyzer(engine, home)) for engine in engines}
    if peers:
        found |= {"VADER": _vader, "DistilBERT": partial(_distilbert, Remembered(home, DISTILBERT, load_distilbert))}
    return found


def analyzer(engine: str, home: Home) -> Analyzer:
    def load() -> Network:
        from kg.text.classifier import Classifier

        return Classifier.load(home).predict

    found = Analyzer(Lexicon.open(home), home, engine=str(engine))
    if found.hybrid:
        found.hybrid.classifier = Remembered(home, weights.fingerprint("classifier", home), load)
    return found


def load_distilbert(batch: int = 16) -> Network:
    """Gives the chances of negative and positive, for the first 512 pieces of each text."""
    import torch
    import transformers

    from kg.text.classifier import fastest_arithmetic

    (device, dtype), folder = fastest_arithmetic(), hub_folder(DISTILBERT)
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder, dtype=dtype).to(device).eval()

    def predict(texts: Sequence[str]) -> NDArray[np.float32]:
        order, chances = np.argsort([len(text) for text in texts]), np.zeros((len(texts), 2), np.float32)
        for first in range(0, len(texts), batch):
            numbers = order[first : first + batch]
            pieces = tokenizer([texts[n] for n in numbers], padding=True, truncation=True, return_tensors="pt")
            with torch.inference_mode():
                chances[numbers] = model(**pieces.to(device)).logits.float().softmax(-1).cpu().numpy()
        return chances

    return predict


def _ours(engine: Analyzer, texts: Sequence[str]) -> Ratings:
    polarity, labels, handed, sentences = [], [], 0, 0
    for first in range(0, len(texts), 2500):
        for analysis in engine.analyze(texts[first : first + 2500]):
            polarity.append(analysis.polarity)
            labels.append(SIGNS.get(analysis.label, 0))
            handed += sum(row.concept == CLASSIFIER for row in analysis.evidence)
            sentences += len(analysis.sentences)
    return Ratings(np.array(polarity), np.array(labels), handed / max(sentences, 1) if engine.hybrid else None)


def _vader(texts: Sequence[str]) -> Ratings:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    vader = SentimentIntensityAnalyzer()
    return _banded(np.array([vader.polarity_scores(text)["compound"] for text in texts]), VADER_NEUTRAL)


def _distilbert(network: Remembered, texts: Sequence[str]) -> Ratings:
    chances = network.predict(texts)
    return _banded(chances[:, 1] - chances[:, 0], DISTILBERT_NEUTRAL)


def _banded(polarity: NDArray[Any], neutral: float) -> Ratings:
    return Ratings(polarity, np.sign(polarity) * (np.abs(polarity) >= neutral))
