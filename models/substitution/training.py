"""Training the network by negative sampling, with checkpoints."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import normalize

from models.substitution.network import Network, Sizes
from models.substitution.vectors import EDGE, FIRST_WORD, Floats

CHECKPOINT_STEPS = 500
NOISE_WORDS = 256


@dataclass(frozen=True)
class Schedule:
    steps: int = 12_000
    seed: int = 0
    batch: int = 512
    rate: float = 4e-3
    subsample: float = 5e-5  # word2vec's threshold, above which a word is a target less often
    noise_power: float = 0.7
    anchor: float = 60.0  # weight of keeping word2vec's cosines, which a small corpus could not relearn


def windows(stream: NDArray[np.int32], places: NDArray[np.int64], width: int) -> tuple[Tensor, Tensor]:
    """The tokens left and right of each place, nearest first, and `EDGE` from the sentence's end onwards."""
    steps = np.arange(1, width + 1)
    sides = (stream.take(places[:, None] + sign * steps, mode="clip") for sign in (-1, 1))
    left, right = (torch.from_numpy(side * np.logical_and.accumulate(side != EDGE, axis=1)).long() for side in sides)
    return left, right


def train_network(
    stream: NDArray[np.int32],
    vectors: Floats,
    sizes: Sizes,
    schedule: Schedule,
    checkpoints: Path,
    report: Callable[[int, float], None],
) -> tuple[Network, float]:
    """The network and its last loss. `stream` has `EDGE` around each sentence. A stopped run resumes."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(schedule.seed)
    network = Network(sizes, torch.from_numpy(vectors)).to(device)
    optimizer = torch.optim.Adam(network.parameters(), betas=(0.9, 0.99), fused=True)
    checkpoint = checkpoints / f"{_run_name(stream, vectors, sizes, schedule)}.pt"
    done, mean_loss = 0, 0.0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=device, weights_only=True)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        done, mean_loss = state["step"], state["loss"]
    draw, losses = _sampler(stream, schedule), []
    for step in range(done + 1, schedule.steps + 1):
        places, noise = draw(step)
        left, right = windows(stream, places, sizes.window)
        words = torch.from_numpy(np.concatenate([stream[places], noise])).long().to(device)
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            embedded = network.embed_words(words)
            targets, invalid = embedded.split([len(places), len(noise)])
            loss = network.loss(network.embed_contexts(left.to(device), right.to(device)), targets, invalid)
            drift = _drift(invalid, network.vectors[words[len(places) :]])
        optimizer.param_groups[0]["lr"] = schedule.rate * min(step / 100, 1.01 - step / schedule.steps)
        optimizer.zero_grad()
        (loss + schedule.anchor * drift).backward()
        optimizer.step()
        losses.append(loss.item())
        if step % CHECKPOINT_STEPS == 0 or step == schedule.steps:
            checkpoints.mkdir(parents=True, exist_ok=True)
            draft = checkpoint.with_suffix(".draft")
            mean_loss = float(np.mean(losses[-CHECKPOINT_STEPS:]))
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
            torch.save(state | {"step": step, "loss": mean_loss}, draft)
            draft.replace(checkpoint)
            report(step, mean_loss)
    return network.cpu().eval(), mean_loss


def has_bfloat16(device: torch.device) -> bool:
    """Whether half precision is quick here. Emulated, it is many times slower than single precision."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def _sampler(
    stream: NDArray[np.int32], schedule: Schedule
) -> Callable[[int], tuple[NDArray[np.int64], NDArray[np.int64]]]:
    """A step's target places and noise words, which depend only on the seed and the step."""
    counts = np.bincount(stream).astype(float)
    counts[:FIRST_WORD] = 0
    kept = np.minimum(counts, np.sqrt(counts * schedule.subsample * counts.sum()))
    random = np.random.default_rng(schedule.seed)
    places = random.permutation(np.flatnonzero(random.random(len(stream)) * counts[stream] < kept[stream]))
    if not len(places):
        places = np.flatnonzero(stream >= FIRST_WORD)
    noise = np.cumsum(kept**schedule.noise_power)

    def draw(step: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        chances = np.random.default_rng([schedule.seed, step]).random(NOISE_WORDS) * noise[-1]
        batch = (step * schedule.batch + np.arange(schedule.batch)) % len(places)
        return places[batch], np.searchsorted(noise, chances, side="right")

    return draw


def _drift(embedded: Tensor, inputs: Tensor) -> Tensor:
    """How far the cosines between words have moved from word2vec's."""
    now, before = normalize(embedded), normalize(inputs)
    return (now @ now.T - before @ before.T).float().square().mean()


def _run_name(stream: NDArray[np.int32], vectors: Floats, sizes: Sizes, schedule: Schedule) -> str:
    digest = hashlib.sha256(json.dumps([asdict(sizes), asdict(schedule)]).encode())
    digest.update(stream.tobytes())
    digest.update(vectors.tobytes())
    return digest.hexdigest()[:16]
