"""Fitting the fused ranker."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from kg.errors import KgError
from kg.focus.finder import graph_scores
from kg.focus.ranker import Features, Ranker, describe
from kg.focus.settings import FocusSettings
from kg.focus.topics import TopicModel
from loaders.focus_corpus import LabelledNegation, read_focus, read_standoff
from loaders.role_spans import read_role_spans
from models.focus.roles import treebank_folder
from models.focus.trials import Trials

PENALTY = 2.5  # on the squared weights; chosen by cross-validation on the training split
_FOLDS = 10


def training_negations(data: Path) -> list[LabelledNegation]:
    """The focus set's training split, and the labels beside this file, which lie in no document of its test split."""
    treebank = [sentence for split in ("train", "dev") for sentence in read_role_spans(treebank_folder(data), split)]
    more = read_standoff(Path(__file__).with_name("labels.tsv"), treebank)
    return read_focus(data / "focus" / "train.jsonl.gz") + more


def described(trials: Trials, topics: TopicModel | None) -> list[list[Features]]:
    """The features of every candidate of every negation. Without topics, the graph has no say."""
    scores: Sequence[list[float] | None] = [None] * len(trials.choices)
    if topics is not None:
        scores = graph_scores(trials.parses, trials.choices, topics, FocusSettings())
    return [
        describe(trials.parses[choice.text], choice, own) if choice.candidates else []
        for choice, own in zip(trials.choices, scores, strict=True)
    ]


def fit(features: Sequence[list[Features]], right: Sequence[list[bool]], penalty: float = PENALTY) -> Ranker:
    """The weights under which the right candidates are likeliest. The problem is convex, so no seed matters."""
    usable = [(own, answers) for own, answers in zip(features, right, strict=True) if sum(answers) == 1]
    if not usable:
        raise KgError("No labelled negation has its focus among its candidates, so there is nothing to learn from.")
    names = DictVectorizer()
    matrix = names.fit_transform([candidate for own, _ in usable for candidate in own])
    gold = np.concatenate([answers for _, answers in usable]).astype(float)
    groups = np.repeat(np.arange(len(usable)), [len(own) for own, _ in usable])

    def loss(weights: NDArray[Any]) -> tuple[float, NDArray[Any]]:
        sums = matrix @ weights
        totals = np.bincount(groups, np.exp(sums))
        value = np.log(totals).sum() - gold @ sums + penalty * weights @ weights / 2
        return value, matrix.T @ (np.exp(sums) / totals[groups] - gold) + penalty * weights

    weights = minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x
    return Ranker(dict(zip(names.feature_names_, weights.round(4).tolist(), strict=True)))


def cross_validated(trials: Trials, features: Sequence[list[Features]], seed: int, penalty: float = PENALTY) -> float:
    """Accuracy in per cent, with whole documents held out."""
    folds = np.random.default_rng(seed).permutation(len(trials.parses))[[c.text for c in trials.choices]] % _FOLDS
    scores: list[list[float]] = [[] for _ in features]
    for fold in np.unique(folds):
        rest = np.flatnonzero(folds != fold).tolist() if len(trials.parses) > 1 else range(len(folds))
        ranker = fit([features[at] for at in rest], [trials.right[at] for at in rest], penalty)
        for at in np.flatnonzero(folds == fold).tolist():
            scores[at] = ranker.probabilities(features[at])
    return round(100 * float(np.mean(trials.hits(scores))), 1)
