"""The context and target networks of "Discovering Primitives" (Cambria et al. 2018)."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from models.substitution.vectors import EDGE, FIRST_WORD

NETWORK = "network.safetensors"
TUNED_WORDS = 300
"""The commonest tokens get a learned offset in contexts, for word2vec tells function words apart badly."""


@dataclass(frozen=True)
class Sizes:
    inputs: int  # leading components of a word's vector that the LSTMs read (d_w)
    hidden: int  # d
    target_hidden: int  # d of equation 7
    joint: int  # k
    rank: int | None  # of the factored tensor; None keeps it whole
    window: int  # words on each side
    negatives: int = 10  # z


PRESETS = {
    "small": Sizes(inputs=96, hidden=64, target_hidden=384, joint=160, rank=96, window=5),
    "paper": Sizes(inputs=300, hidden=300, target_hidden=300, joint=100, rank=None, window=79),
}


class Side(nn.Module):
    """One side of the target: a biLSTM (eq. 1 to 6), attention (eq. 9 to 11) and a projection (eq. 12)."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(inputs, hidden, bidirectional=True, batch_first=True)
        self.attention = nn.Sequential(
            nn.Linear(2 * hidden, hidden, bias=False), nn.Tanh(), nn.Linear(hidden, 1, bias=False)
        )
        self.projection = nn.Linear(2 * hidden, 2 * hidden, bias=False)

    def forward(self, words: Tensor, present: Tensor) -> Tensor:
        """`words` run outwards from the target. The nearest place is always attended to, so a side may be empty."""
        states, _ = self.lstm(words)
        scores = self.attention(states).squeeze(-1)
        absent = ~present
        absent[:, 0] = False
        attention = scores.masked_fill(absent, -torch.inf).softmax(dim=1)
        return torch.tanh(self.projection((states * attention.unsqueeze(-1)).sum(dim=1)))


class TensorFusion(nn.Module):
    """Neural tensor fusion (eq. 13). With a rank, each slice is a weighted sum of shared outer products."""

    def __init__(self, width: int, joint: int, rank: int | None) -> None:
        super().__init__()
        self.linear = nn.Linear(2 * width, joint)
        self.factored = rank is not None
        if rank is None:
            self.tensor = nn.Parameter(torch.randn(width, width, joint) / width)
        else:
            self.left, self.right = nn.Linear(width, rank, bias=False), nn.Linear(width, rank, bias=False)
            self.slices = nn.Linear(rank, joint, bias=False)

    def forward(self, left: Tensor, right: Tensor) -> Tensor:
        if self.factored:
            bilinear = self.slices(self.left(left) * self.right(right))
        else:
            bilinear = torch.einsum("bi,ijk,bj->bk", left, self.tensor, right)
        return torch.tanh(bilinear + self.linear(torch.cat([left, right], dim=1)))


class Network(nn.Module):
    """Embeds contexts and words in one space (Algorithm 1). The word2vec inputs stay fixed."""

    def __init__(self, sizes: Sizes, vectors: Tensor) -> None:
        super().__init__()
        self.sizes, width = sizes, vectors.shape[1]
        inputs = min(sizes.inputs, width)
        table = torch.cat([vectors.new_zeros(FIRST_WORD, width), vectors]) * width**0.5
        self.register_buffer("vectors", table, persistent=False)
        self.register_buffer("inputs", table[:, :inputs].contiguous() / 2, persistent=False)
        self.offsets = nn.Embedding(TUNED_WORDS + 1, inputs)
        self.left, self.right = Side(inputs, sizes.hidden), Side(inputs, sizes.hidden)
        self.fusion = TensorFusion(2 * sizes.hidden, sizes.joint, sizes.rank)
        self.target = nn.Sequential(
            nn.Linear(width, sizes.target_hidden), nn.Tanh(), nn.Linear(sizes.target_hidden, sizes.joint), nn.Tanh()
        )
        self.bias = nn.Parameter(-torch.tensor(float(sizes.negatives)).log())
        nn.init.normal_(self.offsets.weight, std=0.2)
        # Orthogonal layers start the joint space off with word2vec's angles.
        nn.init.orthogonal_(self.target[0].weight, gain=0.7)
        with torch.no_grad():
            self.target[2].weight.copy_(torch.eye(sizes.joint, width) @ self.target[0].weight.T)

    def embed_words(self, words: Tensor) -> Tensor:
        """The target word's vector c (eq. 7 and 8)."""
        return self.target(self.vectors[words])

    def embed_contexts(self, left: Tensor, right: Tensor) -> Tensor:
        """The context's vector v, from the tokens on each side, nearest first and padded with `EDGE`."""
        return self.fusion(self.left(self._read(left), left != EDGE), self.right(self._read(right), right != EDGE))

    def _read(self, tokens: Tensor) -> Tensor:
        return self.inputs[tokens] + self.offsets(tokens.clamp(max=TUNED_WORDS))

    def loss(self, contexts: Tensor, words: Tensor, noise: Tensor) -> Tensor:
        """Negative sampling (eq. 14), negated. A batch shares its noise words, which together weigh as z do."""
        valid = logsigmoid((contexts * words).sum(dim=1).float() + self.bias)
        invalid = logsigmoid(-(contexts @ noise.T).float() - self.bias)
        return -(valid.mean() + self.sizes.negatives * invalid.mean())


def save_network(network: Network, path: Path) -> None:
    tensors = {name: tensor.detach().cpu().half().contiguous() for name, tensor in network.state_dict().items()}
    save_file(tensors, path, metadata={"sizes": json.dumps(asdict(network.sizes))})


def load_network(path: Path, vectors: Tensor) -> Network:
    with safe_open(path, "pt") as stored:
        network = Network(Sizes(**json.loads(stored.metadata()["sizes"])), vectors)
        network.load_state_dict({name: stored.get_tensor(name) for name in stored.keys()})  # noqa: SIM118
    return network.eval()
