"""Fitting the topic model with gensim's LDA."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from sys import intern

import numpy as np

from kg.errors import KgError
from kg.focus.topics import TopicModel
from kg.focus.word_graph import content_tokens
from kg.home import Home
from kg.text.parser import parse
from kg.texts.table import Table

GENERAL_SOURCES = "IMDb (unlabelled), Blitzer (no books), DynaSent, SemEval-2014 (training), Brown and Reuters"
_VOCABULARY = 20_000
_FILMS = 6_000  # more would crowd the other domains out of the topics
_TEXTS_AT_ONCE = 500
_UPDATES = 100  # of the model, whatever the corpus's size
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
    yield from (" ".join(reuters.raw(name).split()) for name in reuters.fileids()[::4])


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


def content_lemmas(texts: Iterable[str], home: Home, progress: Callable[[str], None]) -> list[list[str]]:
    """Each text's content words, as its word graph names them."""
    documents: list[list[str]] = []
    remaining = iter(texts)
    while batch := list(islice(remaining, _TEXTS_AT_ONCE)):
        documents += [[intern(read.lemma[token]) for token in content_tokens(read)] for read in parse(batch, home)]
        progress(f"Parsed {len(documents):,} texts")
    return [document for document in documents if document]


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
    # Steps that shrink slowly let topics part in spite of so large an α.
    lda = LdaModel(
        corpus, topics, words, chunksize=_CHUNK, passes=passes, alpha=alpha, eta=beta, eval_every=None,
        iterations=30, gamma_threshold=0.02, random_state=seed,
    )  # fmt: skip
    return TopicModel([words[row] for row in range(len(words))], lda.state.sstats.T, alpha, beta)
