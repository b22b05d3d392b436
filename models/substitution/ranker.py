"""The light ranker: a few small perceptrons over a candidate's features, averaged."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from models.substitution.features import Features
from models.substitution.vectors import Floats

MEMBERS, HIDDEN = 4, 32
LISTS_A_STEP, EPOCHS = 48, 7


class Ranker(nn.Module):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.names = list(names)
        self.register_buffer("mean", torch.zeros(len(names)))
        self.register_buffer("spread", torch.ones(len(names)))
        self.direct, self.hidden = nn.Linear(len(names), MEMBERS), nn.Linear(len(names), MEMBERS * HIDDEN)
        self.output = nn.Parameter(torch.randn(MEMBERS, HIDDEN) / HIDDEN)

    def forward(self, rows: Tensor) -> Tensor:
        """Each member's log odds that people would offer the candidate."""
        rows = ((rows - self.mean) / self.spread).clamp(-6, 6)
        return self.direct(rows) + (self.hidden(rows).relu().unflatten(-1, self.output.shape) * self.output).sum(-1)

    def rows(self, features: Features) -> Tensor:
        return torch.from_numpy(np.stack([features[name] for name in self.names], dtype=np.float32)).T

    def score(self, features: Features) -> Floats:
        """From 0 to 1."""
        with torch.inference_mode():
            return self(self.rows(features)).mean(-1).sigmoid().numpy()

    def save(self, path: Path) -> None:
        save_file(self.state_dict(), path, metadata={"names": json.dumps(self.names)})

    @classmethod
    def load(cls, path: Path) -> "Ranker":
        with safe_open(path, "pt") as stored:
            ranker = cls(json.loads(stored.metadata()["names"]))
            ranker.load_state_dict({name: stored.get_tensor(name) for name in stored.keys()})  # noqa: SIM118
        return ranker


def fit_ranker(features: Features, gold: Sequence[Sequence[int]], chances: Floats, seed: int) -> Ranker:
    """Learn to order each list of candidates by its `gold` counts. `chances` says how often each list is drawn."""
    torch.manual_seed(seed)
    ranker, random = Ranker(list(features)), np.random.default_rng(seed)
    rows = ranker.rows(features).contiguous()
    ranker.mean, ranker.spread = rows.mean(0), rows.std(0) + 0.01
    lists, counts = rows.split([len(one) for one in gold]), [torch.tensor(one, dtype=torch.float32) for one in gold]
    optimizer = torch.optim.AdamW(ranker.parameters(), weight_decay=0.3, fused=True)
    steps = EPOCHS * len(gold) // LISTS_A_STEP + 1
    for step in range(steps):
        drawn = random.choice(len(gold), LISTS_A_STEP, p=chances / chances.sum())
        scores = ranker(torch.cat([lists[i] for i in drawn]))
        optimizer.param_groups[0]["lr"] = 8e-3 * (1 - step / steps)
        optimizer.zero_grad()
        _loss(scores, [counts[i] for i in drawn]).backward()
        optimizer.step()
    return ranker


def _loss(scores: Tensor, counts: list[Tensor]) -> Tensor:
    """ListNet's loss (Cao et al. 2007) orders a list, and a logistic one makes scores comparable between lists."""
    gold, owner = torch.cat(counts)[:, None], torch.repeat_interleave(torch.tensor([len(one) for one in counts]))
    shares = gold / torch.zeros(len(counts), 1).index_add(0, owner, gold).clamp(min=1)[owner]
    totals = torch.zeros(len(counts), MEMBERS).index_add(0, owner, scores.exp())
    listwise = (shares * (totals.log()[owner] - scores)).sum() / len(counts) / MEMBERS
    return listwise + binary_cross_entropy_with_logits(scores, (gold > 0).float().expand_as(scores))
