"""Texts to dependency parses."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from kg.home import Home, cache_folder
from kg.text.parse import Parse


@cache
def _pipeline() -> Any:
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    set_current_ops(NumpyOps(use_blis=False))
    return spacy.load(next(cache_folder().glob("parser-dev/*")), exclude=["ner", "senter"])


def _from_doc(text: str, doc: Any) -> Parse:
    kept = [token for token in doc if not token.is_space]
    number = {token.i: place for place, token in enumerate(kept)}
    groups = [[number[token.i] for token in sentence if token.i in number] for sentence in doc.sents]
    return Parse(
        text,
        [token.idx for token in kept],
        [token.idx + len(token) for token in kept],
        [token.lower_ for token in kept],
        [token.lemma_.lower() for token in kept],
        [token.pos_ for token in kept],
        [token.tag_ for token in kept],
        [token.dep_ for token in kept],
        [number.get(token.head.i, number[token.i]) for token in kept],
        [range(group[0], group[-1] + 1) for group in groups if group],
    )


def parse(texts: Sequence[str], home: Home | None = None) -> list[Parse]:
    plain = (text.replace("\u2019", "'").replace("<br />", " " * 6) for text in texts)
    return [_from_doc(text, doc) for text, doc in zip(texts, _pipeline().pipe(plain, batch_size=32), strict=True)]


def parse_tokens(sentences: list[list[str]]) -> Parse:
    from spacy.tokens import Doc

    words = [word for sentence in sentences for word in sentence]
    starts = [place == 0 for sentence in sentences for place in range(len(sentence))]
    return _from_doc(" ".join(words), _pipeline()(Doc(_pipeline().vocab, words=words, sent_starts=starts)))
