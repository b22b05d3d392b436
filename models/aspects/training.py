"""Fitting the aspect model: which words are aspects, how far an opinion reaches, and when there is none."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from kg.errors import UsageError
from kg.knowledge.lexicon import Lexicon
from kg.text.aspect_terms import AspectModel, Context, Feature
from kg.text.aspects import DIRECT, Target, Tie, canonical, neutrality, opinion_tokens, singular, targets
from models.aspects.examples import Marked
from models.aspects.grades import LISTED, Meanings

FULLY_MARKED = ("restaurant", "laptop")
FOLDS = 5
USUAL = 10  # mentions that make a word a usual name
FOREIGN = 0.3  # the weight of a sentence that is read with the grades of the other domains
KEENNESS = 0.15  # added to each token's log odds, as F1 is best a little below even odds
# SemEval leaves the product itself unmarked, and knows two fields. Users want whatever a clear opinion is said of.
JUDGED = {"nsubj": 1.5, "nsubjpass": 1.0, "dobj": 0.5, "ROOT": 1.0}  # added for such a noun, unless it was often seen
# Distance can only weaken a tie. The hybrid engine's row is not among the training terms, so its reach is fixed.
BOUNDS = {"pattern": (-3.0, 3.0), "close": (0.0, 3.0), "opposed": (-3.0, -1.5), "classifier": (-1.0, -1.0)}
Row = tuple[list[Feature], bool, float]  # features, answer, weight


def split(examples: Sequence[Marked], leave_out: str | None = None) -> tuple[list[Marked], list[Marked]]:
    """What to train on, and what to measure on: a whole domain, or else every tenth fully marked sentence."""
    if leave_out not in (None, *FULLY_MARKED):
        raise UsageError(f'--leave-out takes {" or ".join(FULLY_MARKED)}, not "{leave_out}".')
    kept: list[Marked] = []
    held: list[Marked] = []
    for number, example in enumerate(examples):
        out = example.domain == leave_out if leave_out else example.domain in FULLY_MARKED and number % 10 == 0
        (held if out else kept).append(example)
    return kept, held


def fit(examples: Sequence[Marked], meanings: Meanings, lexicon: Lexicon, seed: int) -> AspectModel:
    readings = list(_readings(examples, meanings, seed))
    spans = _logistic([row for reading in readings for row in _span_rows(*reading)], strength=0.15)
    spans = {feature: round(weight + KEENNESS * (feature[0] == "grade"), 2) for feature, weight in spans.items()}
    spans |= {("judged", dep, ""): spans.get(("judged", dep, ""), 0) + bonus for dep, bonus in JUDGED.items()}
    judged = [
        (context, target, label, example.domain, weight)
        for example, context, weight in readings
        for target in targets(example.parse, list(example.aspects), example.terms, example.denials, example.negations)
        if (label := example.aspects.get(target.tokens)) is not None
    ]
    reach, scores = _fit_reach([row[1] for row in judged], np.array([row[2] for row in judged]))
    # Where the evidence has the wrong sign, no answer is right, so those aspects teach nothing about neutrality.
    rows = [
        (neutrality(context, target, score), label == 0, weight)
        for (context, target, label, domain, weight), score in zip(judged, scores.tolist(), strict=True)
        if domain != "product" and label * score >= 0
    ]
    return AspectModel(
        meanings.grades(examples), spans, _logistic(rows, strength=0.1), reach, usual_names(examples, lexicon)
    )


def usual_names(examples: Sequence[Marked], lexicon: Lexicon) -> dict[str, str]:
    """For each group of synonyms, the one that reviews use most: "setup", where the graph says "apparatus"."""
    counts = Counter(singular(example.parse, span) for example in examples for span in example.aspects)
    counts.update(dict.fromkeys(sorted(LISTED), USUAL))
    usual = {canonical(name, lexicon): name for name, count in reversed(counts.most_common()) if count >= USUAL}
    return {group: name for group, name in usual.items() if counts[group] < USUAL}


def _readings(examples: Sequence[Marked], meanings: Meanings, seed: int) -> Iterator[tuple[Marked, Context, float]]:
    """Each sentence with grades that were made without it, and again with grades made without its whole domain.

    So the model learns how far to trust a grade on text, and on products, that it has not seen.
    """
    shuffled = random.Random(seed).sample(list(examples), len(examples))
    folds = [number % FOLDS for number in range(len(shuffled))]
    for groups, weight in ((folds, 1.0), ([example.domain for example in shuffled], FOREIGN)):
        for group in dict.fromkeys(groups):
            grades = meanings.grades([row for row, own in zip(shuffled, groups, strict=True) if own != group])
            for example, own in zip(shuffled, groups, strict=True):
                if own == group:
                    yield example, Context(example.parse, grades, opinion_tokens(example.terms)), weight


def _span_rows(example: Marked, context: Context, weight: float) -> Iterator[Row]:
    """Each candidate given its neighbours' labels, which fits the chain by pseudo-likelihood."""
    inside, candidates = {token for span in example.aspects for token in span}, context.candidates()
    joinable = inside.intersection(candidates)
    for token in candidates:
        features = context.features(token)
        if weight < 1:
            features = [feature for feature in features if feature[0] != "lemma"]
        features += context.bond(token) if token - 1 in joinable else []
        features += context.bond(token + 1) if token + 1 in joinable else []
        # The product set leaves aspects that are not judged unmarked, so its silence means less.
        yield features, token in inside, weight * (0.25 if example.domain == "product" and token not in inside else 1)


def _logistic(rows: Sequence[Row], strength: float) -> Mapping[Feature, float]:
    """The weights of a logistic regression, without those too small to matter."""
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(Counter(features) for features, _, _ in rows)
    regression = LogisticRegression(C=strength, fit_intercept=False, max_iter=300)
    regression.fit(matrix, [answer for _, answer, _ in rows], [weight for _, _, weight in rows])
    weights = zip(vectorizer.feature_names_, regression.coef_[0].round(2).tolist(), strict=True)
    return {feature: weight for feature, weight in weights if abs(weight) >= 0.05 and "|" not in "".join(feature)}


def _fit_reach(found: Sequence[Target], labels: NDArray[np.int64]) -> tuple[list[float], NDArray[np.float64]]:
    """The weights of a `Tie` under which the classes' logits (-score, bias, score) fit best, and the scores."""
    owner = np.array([number for number, target in enumerate(found) for _ in target.evidence], int)
    values = np.array([value for target in found for value, _ in target.evidence])
    ties = np.array([tie for target in found for _, tie in target.evidence], float).reshape(-1, len(Tie._fields))

    def scores(reach: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.bincount(owner, values * np.exp(ties @ reach), len(found)).astype(float)

    def loss(parameters: NDArray[np.float64]) -> float:
        score = scores(parameters[1:])
        chances = softmax(np.stack([-score, np.full_like(score, parameters[0]), score], axis=1), axis=1)
        # The floor keeps the aspects whose evidence is plain wrong from shrinking every weight.
        return -np.log(chances[np.arange(len(labels)), labels + 1] + 0.03).mean() + 1e-4 * parameters @ parameters

    bounds = [(-3.0, 3.0), *(BOUNDS.get(name, (-3.0, 0.0)) for name in Tie._fields)]
    reach = minimize(loss, np.zeros(len(bounds)), method="L-BFGS-B", bounds=bounds).x[1:]
    reach[0] -= reach @ DIRECT
    return reach.round(3).tolist(), scores(reach)
