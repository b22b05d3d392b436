"""Word vectors: word2vec's, reduced, extended to the words that it lacks, and stored small."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kg import weights
from kg.errors import KgError
from kg.home import Home

MODEL = "substitution"
VECTORS, MEANINGS = "vectors.npz", "meanings.npz"
EDGE, UNKNOWN, FIRST_WORD = 0, 1, 2
"""Token numbers: beyond the sentence, a word without a vector, and the vocabulary's first word."""
Floats = NDArray[np.float32]
Vectors = tuple[list[str], Floats]


def word_vectors(home: Home) -> Vectors:
    """Lower-case words, inflected forms included, commonest first, and their unit vectors."""
    return load_vectors(weights.locate(MODEL, home) / VECTORS)


def meaning_vectors(home: Home) -> Vectors:
    """WordNet's lemmas and phrasal verbs, commonest first, and the unit vectors that a sentence encoder gives them."""
    return load_vectors(weights.locate(MODEL, home) / MEANINGS)


def token_numbers(words: Sequence[str]) -> dict[str, int]:
    return {word: number for number, word in enumerate(words, FIRST_WORD)}


def unit(rows: NDArray[np.floating]) -> Floats:
    rows = rows.astype(np.float32)
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), np.float32(1e-9))


def pack_words(words: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def unpack_words(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")


def quantize(vectors: Floats) -> NDArray[np.int8]:
    """Steps of half a typical coordinate: about three bits each once compressed, and cosines move by about 0.01."""
    return np.round(unit(vectors) * 2 * np.sqrt(vectors.shape[1])).clip(-127, 127).astype(np.int8)


def save_vectors(path: Path, words: Sequence[str], vectors: Floats) -> None:
    # Principal components differ in spread, so they compress better one after another.
    np.savez_compressed(path, words=pack_words(words), components=np.ascontiguousarray(quantize(vectors).T))


def load_vectors(path: Path) -> Vectors:
    with np.load(path) as stored:
        return unpack_words(stored["words"]), unit(np.ascontiguousarray(stored["components"].T))


def reduce(vectors: NDArray[np.floating], dimensions: int) -> Floats:
    """Unit vectors over the leading principal components, the strongest first."""
    centred = unit(vectors)
    centred -= centred.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    return unit(centred @ axes[:, ::-1][:, :dimensions])


def read_word2vec(path: Path, limit: int = 500_000) -> dict[str, Floats]:
    """Vectors by lower-case word, from word2vec's text format or, if the name has `.bin`, its binary one."""
    from gensim.models import KeyedVectors

    try:
        model = KeyedVectors.load_word2vec_format(str(path), binary=".bin" in path.suffixes, limit=limit)
    except (OSError, ValueError, EOFError) as error:
        raise KgError(
            f"{path} cannot be read as word2vec vectors: {error}. Give the text format, or the binary one named *.bin."
        ) from error
    # "Apple" stands in for "apple" only where the file has nothing better.
    keys = sorted(model.index_to_key, key=lambda key: key != key.lower())
    return {key.lower(): model[key] for key in reversed(keys)}


def extend(known: Mapping[str, Floats], donor: Mapping[str, Floats], words: Sequence[str]) -> Floats:
    """A vector for each word: its own, or else the donor's, rotated into the same space (orthogonal Procrustes)."""
    shared = [word for word in words if word in known and word in donor]
    ours, theirs = (unit(np.stack([space[word] for word in shared])) for space in (known, donor))
    our_mean, their_mean = ours.mean(axis=0), theirs.mean(axis=0)
    left, _, right = np.linalg.svd((theirs - their_mean).T @ (ours - our_mean), full_matrices=False)
    rotation = left @ right
    return np.stack(
        [
            unit(known[word]) if word in known else (unit(donor[word]) - their_mean) @ rotation + our_mean
            for word in words
        ]
    )
