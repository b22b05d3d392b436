"""Lemmas and universal parts of speech, from the attribute rules and lemma tables of spaCy's model."""

from functools import cache
from typing import Any

from kg.text.conventions import TABLES, listed

_UNINFLECTED = frozenset({"NN", "VB", "VBP", "JJ"})


class Morphology:
    def __init__(self, nlp: Any) -> None:
        self._vocab = nlp.vocab
        self._ruler = nlp.get_pipe("attribute_ruler")
        self._ruled_words = _named_words(self._ruler.patterns)
        self._ruled = cache(self._apply_rules)
        lookups = nlp.get_pipe("lemmatizer").lookups
        index, exceptions, rules = (lookups.get_table(f"lemma_{name}") for name in ("index", "exc", "rules"))
        parts = ("noun", "verb", "adj", "adv")
        self._index = {pos.upper(): frozenset(index.get(pos, ())) for pos in parts}
        self._exceptions = {pos.upper(): exceptions.get(pos, {}) for pos in parts}
        self._endings = {pos.upper(): rules.get(pos, ()) for pos in parts}
        self._words = listed("english", "informal").union(
            nlp.Defaults.stop_words, *self._index.values(), *self._exceptions.values()
        )

    def is_word(self, word: str) -> bool:
        """Whether the dictionary holds this lower-case word or a word that it inflects."""
        if word in self._words:
            return True
        return len(word) > 3 and any(stem in self._index[pos] for pos in self._index for stem in self._stems(word, pos))

    def analyse(self, word: str, tag: str, dep: str) -> tuple[str, str]:
        """The lemma and the universal part of speech."""
        # The rules treat alike all words that they do not name, so few cases ever reach spaCy's matcher.
        lemma, pos = self._ruled(word if word in self._ruled_words else "word", tag, dep)
        return TABLES["lemmas"].get(word) or lemma or self._lemma(word, tag, pos), pos

    def _apply_rules(self, word: str, tag: str, dep: str) -> tuple[str, str]:
        from spacy.tokens import Doc

        token = self._ruler(Doc(self._vocab, words=[word], tags=[tag], deps=[dep], heads=[0]))[0]
        return token.lemma_.lower(), token.pos_

    def _lemma(self, word: str, tag: str, pos: str) -> str:
        if tag in _UNINFLECTED or pos not in self._index:
            return word
        if irregular := self._exceptions[pos].get(word):
            return irregular[-1]
        stems = self._stems(word, pos)
        return next((stem for stem in stems if stem in self._index[pos]), stems[0] if stems else word)

    def _stems(self, word: str, pos: str) -> list[str]:
        return [word.removesuffix(old) + new for old, new in self._endings[pos] if word.endswith(old) and word != old]


def _named_words(rules: list[dict[str, Any]]) -> frozenset[str]:
    named = [token.get("LOWER", {}) for rule in rules for pattern in rule["patterns"] for token in pattern]
    return frozenset(word for one in named for word in ([one] if isinstance(one, str) else one.get("IN", ())))
