"""The tagger and parser of spaCy's small English model, with the same weights and several times the speed.

The embedding layer reads one word at a time, so it is computed once for each word type. The four convolutions run in
NumPy on one column a token, in blocks that fit the processor's cache.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.attrs import NORM
from spacy.lang.lex_attrs import word_shape
from spacy.strings import get_string_id
from thinc.api import Model

from kg.text.fixed_point import Floats, round_inputs, round_weights
from kg.text.tokens import Token
from kg.text.transitions import Integers, Transitions

_BLOCK = 384  # columns


class _Maxout:
    """A maxout layer and its layer normalisation. Inputs have a last row of ones, for the bias."""

    def __init__(self, maxout: Model, norm: Model) -> None:
        weights = np.concatenate([maxout.get_param("W"), maxout.get_param("b")[:, :, None]], axis=2)
        self.width, self._pieces, self.inputs = weights.shape
        self._weights = round_weights(weights.transpose(1, 0, 2)).reshape(-1, self.inputs)
        self._gain, self._bias = norm.get_param("G")[:, None], norm.get_param("b")[:, None]

    def __call__(self, columns: Floats) -> Floats:
        out = (self._weights @ columns).reshape(self._pieces, self.width, -1).max(axis=0)
        out -= out.mean(axis=0)
        out /= np.sqrt(np.square(out).mean(axis=0) + np.float32(1e-8))
        out *= self._gain
        out += self._bias
        return out


class Network:
    def __init__(self, nlp: Any) -> None:
        self._norm = nlp.vocab.lex_attr_getters[NORM]
        self._norms = nlp.vocab.lookups.get_table("lexeme_norm")
        tok2vec = nlp.get_pipe("tok2vec").model
        embed, encode = tok2vec.get_ref("embed"), tok2vec.get_ref("encode")
        self._hashed = embed.layers[2].layers[0]
        (self._mix,) = _maxouts(embed)
        self._convolutions = _maxouts(encode)
        self.width = self._mix.width

        tagger = nlp.get_pipe("tagger")
        self.tags: tuple[str, ...] = tagger.labels
        (softmax,) = _layers(tagger.model, "softmax")
        self._tag_weights, self._tag_bias = (
            round_weights(softmax.get_param("W")),
            softmax.get_param("b")[:, None].copy(),
        )
        self._tag_bias[self.tags.index("_SP")] = -np.inf  # white space makes no tokens

        parser = nlp.get_pipe("parser")
        self._transitions = Transitions(parser)
        self.deps = self._transitions.deps
        (linear,) = _layers(parser.model.get_ref("tok2vec"), "linear")
        self._state_weights, self._state_bias = round_weights(linear.get_param("W")), linear.get_param("b")[:, None]

    def embed(self, types: Sequence[tuple[Token, bool]]) -> Floats:
        """A row for each token, which a space follows or not."""
        features = np.array([self._features(*one) for one in types], np.uint64)
        out = np.empty((len(types), self.width), np.float32)
        for start in range(0, len(types), _BLOCK):
            hashed = self._hashed.predict(features[start : start + _BLOCK])
            # A spare column, as NumPy would sum a lone one in another order.
            columns = np.ones((self._mix.inputs, len(hashed) + 1), np.float32)
            columns[:-1, :-1] = round_inputs(hashed).T
            out[start : start + _BLOCK] = self._mix(columns)[:, :-1].T
        return out

    def predict(
        self, embedded: Floats, lengths: Sequence[int], starts: Integers
    ) -> tuple[Integers, Integers, Integers]:
        """Each token's tag, dependency label and head, for passages laid end to end.

        `starts` is -1 where no sentence may start, and 0 where the parser decides.
        """
        reach = len(self._convolutions)
        places = np.arange(len(embedded)) + reach * np.repeat(np.arange(len(lengths)), lengths)
        padded = np.zeros((places[-1] + 1 + 2 * reach, self.width), np.float32)
        padded[places + reach] = embedded
        tags, vectors = [], []
        for start in range(0, places[-1] + 1, _BLOCK - 2 * reach):
            encoded = self._encode(padded[start : start + _BLOCK].T.copy())
            tags.append((self._tag_weights @ encoded + self._tag_bias).argmax(axis=0)[reach:-reach])
            vectors.append((self._state_weights @ encoded + self._state_bias).T[reach:-reach])
        return np.concatenate(tags)[places], *self._transitions.trees(np.concatenate(vectors)[places], lengths, starts)

    def _features(self, token: Token, spaced: bool) -> tuple[int, ...]:
        text = token.shown
        norm = token.norm or self._norms.get(text) or self._norm(text)
        return *map(get_string_id, (norm, text[0], text[-3:], word_shape(text))), spaced, False

    def _encode(self, columns: Floats) -> Floats:
        """Each layer spoils one more column at either edge."""
        width = self.width
        window = np.zeros((3 * width + 1, columns.shape[1]), np.float32)
        window[-1] = 1
        for convolution in self._convolutions:
            rounded = round_inputs(columns)
            window[:width, 1:] = rounded[:, :-1]
            window[width : 2 * width] = rounded
            window[2 * width : -1, :-1] = rounded[:, 1:]
            columns += convolution(window)
        return round_inputs(columns)


def _layers(model: Model, name: str) -> list[Model]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def _maxouts(model: Model) -> list[_Maxout]:
    return [_Maxout(*pair) for pair in zip(_layers(model, "maxout"), _layers(model, "layernorm"), strict=True)]
