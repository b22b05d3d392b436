"""Training and scoring the role labeller."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.focus.phrases import Clause
from kg.focus.roles import GRAMMATICAL, NO_ROLE, Argument, RoleLabeller, known_roles
from kg.knowledge.lexicon import Lexicon
from kg.text.parser import parse_tokens
from loaders.role_spans import RoleSentence
from models.intervals import estimate, f1

SETTINGS = {"width": 96, "epochs": 14, "batch": 512, "rate": 0.004, "feature_dropout": 0.2, "least_count": 6}
_NEGATED_WEIGHT = 3.0  # only negated verbs are labelled in use
_LEAST_LABEL_COUNT = 30
_SENTENCES_AT_ONCE = 500

# A verb in its parse, its gold arguments in that parse's token numbers, and whether it is negated.
Example = tuple[Clause, list[Argument], bool]


def treebank_folder(data: Path) -> Path:
    """The role spans lie in `propbank/`, inside the data folder or inside `sources/` beside it."""
    return data / "propbank" if (data / "propbank").is_dir() else data.absolute().parent / "sources" / "propbank"


def examples(sentences: Sequence[RoleSentence], held_out: Collection[str] = ()) -> Iterator[Example]:
    """Every verb of the sentences, but for those in the held-out documents."""
    kept = [sentence for sentence in sentences if sentence.verbs and sentence.document not in held_out]
    for first in range(0, len(kept), _SENTENCES_AT_ONCE):
        batch = kept[first : first + _SENTENCES_AT_ONCE]
        parse, shift = parse_tokens([sentence.words for sentence in batch]), 0
        for sentence in batch:
            for verb in sentence.verbs:
                gold = [Argument(role, start + shift, stop + shift) for role, start, stop in verb.arguments]
                yield Clause(parse, verb.predicate + shift), gold, verb.negated
            shift += len(sentence.words)


def gold_roles(clause: Clause, gold: Sequence[Argument]) -> list[str]:
    """A phrase has the role of the span that holds its head, unless a larger phrase already stands for that span."""
    spans = [next((span for span in gold if span.start <= phrase.head < span.stop), None) for phrase in clause.phrases]
    roles = []
    for phrase, span in zip(clause.phrases, spans, strict=True):
        inside = any(
            other is not phrase and other_span == span and other.start <= phrase.start and phrase.stop <= other.stop
            for other, other_span in zip(clause.phrases, spans, strict=True)
        )
        roles.append(NO_ROLE if span is None or inside else span.role)
    return roles


def train(verbs: Sequence[Example], lexicon: Lexicon, seed: int, progress: Callable[[str], None]) -> RoleLabeller:
    features, roles, weights = [], [], []
    for clause, gold, negated in verbs:
        features += clause.features(known_roles(lexicon, clause))
        roles += gold_roles(clause, gold)
        weights += [_NEGATED_WEIGHT if negated else 1.0] * len(clause.phrases)
    labels = [NO_ROLE, *sorted(r for r, n in Counter(roles).items() if n >= _LEAST_LABEL_COUNT and r != NO_ROLE)]
    vocabularies, columns, size = [], [], 1
    for values in zip(*features, strict=True):
        common = sorted(value for value, count in Counter(values).items() if count >= SETTINGS["least_count"])
        vocabularies.append(vocabulary := {value: row for row, value in enumerate(common, size)})
        columns.append([vocabulary.get(value, 0) for value in values])
        size += len(common)
    numbers = {label: number for number, label in enumerate(labels)}
    targets = np.array([numbers.get(role, 0) for role in roles])
    vectors, output = _fit(np.array(columns).T, targets, np.array(weights, np.float32), size, seed, progress)
    return RoleLabeller(labels, vocabularies, vectors, output)


def _fit(
    rows: NDArray[Any], targets: NDArray[Any], weights: NDArray[Any], size: int, seed: int, say: Callable[[str], None]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    import torch
    from torch.nn import functional

    torch.manual_seed(seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    width, epochs, batch = (int(SETTINGS[name]) for name in ("width", "epochs", "batch"))
    inputs, answers, importance = (torch.as_tensor(array, device=device) for array in (rows.copy(), targets, weights))
    vectors = (0.03 * torch.randn(size, width, device=device)).requires_grad_()
    output = (0.1 * torch.randn(int(targets.max()) + 1, width, device=device)).requires_grad_()
    optimiser = torch.optim.AdamW([vectors, output], weight_decay=0.1, fused=True)
    steps = epochs * -(-len(rows) // batch)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, SETTINGS["rate"], total_steps=steps + 1, pct_start=0.1)
    for epoch in range(epochs):
        for chosen in torch.randperm(len(rows), device=device).split(batch):
            # A dropped feature reads as unknown, so that row learns what to do without it.
            seen = inputs[chosen] * (
                torch.rand(len(chosen), rows.shape[1], device=device) > SETTINGS["feature_dropout"]
            )
            scores = functional.embedding_bag(seen, vectors, mode="sum", padding_idx=0).relu() @ output.T
            loss = (functional.cross_entropy(scores, answers[chosen], reduction="none") * importance[chosen]).mean()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
        say(f"Epoch {epoch + 1} of {epochs}")
    learned = vectors.detach().cpu().numpy()
    learned[0] = 0
    return learned, output.detach().cpu().numpy()


def evaluate(labeller: RoleLabeller, verbs: Sequence[Example], lexicon: Lexicon) -> list[dict[str, Any]]:
    """F1 of arguments with the exact span and role, given the verb and the treebank's tokens."""
    found = labeller.label([clause for clause, _, _ in verbs], lexicon)
    rows = []
    for name, only_negated, left_out in (
        ("negated verbs", True, ()),
        ("negated verbs, focus candidates only", True, GRAMMATICAL),
        ("all verbs", False, ()),
    ):
        counts = []
        for (_, gold, negated), predicted in zip(verbs, found, strict=True):
            if negated or not only_negated:
                ours, theirs = ({a for a in spans if not a.role.startswith(left_out)} for spans in (predicted, gold))
                counts.append((len(ours & theirs), len(ours), len(theirs)))
        rows.append({"measure": "argument F1", "on": name, **estimate(counts, f1)})
    return rows
