"""Each word's grade: how often it names an aspect, guessed from its meaning where it was seldom or never seen."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from sklearn.linear_model import Ridge
from tokenizers import Tokenizer

from kg.resources import hub_folder
from kg.text.aspect_terms import word_keys
from loaders.wordnet import senses
from models.aspects.examples import Marked

ENCODER = "FacebookAI/roberta-base"
OFTEN = 4  # sightings
TRUST = 1.5  # the guess counts as this many sightings
OTHER_RATE = 0.03  # the guess for a word that is no noun
LISTED = {
    word
    for words in tomllib.loads(Path(__file__).with_name("nouns.toml").read_text(encoding="utf-8")).values()
    for word in words.split()
}
SIGHTINGS = 3  # that a listed word counts as
BORDERS = (0.06, 0.15, 0.25, 0.35, 0.45, 0.55, 0.68, 0.8)


class Meanings:
    """A vector for each noun: the encoder's input embedding, and the fields that WordNet files its senses under."""

    def __init__(self, examples: Sequence[Marked]) -> None:
        nouns = senses().query("pos == 'noun' and not named and written == lemma")
        nouns = nouns[nouns["lemma"].str.fullmatch("[a-z]{3,12}")]
        seen = {key for example in examples for key in word_keys(example.parse) if not key.startswith("~")}
        self.words = sorted(seen | LISTED | set(nouns["lemma"]))
        self.row = {word: number for number, word in enumerate(self.words)}
        use = nouns.assign(use=nouns["count"] + 1 / (nouns["rank"] + 1))
        fields = use.pivot_table("use", "lemma", "lexname", "sum", fill_value=0)
        fields = fields.div(fields.sum(axis=1), axis=0).reindex(self.words, fill_value=0)
        self.vectors = np.hstack([_embeddings(self.words), 0.5 * fields.to_numpy(np.float32)])

    def grades(self, examples: Sequence[Marked]) -> dict[str, str]:
        seen = Counter(dict.fromkeys(sorted(LISTED), SIGHTINGS))
        inside = seen.copy()
        for example in examples:
            keys = word_keys(example.parse)
            marked = [keys[token] for span in example.aspects for token in span]
            inside.update(marked)
            seen.update(marked if example.domain == "product" else keys)
        known = [word for word in seen if word in self.row]
        guesser = Ridge(alpha=3.0).fit(
            self.vectors[[self.row[word] for word in known]],
            [inside[word] / seen[word] for word in known],
            [min(seen[word], 9) ** 0.5 for word in known],
        )
        guesses = dict(zip(self.words, guesser.predict(self.vectors).clip(0, 1).tolist(), strict=True))
        guesses |= {word: OTHER_RATE for word in inside if word not in guesses and inside[word] > 0.05 * seen[word]}
        rates = [(inside[word] + TRUST * guess) / (seen[word] + TRUST) for word, guess in guesses.items()]
        return {
            word: f"{digit}{'+' * (seen[word] >= OFTEN)}"
            for word, digit in zip(guesses, np.digitize(rates, BORDERS).tolist(), strict=True)
        }


def _embeddings(words: Sequence[str]) -> NDArray[np.float32]:
    folder = hub_folder(ENCODER)
    with safe_open(folder / "model.safetensors", "numpy") as file:
        table = file.get_tensor("roberta.embeddings.word_embeddings.weight")
    table = table - table.mean(axis=0)
    pieces = Tokenizer.from_file(str(folder / "tokenizer.json"))
    vectors = np.stack([table[pieces.encode(" " + word, add_special_tokens=False).ids].mean(axis=0) for word in words])
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
