"""Fitting the low-rank adapter (Hu et al. 2022) and the head, with the encoder frozen."""

import json
import math
import random
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file

from kg.commands.console import note
from kg.text.classifier import ADAPTER, SETTINGS, Classifier
from models import labelled
from models.classifier.mixture import Lesson


@dataclass(frozen=True)
class Settings:
    encoder: str = "FacebookAI/roberta-base"
    rank: int = 8
    layers: int = 8  # the upper ones; those below need no backward pass
    rate: float = 8e-4
    batch: int = 512  # pieces
    epochs: int = 1
    minutes: float | None = None  # the schedule is shortened to end within this time


class LowRank(torch.nn.Module):
    """Adds `up @ down` to a frozen linear layer. The factors stay in float32, as their steps are small."""

    SCALE = 2.0

    def __init__(self, layer: torch.nn.Linear, rank: int) -> None:
        super().__init__()
        device = layer.weight.device
        self.down = torch.nn.Parameter(torch.randn(rank, layer.in_features, device=device) / layer.in_features**0.5 / 2)
        self.up = torch.nn.Parameter(torch.zeros(layer.out_features, rank, device=device))
        layer.register_forward_hook(self.add)

    def add(self, _layer: torch.nn.Linear, inputs: tuple[torch.Tensor], output: torch.Tensor) -> torch.Tensor:
        low = inputs[0].flatten(0, -2) @ self.down.T.to(output.dtype)
        return torch.addmm(output.flatten(0, -2), low, self.up.T.to(output.dtype), alpha=self.SCALE).view_as(output)


def batches(lengths: Sequence[int], pieces: int, draw: random.Random) -> list[list[int]]:
    """Shuffled batches of like length, so that little work goes into padding."""
    found: list[list[int]] = [[]]
    for number in sorted(range(len(lengths)), key=lambda number: lengths[number] + draw.random()):
        if (len(found[-1]) + 1) * (lengths[number] + 4) > pieces + 4 * 32 and found[-1]:
            found.append([])
        found[-1].append(number)
    draw.shuffle(found)
    return found


def fit(lessons: Sequence[Lesson], settings: Settings, seed: int) -> tuple[Classifier, dict[str, torch.Tensor]]:
    """The trained classifier, and the tensors that remake it from the encoder."""
    torch.manual_seed(seed)
    draw, classifier = random.Random(seed), Classifier(settings.encoder)
    upper = {id(layer) for block in classifier.encoder.encoder.layer[-settings.layers :] for layer in block.modules()}
    adapters = {
        name: LowRank(layer, settings.rank)
        for name, layer in classifier.encoder.named_modules()
        if isinstance(layer, torch.nn.Linear) and id(layer) in upper
    }
    parameters = list(torch.nn.ModuleList([classifier.head, *adapters.values()]).parameters())
    optimizer = torch.optim.AdamW(parameters, settings.rate, betas=(0.9, 0.98), fused=True)
    rows = classifier.encode([lesson.text for lesson in lessons])
    targets = torch.tensor([lesson.target for lesson in lessons], device=classifier.device)
    steps = [batch for _ in range(settings.epochs) for batch in batches(list(map(len, rows)), settings.batch, draw)]
    began, losses = time.monotonic(), []
    for step, batch in enumerate(steps, 1):
        progress = max(step / (len(steps) + 1), (time.monotonic() - began) / 60 / (settings.minutes or math.inf))
        if progress >= 1:
            break
        optimizer.param_groups[0]["lr"] = settings.rate * min(progress / 0.04, 1, (1 - progress) / 0.75)
        loss = torch.nn.functional.cross_entropy(classifier.logits([rows[number] for number in batch]), targets[batch])
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        losses.append(loss.item())
        if step % 50 == 0:
            note(f"Step {step} of {len(steps)}, {time.monotonic() - began:.0f} s: loss {sum(losses[-50:]) / 50:.3f}")
    tensors = {"head.weight": classifier.head.weight, "head.bias": classifier.head.bias}
    for name, adapter in adapters.items():
        tensors |= {f"{name}.down": adapter.down, f"{name}.up": adapter.up * adapter.SCALE}
    return classifier, tensors


def save(tensors: dict[str, torch.Tensor], settings: Settings, folder: Path) -> None:
    save_file({name: tensor.detach().half().cpu() for name, tensor in tensors.items()}, folder / ADAPTER)
    (folder / SETTINGS).write_text(json.dumps(asdict(settings), indent=1) + "\n", encoding="utf-8")


def validate(classifier: Classifier, data: Path) -> dict[str, float]:
    """Accuracy in per cent on the labelled text that training leaves out."""
    films, venues = labelled.sst(data, "dev"), labelled.dynasent(data, "dev")
    chances = classifier.predict([row.text for row in films + venues], repeatable=False)
    labels, count = np.array([row.label for row in films + venues]), len(films)
    signs = np.sign(chances[:count, 2] - chances[:count, 0]) == labels[:count]
    classes = chances[count:].argmax(axis=1) - 1 == labels[count:]
    return {
        "sst dev": round(100 * float(signs.mean()), 1),
        "dynasent dev, three classes": round(100 * float(classes.mean()), 1),
    }
