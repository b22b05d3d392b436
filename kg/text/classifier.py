"""The neural classifier: a hub encoder with a low-rank adapter (Hu et al. 2022) and a three-class head.

This module imports torch, so only the hybrid engine and training import it.
"""

import html
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from safetensors.torch import load_file

from kg import weights
from kg.home import Home
from kg.resources import hub_folder

CLASSES = ("negative", "neutral", "positive")
ADAPTER = "adapter.safetensors"
SETTINGS = "settings.json"
LONGEST = 128  # pieces; a longer sentence keeps its start and its end
BATCH = 256  # pieces
STEP = 6  # pieces between the widths of repeatable batches
_TIDYING = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"</?[a-z][^<>]{0,80}>|[\s\ud800-\udfff]+", " "),
        (r"https?://\S+", "http"),
        (r"(?<!\w)@\w+", "@user"),
        (r"-lrb- ?|\( ", "("),
        (r" ?-rrb-", ")"),
        (r"`` ?| ?''", '"'),
        (r"\\(?=[/*])", ""),
        ("’", "'"),
        (r" (?=n ?'t\b|'(?:s|re|ve|ll|d|m|t)\b|[.,!?;:%]+(?: |$))|(?<![:;] )(?<![:;]) (?=\))", ""),
    )
]


def tidy(text: str) -> str:
    """Text as the encoder saw it in pretraining: no markup, and no gaps left by a tokeniser."""
    text = html.unescape(text)
    for pattern, replacement in _TIDYING:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


def fastest_arithmetic() -> tuple[str, torch.dtype]:
    """The device, and bfloat16 where it is native."""
    if torch.cuda.is_available():
        return "cuda", torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    return "cpu", torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


class Classifier:
    def __init__(self, encoder: str) -> None:
        """`encoder` is a hub model's name or a folder."""
        folder = Path(encoder) if Path(encoder).is_dir() else hub_folder(encoder)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.device, self.dtype = fastest_arithmetic()
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self.encoder = transformers.AutoModel.from_pretrained(folder, add_pooling_layer=False, dtype=self.dtype)
        self.encoder.to(self.device).eval().requires_grad_(False)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, len(CLASSES), device=self.device)

    @classmethod
    def load(cls, home: Home) -> "Classifier":
        """With the adapter in force merged into the encoder, so that it costs nothing to run."""
        folder = weights.locate("classifier", home)
        classifier = cls(json.loads((folder / SETTINGS).read_text(encoding="utf-8"))["encoder"])
        tensors = {name: value.float() for name, value in load_file(folder / ADAPTER, classifier.device).items()}
        classifier.head.load_state_dict({"weight": tensors["head.weight"], "bias": tensors["head.bias"]})
        for name, layer in classifier.encoder.named_modules():
            if f"{name}.up" in tensors:
                layer.weight.copy_(layer.weight.float() + tensors[f"{name}.up"] @ tensors[f"{name}.down"])
        return classifier

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        rows = self.tokenizer([" " + tidy(text) for text in texts])["input_ids"] if texts else []
        return [row if len(row) <= LONGEST else row[: LONGEST // 2] + row[-LONGEST // 2 :] for row in rows]

    def logits(self, rows: Sequence[list[int]], width: int = 0) -> torch.Tensor:
        """For encoded sentences: the head, over the mean of the last layer."""
        width, pad = width or max(map(len, rows)), self.tokenizer.pad_token_id
        pieces = torch.tensor([row + [pad] * (width - len(row)) for row in rows], device=self.device)
        mask = torch.arange(width, device=self.device) < torch.tensor([[len(row)] for row in rows], device=self.device)
        states = self.encoder(input_ids=pieces, attention_mask=mask).last_hidden_state.float()
        return self.head((states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))

    @torch.inference_mode()
    def predict(self, texts: Sequence[str], repeatable: bool = True) -> NDArray[np.float32]:
        """The probability of each of `CLASSES`, one row a text.

        Rounding depends on a batch's shape. With `repeatable`, a sentence's length alone decides that shape,
        so that its neighbours cannot change its result.
        """
        rows, by_length = self.encode(texts), defaultdict(list)
        for number, row in enumerate(rows):
            # Every row gets some padding, as the encoder takes another path for a batch that has none.
            by_length[(len(row) // STEP + 1) * STEP if repeatable else len(row)].append(number)
        found = np.zeros((len(rows), len(CLASSES)), np.float32)
        for length, numbers in by_length.items():
            size = (BATCH if repeatable else 6 * BATCH) // length
            for first in range(0, len(numbers), size):
                batch = numbers[first : first + size]
                filling = [batch[0]] * (size - len(batch)) if repeatable else []
                logits = self.logits([rows[number] for number in batch + filling], length)
                found[batch] = logits.softmax(-1)[: len(batch)].cpu().numpy()
        return found
