"""Proposing candidates of the target's part of speech: its links in the thesaurus, and its neighbours as a vector."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from kg.knowledge.terms import PARTS
from models.substitution.knowledge import Knowledge
from models.substitution.targets import Target
from models.substitution.thesaurus import RELATIONS, Ids
from models.substitution.vectors import Floats

NEIGHBOURS, COMMON_LEMMAS = 10, 16_000
MAIN_PART = 0.2
"""A neighbour's vector speaks for a part of speech only if that has this share of the word's use."""
_SYNONYM, _ANTONYM = RELATIONS.index("synonym"), RELATIONS.index("antonym")
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "non-", "anti", "mis", "de")


class Proposer:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.thesaurus = knowledge, knowledge.thesaurus

    def propose(self, targets: Sequence[Target]) -> list[Target]:
        """Fill in the candidates of targets that came without. Antonyms are left out."""
        found = {}
        for pos in PARTS:
            if lemmas := list(dict.fromkeys(t.lemma for t in targets if t.pos == pos and t.candidates is None)):
                for lemma, near in zip(lemmas, self._neighbours(lemmas, pos), strict=True):
                    found[lemma, pos] = self._candidates(lemma, pos, near)
        return [replace(t, candidates=found[t.lemma, t.pos]) if t.candidates is None else t for t in targets]

    def _candidates(self, lemma: str, pos: str, near: Ids) -> tuple[str, ...]:
        links, entry = self.thesaurus.links, self.thesaurus.entry(lemma, pos)
        numbers = np.union1d(links.partners(entry)[0], near)
        own = np.full_like(numbers, entry)
        forth, back = links.get(own, numbers), links.get(numbers * len(PARTS) + PARTS.index(pos), own // len(PARTS))
        strengths = np.maximum(forth, back)
        kept = strengths[:, _ANTONYM] <= strengths[:, _SYNONYM]
        shunned = {
            lemma,
            *(p + lemma for p in _NEGATIVE_PREFIXES),
            *(lemma.removeprefix(p) for p in _NEGATIVE_PREFIXES),
        }
        words = [self.thesaurus.words[number] for number in numbers[kept].tolist()]
        bare = lemma.partition(" ")[0]  # "give" is no substitute for "give up"
        synonyms = strengths[kept, _SYNONYM].tolist()
        return tuple(
            w for w, synonym in zip(words, synonyms, strict=True) if w != bare and (synonym or w not in shunned)
        )

    def _neighbours(self, lemmas: Sequence[str], pos: str) -> list[Ids]:
        numbers, pool = self._pools[pos]
        if len(numbers) <= NEIGHBOURS:
            return [numbers] * len(lemmas)
        vectors = self._vectors(lemmas)
        nearest = np.argpartition(vectors @ pool.T, -NEIGHBOURS)[:, -NEIGHBOURS:]
        return [numbers[row] if vector.any() else numbers[:0] for row, vector in zip(nearest, vectors, strict=True)]

    @cached_property
    def _pools(self) -> dict[str, tuple[Ids, Floats]]:
        shares = self.thesaurus.shares[:COMMON_LEMMAS]
        pools = {pos: np.flatnonzero(shares[:, part] >= MAIN_PART) for part, pos in enumerate(PARTS)}
        return {pos: (pool, self._vectors([self.thesaurus.words[i] for i in pool])) for pos, pool in pools.items()}

    def _vectors(self, lemmas: Sequence[str]) -> Floats:
        numbers = np.array([self.thesaurus.lemma_number(lemma) for lemma in lemmas], int)
        tokens = np.array([self.knowledge.tokens.get(lemma, 0) for lemma in lemmas], int)
        return np.hstack([self.knowledge.vectors[tokens], self.knowledge.meaning(numbers)])
