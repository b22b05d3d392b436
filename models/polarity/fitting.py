"""Learn polarities, shifts and rules' factors, for the very sum that the patterns compute."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor, nn
from torch.nn import functional

from kg.text.rules import RULES, SIDES, factor_name, factors
from kg.text.verdict import SENTENCE
from models.polarity.design import Design

SMALLEST = 0.05  # a polarity below this is dropped
_SMALLEST_SHIFT = 0.3  # how far from 1 an unlisted shift must lie
_SHIFT_PLAY = 0.25  # how far a listed one may move, as a share of its distance from 1


@dataclass(frozen=True)
class Settings:
    """Penalties are in units of one text's loss. Those `per_use` grow with a concept's count."""

    steps: int = 120
    rate: float = 0.04
    neutral: float = 0.5  # against a score in a neutral text
    listed: float = 12.0  # towards a listed polarity
    listed_per_use: float = 0.35
    rated: float = 4.0  # towards VADER's rating of an unlisted word
    example: float = 12.0  # for predicting a listed polarity from its features and primitive
    word: float = 20.0  # against a word's departure from what its features and primitive predict
    part: float = 30.0  # against one part of speech's departure from its word
    primitive: float = 30.0
    network: float = 20.0
    sparse: float = 0.1  # against having a polarity at all
    sparse_per_use: float = 0.008
    topical: float = 5.0  # times more for a noun that no source takes to be polar
    noise: float = 0.1  # such a noun's polarity is dropped below this too
    shift: float = 8.0
    rule: float = 30.0


@dataclass(frozen=True)
class Fit:
    entries: pd.DataFrame  # with the learned `polarity`, `shift` and `count`
    rules: dict[str, float]
    scores: NDArray[np.float32]  # each text's
    errors: NDArray[np.float32]  # the loss's slope at each score


def _tensor(values: ArrayLike) -> Tensor:
    return torch.tensor(np.asarray(values, np.float32))


class Polarities(nn.Module):
    """An entry's polarity: a first guess, plus its word's share and its own.

    The guess is the listed polarity, else `start` plus what its features and its primitive predict.
    """

    def __init__(self, entries: pd.DataFrame, features: NDArray[np.float32], settings: Settings) -> None:
        super().__init__()
        self.settings, self.start, self.features = settings, _tensor(entries["start"]), _tensor(features)
        self.network = nn.Sequential(nn.Linear(features.shape[1], 32), nn.ReLU(), nn.Linear(32, 1, bias=False))
        nn.init.zeros_(self.network[2].weight)
        self.predicted = _tensor(features.any(axis=1))
        words, primitives = (pd.factorize(entries[column])[0] for column in ("concept", "primitive"))
        self.words, self.primitives = torch.tensor(words), torch.tensor(primitives.clip(0))
        self.has_primitive = _tensor(primitives >= 0)
        self.of_word, self.of_primitive, self.own = (nn.Parameter(torch.zeros(len(entries))) for _ in range(3))
        self.kept, self.target = _tensor(entries["listed"] != 0), _tensor(entries["listed"].fillna(entries["vader"]))
        count, is_listed = entries["count"], entries["listed"].notna()
        self.is_listed = torch.tensor(is_listed.to_numpy())
        rated = settings.rated * (entries["vader"] != 0)
        self.pull = _tensor(np.where(is_listed, settings.listed + settings.listed_per_use * count, rated))
        plain = (1 - entries["affect"] / 0.3).clip(0) * np.where(entries["pos"].isin(["noun", "other"]), 1.0, 0.3)
        # A small polarity is likelier to be noise in a plain noun or a rare word.
        self.smallest = _tensor(SMALLEST + ~is_listed * (settings.noise * plain + 0.03 * (count < 20)))
        self.sparsity = _tensor(
            ~is_listed * (settings.sparse + settings.sparse_per_use * count) * (1 + settings.topical * plain)
        )

    def forward(self) -> tuple[Tensor, Tensor]:
        """The polarities, and their penalty."""
        settings = self.settings
        guess = self.network(self.features)[:, 0] * self.predicted
        guess = guess + self.of_primitive.index_select(0, self.primitives) * self.has_primitive
        raw = torch.where(self.is_listed, self.target, self.start + guess)
        raw = raw + self.of_word.index_select(0, self.words) + self.own
        penalty = (
            self.pull @ (raw - self.target).square()
            + settings.example * (self.is_listed * self.predicted) @ (guess - self.target).square()
            + self.sparsity @ torch.tanh(raw.abs() / 0.3) * 0.3  # it spares a clear polarity
            + 100 * functional.relu(raw.abs() - 1).square().sum()
            + settings.word * self.of_word.square().sum()
            + settings.part * self.own.square().sum()
            + settings.primitive * self.of_primitive.square().sum()
            + settings.network * sum(layer.weight.square().sum() for layer in self.network[::2])
        )
        return raw.clamp(-1, 1) * self.kept, penalty


class Scorer(nn.Module):
    """The value of each term of a design, as `Patterns.weigh` would find it."""

    def __init__(self, design: Design, entries: pd.DataFrame, rules: Mapping[str, float], settings: Settings) -> None:
        super().__init__()
        self.settings, self.fixed = settings, _tensor(design.fixed)
        self.concept, self.chain, self.chains = map(torch.tensor, (design.concept, design.chain, design.chains))
        self.shifted = torch.tensor(np.flatnonzero(design.shifters[:, 0] >= 0))
        self.shifters = torch.tensor(design.shifters[self.shifted.numpy()] % (len(entries) + 1))
        self.first_factors, self.first_shifts = _tensor(list(factors(rules).values())), _tensor(entries["shift"])
        self.factors, self.shifts = nn.Parameter(self.first_factors.clone()), nn.Parameter(self.first_shifts.clone())
        self.ranges = _tensor([rule["range"] for rule in RULES.values()])
        play, free = _SHIFT_PLAY * (entries["shift"] - 1).abs(), entries["may_shift"] & (entries["shift"] == 1)
        self.free = torch.tensor(free.to_numpy())
        self.lowest = _tensor(np.where(free, -0.6, entries["shift"] - play))
        self.highest = _tensor(np.where(free, 1.4, entries["shift"] + play))

    def forward(self, polarities: Tensor) -> tuple[Tensor, Tensor]:
        """The terms' values, and the penalty of the shifts and factors."""
        values = torch.cat([polarities, self.fixed]).index_select(0, self.concept)
        shifts = torch.cat([self.shifts, torch.ones(1)]).index_select(0, self.shifters.flatten()).view_as(self.shifters)
        first, second, third = shifts.unbind(1)
        values = values * torch.ones_like(values).index_copy(0, self.shifted, first * second * third)
        # What each chain of rules makes of +1 and of -1.
        table, ends = torch.cat([self.factors, torch.ones(1, 2)]), torch.tensor([1.0, -1.0]).repeat(len(self.chains), 1)
        for rules in self.chains.T:
            ends = ends * torch.where(ends > 0, table[rules, :1], table[rules, 1:])
        products = (ends * torch.tensor([1.0, -1.0])).flatten().index_select(0, 2 * self.chain + (values < 0))
        penalty = self.settings.rule * (self.factors - self.first_factors).square().sum()
        moved = self.shifts - self.first_shifts
        return values * products, penalty + self.settings.shift * (moved.square().sum() + 0.3 * moved.abs().sum())

    @torch.no_grad()
    def bound(self) -> None:
        self.factors.clamp_(self.ranges[:, :1], self.ranges[:, 1:])
        self.shifts.clamp_(self.lowest, self.highest)

    def drop_small_shifts(self) -> None:
        small = self.free & ((self.shifts - 1).abs() < _SMALLEST_SHIFT)
        self.lowest[small] = self.highest[small] = 1.0


