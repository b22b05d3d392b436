"""The focus methods side by side, with paired tests and the paper's sweep."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.stats import ttest_rel

from kg.focus.finder import FocusFinder, graph_scores
from kg.focus.ranker import Ranker
from kg.focus.settings import FocusSettings
from models.focus.ranker import described
from models.focus.trials import Trials
from models.intervals import estimate

PAPER = FocusSettings()
_VARIANTS = {
    "WLM": replace(PAPER, mu=1, document_bias=False),
    "WLM+TL": replace(PAPER, document_bias=False),
    "WLM+TL+DS": PAPER,
    "WLM+TL+DS, KL": replace(PAPER, topic_similarity="kl"),
    "WLM+TL+DS, WordNet": replace(PAPER, word_similarity="wordnet"),
}
# Each method is tested against the one that it claims to improve on.
_RIVALS = {
    "last role": "random",
    "WLM": "random",
    "WLM+TL": "WLM",
    "WLM+TL+DS": "WLM+TL",
    "WLM+TL+DS, KL": "WLM+TL+DS",
    "WLM+TL+DS, WordNet": "WLM+TL+DS",
    "fused without the graph": "last role",
    "fused": "fused without the graph",
}


def compare(trials: Trials, finder: FocusFinder, graphless: Ranker, wordnet: bool) -> Iterator[dict[str, Any]]:
    """Each method's accuracy, and the p of a paired t-test. `random` is the expectation, not one draw."""
    hits = {
        "random": [sum(right) / max(len(right), 1) for right in trials.right],
        "last role": trials.hits([range(len(right)) for right in trials.right]),
    }
    for name, settings in _VARIANTS.items():
        if wordnet or settings.word_similarity != "wordnet":
            hits[name] = _paper_hits(trials, finder, settings)
    for name, ranker, topics in (("fused without the graph", graphless, None), ("fused", finder.ranker, finder.topics)):
        hits[name] = trials.hits([ranker.probabilities(features) for features in described(trials, topics)])
    for name, own in hits.items():
        rival = _RIVALS.get(name)
        yield {"method": name, **estimate(own), "against": rival, "p": _paired_p(own, hits[rival]) if rival else None}


def sweep(trials: Trials, finder: FocusFinder) -> Iterator[dict[str, Any]]:
    """The paper's Figure 2: μ from 0.1 to 0.9, and λ from 0.05 to 1, each with the other at its default."""
    for settings in (
        *(replace(PAPER, mu=step / 10) for step in range(1, 10)),
        *(replace(PAPER, damping=step / 20) for step in range(1, 21)),
    ):
        yield {"mu": settings.mu, "lambda": settings.damping, **estimate(_paper_hits(trials, finder, settings))}


def _paper_hits(trials: Trials, finder: FocusFinder, settings: FocusSettings) -> list[float]:
    return trials.hits(graph_scores(trials.parses, trials.choices, finder.topics, settings))


def _paired_p(one: list[float], other: list[float]) -> float | None:
    """None where every difference is the same, which leaves the test undefined."""
    return float(f"{ttest_rel(one, other).pvalue:.2g}") if np.ptp(np.subtract(one, other)) else None
