"""Ranking a target's candidates, given or generated, with the fast model or the accurate one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np

from models.substitution.candidates import Proposer
from models.substitution.encoder import Encoders
from models.substitution.features import Batch, Features, fast_features, lexical_features
from models.substitution.inflection import form_of
from models.substitution.knowledge import Knowledge
from models.substitution.ranker import Ranker
from models.substitution.targets import Substitute, Target
from models.substitution.vectors import Floats

BATCH = 128
SHORTLIST = 24
"""How many generated candidates the accurate model looks at."""
Item = TypeVar("Item")


def batched(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch


def ranker_file(folder: Path, name: str) -> Path:
    return folder / f"ranker-{name}.safetensors"


class Substituter:
    """Rankers: `fast` and `accurate` for given candidates, `generated` for proposed ones, `lexical` for comparison."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.knowledge = folder, Knowledge(folder)
        self.proposer = Proposer(self.knowledge)
        self.features: dict[str, Callable[[Batch], Features]] = {
            "lexical": lexical_features,
            "fast": fast_features,
            "generated": fast_features,
            "accurate": self._accurate_features,
        }
        self._rankers: dict[str, Ranker] = {}

    def substitute(self, targets: Sequence[Target], model: str = "fast", top: int = 10) -> list[list[Substitute]]:
        """Best first: every given candidate, or the `top` generated ones."""
        given = self.rank([target for target in targets if target.candidates is not None], model)
        generated = self.generate([target for target in targets if target.candidates is None], model, top)
        answers = []
        for target in targets:
            form = form_of(target.word, target.lemma, target.pos, target.before)
            ranked = next(generated if target.candidates is None else given)
            answers.append(
                [Substitute(word, score, self.knowledge.written(word, target.pos, form)) for word, score in ranked]
            )
        return answers

    def generate(self, targets: Iterable[Target], model: str, top: int) -> Iterator[list[tuple[str, float]]]:
        for batch in batched(targets):
            lists = list(self.rank(self.proposer.propose(batch), "generated"))
            if model == "accurate":
                firsts = [dict(ranked[: max(top, SHORTLIST)]) for ranked in lists]
                seconds = self.rank(
                    [replace(t, candidates=tuple(first)) for t, first in zip(batch, firsts, strict=True)], model
                )
                lists = [_agreed(first, second) for first, second in zip(firsts, seconds, strict=True)]
            yield from (ranked[:top] for ranked in lists)

    def rank(self, targets: Iterable[Target], ranker: str) -> Iterator[list[tuple[str, float]]]:
        """Each target's candidates with their scores, best first."""
        for group in batched(targets):
            scores: Iterator[Floats] = iter(())
            if filled := [target for target in group if target.candidates]:
                batch = Batch(self.knowledge, filled)
                scores = iter(batch.split(self.score(batch, ranker)))
            for target in group:
                yield (
                    _best_first(zip(target.candidates, next(scores).tolist(), strict=True)) if target.candidates else []
                )

    def score(self, batch: Batch, ranker: str) -> Floats:
        return self._ranker(ranker).score(self.features[ranker](batch))

    def _ranker(self, name: str) -> Ranker:
        if name not in self._rankers:
            self._rankers[name] = Ranker.load(ranker_file(self.folder, name))
        return self._rankers[name]

    @cached_property
    def _encoders(self) -> Encoders:
        return Encoders()

    def _accurate_features(self, batch: Batch) -> Features:
        fast = fast_features(batch)
        odds = np.log(self._ranker("fast").score(fast) + 1e-6)
        kept = {name: fast[name] for name in ("candidate_count", "candidate_share", "likeness", "same_stem", "unknown")}
        return kept | {"fast": odds, "fast_z": batch.standardized(odds)} | self._encoders.features(batch)


def _best_first(scored: Iterable[tuple[str, float]]) -> list[tuple[str, float]]:
    return sorted(scored, key=lambda pair: -pair[1])


def _agreed(first: dict[str, float], second: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """The accurate ranker has seen only plausible candidates, so the generated ones' ranker keeps a say."""
    return _best_first((word, first[word] ** 0.3 * score**0.7) for word, score in second)