class Loss(nn.Module):
    """A polar text wants a score of its sign, and a neutral one a score of 0.

    Each domain has its own slope and bias. They are thrown away, so no word is paid for marking a domain that leans.
    """

    def __init__(self, lessons: pd.DataFrame, tokens: NDArray[np.int64], settings: Settings) -> None:
        super().__init__()
        codes, domains = pd.factorize(lessons["domain"])
        self.domain, self.settings = torch.tensor(codes), settings
        self.slope, self.bias = nn.Parameter(torch.ones(len(domains))), nn.Parameter(torch.zeros(len(domains)))
        weight = lessons["weight"] * ~lessons["held"] * (tokens > 0)
        self.negative, self.positive = (_tensor(weight * lessons[side]) for side in ("negative", "positive"))
        self.neutral = _tensor(weight * lessons["neutral"] ** 2)  # a teacher is a little neutral about everything
        self.scale = _tensor(np.sqrt(0.5 + tokens / SENTENCE))

    def forward(self, scores: Tensor) -> Tensor:
        scaled = scores / self.scale
        odds = scaled * self.slope.exp().index_select(0, self.domain) + self.bias.index_select(0, self.domain)
        distance = functional.smooth_l1_loss(scaled, torch.zeros_like(scaled), reduction="none", beta=0.3)
        polar = self.positive @ functional.softplus(-odds) + self.negative @ functional.softplus(odds)
        return polar + self.settings.neutral * self.neutral @ distance + self.bias.square().sum()


