"""GAP on the test splits, for both models, the paper's network and the baselines."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from models.intervals import estimate
from models.substitution.benchmarks import SETS, Instance, gap, read_instances, sample
from models.substitution.features import Batch, additive, dot, multiplicative, network_cosines
from models.substitution.substituter import Substituter, batched
from models.substitution.vectors import Floats

Scorer = Callable[[Batch], Floats]


def word2vec_alone(batch: Batch) -> Floats:
    vectors = batch.knowledge.vectors
    return dot(vectors[batch.candidate.token], vectors[batch.target.token])


def averaged_context(batch: Batch) -> Floats:
    """The paper's Baseline 2: equation 16 over word2vec, with the mean of the context's words for v."""
    vectors = batch.knowledge.vectors
    context = batch.averaged_context(vectors, batch.knowledge.tokens, plain=True)
    return multiplicative(word2vec_alone(batch), dot(vectors[batch.candidate.token], context))


def measure(
    substituter: Substituter, data: Path, model: str | None = None, slow_sample: int | None = None, seed: int = 0
) -> Iterator[dict[str, Any]]:
    """A row for each system and set; with `model`, for that one alone. The rate is in seconds of processor time."""
    systems: dict[str, Scorer] = {
        "word2vec alone": word2vec_alone,
        "averaged context": averaged_context,
        "network alone, eq. 15": lambda batch: additive(*network_cosines(batch)),
        "network alone, eq. 16": lambda batch: multiplicative(*network_cosines(batch)),
        "network alone, eq. 16, context squared": lambda batch: multiplicative(*network_cosines(batch), 2),
        "fast without the network": partial(substituter.score, ranker="lexical"),
        "fast": partial(substituter.score, ranker="fast"),
        "accurate": partial(substituter.score, ranker="accurate"),
    }
    sets = {name: read_instances(data, name, "test") for name in SETS}
    for system, scorer in systems.items():
        if model is None or (model == "accurate") == (system == "accurate"):
            for name, instances in sets.items():
                began = time.process_time()
                found = gaps(
                    substituter, sample(instances, slow_sample, seed) if system == "accurate" else instances, scorer
                )
                rate = round(len(found) / max(time.process_time() - began, 1e-3))
                yield {"system": system, "set": name, "measure": "GAP", **estimate(found), "targets_a_second": rate}


def gaps(substituter: Substituter, instances: Sequence[Instance], scorer: Scorer) -> list[float]:
    found = []
    for group in batched(instances):
        batch = Batch(substituter.knowledge, [instance.target for instance in group])
        found += [
            gap(instance.gold, scores) for instance, scores in zip(group, batch.split(scorer(batch)), strict=True)
        ]
    return found
