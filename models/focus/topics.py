"""Fitting the topic model with gensim's LDA."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from kg.errors import KgError
from kg.focus.topics import TopicModel
from kg.focus.word_graph import content_tokens
from kg.home import Home
from kg.text.parser import parse
from kg.texts.table import Table

GENERAL_SOURCES = "IMDb (unlabelled), Blitzer (no books), DynaSent, SemEval-2014 (training), Brown and Reuters"
_VOCABULARY = 20_000
_FILMS = 10_000  # more would crowd the other domains out of the topics
_SAMPLE = 1_200_000  # characters
_WORD = re.compile(r"\b[^\W\d_]{2,}(?:'t\b)?")
_UPDATES = 80  # of the model, whatever the corpus's size
_CHUNK = 1_000


def general_texts(data: Path) -> Iterator[str]:
    """Reviews of films, goods and restaurants, news, and the Brown corpus, without any report-only sentence."""
    from nltk.corpus import brown, reuters

    from kg.resources import nltk_folder
    from models import labelled
    from models.leaks import Leaks

    leaks = Leaks.load(data)
    reviews = list(islice(labelled.imdb(data, "unsup"), _FILMS))
    reviews += [row for domain in labelled.BLITZER_TRAINING for row in labelled.blitzer(data, domain)]
    yield from (leaks.clean(review.text) for review in reviews)
    for rows in (labelled.dynasent(data), labelled.semeval_sentences(data)):
        yield from _passages(row.text for row in rows if row.text not in leaks)
    nltk_folder("corpora/brown")
    yield from _passages(" ".join(sentence) for sentence in brown.sents())
    nltk_folder("corpora/reuters")
    yield from (" ".join(reuters.raw(name).split()) for name in reuters.fileids()[::2])


def table_texts(table: Table, columns: list[str] | None, warn: Callable[[str], None]) -> Iterator[str]:
    for row in table.texts(columns, None):
        if row.problem:
            warn(f"Skipped line {row.line} of {table.name}: {row.problem}")
        elif row.text:
            yield row.text


def _passages(sentences: Iterable[str], length: int = 12) -> Iterator[str]:
    remaining = iter(sentences)
    while passage := " ".join(islice(remaining, length)):
        yield passage


def content_lemmas(texts: list[str], home: Home, seed: int) -> list[list[str]]:
    """Each text's content words, as word graphs name them.

    Only a sample is parsed. Every word is then read as it mostly was there; one that the sample lacks is rare, and so
    is taken for a content word.
    """
    sample, size = [], 0
    for at in np.random.default_rng(seed).permutation(len(texts)):
        if size < _SAMPLE:
            sample.append(texts[at])
            size += len(texts[at])
    seen = Counter(word for text in sample for word in _words(text))
    readings: dict[str, Counter[str]] = defaultdict(Counter)
    for read in parse(sample, home):
        for token in content_tokens(read):
            readings[read.word[token]][read.lemma[token]] += 1
    lemmas = {
        word: readings[word].most_common(1)[0][0] if 2 * readings[word].total() > n else "" for word, n in seen.items()
    }
    documents = ([lemma for word in _words(text) if (lemma := lemmas.setdefault(word, word))] for text in texts)
    return [document for document in documents if document]


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


def train(documents: list[list[str]], topics: int, alpha: float, beta: float, seed: int) -> TopicModel:
    from gensim.corpora import Dictionary
    from gensim.models import LdaModel

    words = Dictionary(documents)
    words.filter_extremes(no_below=2, no_above=1.0, keep_n=_VOCABULARY)
    if len(words) < topics:
        raise KgError(
            f"Only {len(words)} content words occur in two texts or more, too few for {topics} topics. "
            "Give more English texts, or a smaller --topics."
        )
    corpus = [words.doc2bow(documents[at]) for at in np.random.default_rng(seed).permutation(len(documents))]
    passes = max(1, round(_UPDATES / -(-len(corpus) // _CHUNK)))
    lda = LdaModel(
        corpus, topics, words, chunksize=_CHUNK, passes=passes, alpha=alpha, eta=beta, eval_every=None,
        iterations=30, gamma_threshold=0.02, random_state=seed,
    )  # fmt: skip
    return TopicModel([words[row] for row in range(len(words))], lda.state.sstats.T, alpha, beta)