def fit(
    design: Design,
    lessons: pd.DataFrame,
    entries: pd.DataFrame,
    features: NDArray[np.float32],
    rules: Mapping[str, float],
    settings: Settings,
    seed: int,
) -> Fit:
    """Full-batch Adam. Two thirds of the way, what is too small to matter is fixed, and the rest adjusts."""
    torch.manual_seed(seed)
    uses = design.texts.T @ (~lessons["held"] & (lessons["weight"] > 0)).to_numpy(np.float32)
    entries = entries.assign(count=np.bincount(design.concept, uses, len(entries))[: len(entries)].astype(int))
    polarities, scorer = Polarities(entries, features, settings), Scorer(design, entries, rules, settings)
    loss = Loss(lessons, design.tokens, settings)
    shares = [polarities.own, polarities.of_word, polarities.of_primitive]
    groups = [(shares, 0.5), (polarities.network.parameters(), 0.25), ([*scorer.parameters(), *loss.parameters()], 1)]
    optimizer = torch.optim.Adam(
        [{"params": part, "lr": share * settings.rate} for part, share in groups], betas=(0.8, 0.95)
    )
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, settings.steps)
    for step in range(settings.steps + 1):
        optimizer.zero_grad()
        polarity, penalty = polarities()
        if step in (2 * settings.steps // 3, settings.steps):
            polarities.kept = polarities.kept * (polarity.abs() >= polarities.smallest)
            scorer.drop_small_shifts()
            scorer.bound()
            polarity, penalty = polarities()
        values, rule_penalty = scorer(polarity)
        scores = torch.tensor(design.texts @ values.detach().numpy(), requires_grad=True)
        loss(scores).backward()
        errors = scores.grad.numpy()
        if step < settings.steps:
            (values @ torch.tensor(design.texts.T @ errors) + penalty + rule_penalty).backward()
            optimizer.step()
            schedule.step()
            scorer.bound()
    learned = {
        factor_name(name, side): round(value, 2)
        for name, pair in zip(RULES, scorer.factors.tolist(), strict=True)
        for side, value in zip(SIDES, pair, strict=True)
    }
    entries = entries.assign(polarity=np.round(polarity.tolist(), 3) + 0.0, shift=np.round(scorer.shifts.tolist(), 2))
    return Fit(entries, learned, scores.detach().numpy(), errors)
