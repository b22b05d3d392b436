from dataclasses import replace

import numpy as np
import pytest
import torch

from models.substitution import training
from models.substitution.features import multiplicative
from models.substitution.network import PRESETS, Network, Sizes, TensorFusion, load_network, save_network
from models.substitution.training import Schedule, train_network, windows
from models.substitution.vectors import unit

SIZES = Sizes(inputs=8, hidden=8, target_hidden=16, joint=8, rank=4, window=2)
VECTORS = unit(np.random.default_rng(0).normal(size=(6, 8)))
STREAM = np.array([0, *[2, 3, 4, 0, 5, 6, 7, 0] * 20], np.int32)
SCHEDULE = Schedule(steps=60, batch=16, rate=0.05, subsample=1, anchor=0)


def ignore(step, loss):
    pass


def test_a_window_stops_at_its_sentence():
    left, right = windows(STREAM, np.array([5]), 3)
    assert (left.tolist(), right.tolist()) == ([[0, 0, 0]], [[6, 7, 0]])


def test_two_negative_cosines_do_not_rank_high():
    assert multiplicative(np.float32(-0.9), np.float32(-0.9)) < multiplicative(np.float32(0.1), np.float32(0.1))


def test_the_factored_tensor_is_a_whole_one_of_low_rank():
    factored, whole = TensorFusion(5, 3, rank=2), TensorFusion(5, 3, rank=None)
    whole.linear = factored.linear
    whole.tensor.data = torch.einsum(
        "ri,rj,kr->ijk", factored.left.weight, factored.right.weight, factored.slices.weight
    )
    left, right = torch.randn(2, 4, 5)
    assert torch.allclose(whole(left, right), factored(left, right), atol=1e-5)


def test_the_preset_has_the_sizes_of_the_paper():
    with torch.device("meta"):
        network = Network(PRESETS["paper"], torch.zeros(3, 300))
    assert network.fusion.tensor.shape == (600, 600, 100)
    assert network.fusion.linear.weight.shape == (100, 1200)
    assert network.left.lstm.weight_ih_l0.shape == (4 * 300, 300)


def test_training_teaches_which_word_a_context_holds(tmp_path):
    save_network(train_network(STREAM, VECTORS, SIZES, SCHEDULE, tmp_path, ignore)[0], tmp_path / "saved")
    network = load_network(tmp_path / "saved", torch.from_numpy(VECTORS))
    contexts = network.embed_contexts(*windows(STREAM, np.array([2, 6]), 2))
    assert ((contexts @ network.embed_words(torch.arange(2, 8)).T).argmax(1) + 2).tolist() == [3, 6]


def test_a_stopped_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    def stop(step, loss):
        raise InterruptedError

    monkeypatch.setattr(training, "CHECKPOINT_STEPS", 3)
    schedule, steps = replace(SCHEDULE, steps=6), []
    whole, _ = train_network(STREAM, VECTORS, SIZES, schedule, tmp_path / "whole", ignore)
    with pytest.raises(InterruptedError):
        train_network(STREAM, VECTORS, SIZES, schedule, tmp_path, stop)
    resumed, _ = train_network(STREAM, VECTORS, SIZES, schedule, tmp_path, lambda step, loss: steps.append(step))
    other, _ = train_network(STREAM, VECTORS, SIZES, replace(schedule, seed=1), tmp_path, ignore)
    assert steps == [6]
    assert all(map(torch.equal, whole.parameters(), resumed.parameters()))
    assert not torch.equal(whole.offsets.weight, other.offsets.weight)
