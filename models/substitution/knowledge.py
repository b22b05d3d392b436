"""All that the fast model knows of words, loaded once from the weights."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import torch

from kg.knowledge.terms import concept_name
from models.substitution.inflection import DEGREES, Form, inflect, lemma_guesses
from models.substitution.network import NETWORK, load_network
from models.substitution.offers import OFFERS, Offers
from models.substitution.thesaurus import THESAURUS, Ids, Thesaurus
from models.substitution.tokens import tokenize
from models.substitution.vectors import FIRST_WORD, MEANINGS, UNKNOWN, VECTORS, Floats, load_vectors, token_numbers

Number = TypeVar("Number", int, Ids)


class Word(NamedTuple, Generic[Number]):
    """A word's numbers in each table, or many words'. The thesaurus's are -1 where it does not know the word."""

    lemma: Number  # in the thesaurus
    token: Number  # in the network's vocabulary: of the lemma, or a phrase's rarest word
    inflected: Number  # the same, in the target's form
    first: Number  # in the thesaurus: the first and last tokens in the target's form
    last: Number
    letters: Number
    stem: Number  # equal for words that begin alike


class Knowledge:
    def __init__(self, folder: Path) -> None:
        words, vectors = load_vectors(folder / VECTORS)
        self.tokens = token_numbers(words)
        self.vectors = np.pad(vectors, ((FIRST_WORD, 0), (0, 0)))
        self.network = load_network(folder / NETWORK, torch.from_numpy(vectors))
        with torch.inference_mode():
            self.embedded: Floats = self.network.embed_words(torch.arange(len(self.vectors))).numpy()
        self.embedded[:FIRST_WORD] = 0
        self.thesaurus = Thesaurus.load(folder / THESAURUS)
        self.offers = Offers(folder / OFFERS, self.thesaurus)
        self.meanings = load_vectors(folder / MEANINGS)[1]
        self.word = lru_cache(maxsize=300_000)(self._word)

    def meaning(self, lemmas: Ids) -> Floats:
        """Zeros for an unknown lemma."""
        return self.meanings[lemmas] * (lemmas >= 0)[:, None]

    def inflect(self, lemma: str, pos: str, form: Form) -> str:
        return inflect(lemma, pos, form, self.thesaurus.irregular, self.tokens)

    def written(self, word: str, pos: str, form: Form) -> str:
        """As it would stand in the sentence: inflected, or else with "more" or "most"."""
        inflected = self.inflect(self.lemmatize(word, pos), pos, form) if form != "base" else word
        return (
            f"{DEGREES[form]} {word}"
            if form in DEGREES and inflected == word and not word.endswith(form)
            else inflected
        )

    def lemmatize(self, word: str, pos: str) -> str:
        """The lemma of a word or phrasal verb, or the word itself where the thesaurus has none."""
        head, space, rest = word.partition(" ") if pos == "verb" else (word, "", "")
        guesses = (
            guess + space + rest for guess in (head, self._lemma_of.get((head, pos), head), *lemma_guesses(head, pos))
        )
        return next((guess for guess in guesses if self.thesaurus.entry(guess, pos) >= 0), word)

    @cached_property
    def _lemma_of(self) -> dict[tuple[str, str], str]:
        entries = ((key.rpartition("."), forms) for key, forms in self.thesaurus.irregular.items())
        return {(form, pos): lemma for (lemma, _, pos), forms in entries for form in forms}

    def _word(self, written: str, pos: str, form: Form) -> Word[int]:
        name = concept_name(written)
        lemma = self.lemmatize(name, pos)
        plain = tokenize(lemma) or [""]
        inflected = tokenize(self.inflect(lemma, pos, form) if form != "base" else name) or [""]
        token, inflected_token = (max(self.tokens.get(word, UNKNOWN) for word in words) for words in (plain, inflected))
        numbers = self.thesaurus.numbers
        return Word(
            self.thesaurus.lemma_number(lemma),
            token,
            token if inflected_token == UNKNOWN else inflected_token,
            numbers.get(inflected[0], -1),
            numbers.get(inflected[-1], -1),
            len(lemma),
            hash(lemma[:4]),
        )
