"""What pretrained encoders make of each candidate in the target's place.

Reading the sentence again for each candidate would cost twenty times as much. So the candidates are appended to one
copy of it, at the target's position, and each attends only to itself and to the rest of the sentence.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, one_hot
from torch.nn.utils.rnn import pad_sequence

from kg.resources import hub_folder
from models.substitution.features import REACH, Batch, Features, with_standardized
from models.substitution.training import has_bfloat16
from models.substitution.vectors import Floats, unit

SENTENCE_ENCODER, MASKED_MODEL = "sentence-transformers/all-mpnet-base-v2", "FacebookAI/roberta-base"
CONTEXT_TOKENS, WORD_TOKENS = 24, 8
LAYERS = (1, 3, 5, 7, 9, 11, 12)
TOKENS_A_PASS = 768
CONTEXT, TARGET, PADDING = 0, 1, -1
"""Groups of tokens. Each word in the target's place has a group of its own, counted on from the target's."""
FIRST_POSITION = 2


@dataclass(frozen=True)
class Slate:
    """A sentence, then the words that are tried in its target's place."""

    tokens: Tensor
    positions: Tensor
    groups: Tensor


class Encoder:
    """MPNet or RoBERTa."""

    def __init__(self, name: str, masked: bool = False) -> None:
        import transformers

        folder = hub_folder(name)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        kind = transformers.AutoModelForMaskedLM if masked else transformers.AutoModel
        precision = torch.bfloat16 if has_bfloat16(self.device) else torch.float32
        self.model: Any = kind.from_pretrained(folder, dtype=precision).to(self.device).eval().requires_grad_(False)
        self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folder)

    def embed_alone(self, words: Sequence[str]) -> Floats:
        """Each word as a sentence of its own."""
        tokens, by_length = self.tokenizer(list(words))["input_ids"], defaultdict(list)
        for number, word in enumerate(tokens):
            by_length[len(word)].append(number)
        vectors = np.empty((len(words), self.model.config.hidden_size), np.float32)
        for numbers in by_length.values():
            for part in np.array_split(numbers, len(numbers) // 256 + 1):
                states = self.model(torch.tensor([tokens[i] for i in part], device=self.device)).last_hidden_state
                vectors[part] = states.float().mean(1).cpu().numpy()
        return unit(vectors)

    def slate(self, before: str, words: Sequence[str], after: str) -> Slate:
        """`words` are the target, then its rivals. Text that spells a special token, such as <mask>, stays text."""
        space = " " if before[-1:].isspace() else ""
        texts = [_untokenized(before[-REACH:]).rstrip(), _untokenized(after[:REACH]), *(space + word for word in words)]
        left, right, *tried = self.tokenizer(texts, add_special_tokens=False, split_special_tokens=True)["input_ids"]
        left, right = (
            [self.tokenizer.cls_token_id, *left[-CONTEXT_TOKENS:]],
            [*right[:CONTEXT_TOKENS], self.tokenizer.sep_token_id],
        )
        target, *rivals = (word[:WORD_TOKENS] or [self.tokenizer.unk_token_id] for word in tried)
        groups = [CONTEXT] * len(left) + [TARGET] * len(target) + [CONTEXT] * len(right)
        cells = list(zip([*left, *target, *right], range(len(groups)), groups, strict=True))
        for group, word in enumerate(rivals, TARGET + 1):
            cells += [(token, position, group) for position, token in enumerate(word, len(left))]
        return Slate(*torch.tensor(cells).T)

    def read(self, slates: Sequence[Slate]) -> list[Tensor]:
        """For each slate, the mean state of each group at each of `LAYERS`: layer by group by width."""
        found: dict[int, Tensor] = {}
        waiting = sorted(range(len(slates)), key=lambda i: -len(slates[i].tokens))
        while waiting:
            size = max(1, TOKENS_A_PASS // len(slates[waiting[0]].tokens))
            taken, waiting = waiting[:size], waiting[size:]
            found |= zip(taken, self._pass([slates[i] for i in taken]), strict=True)
        return [found[i] for i in range(len(slates))]

    def _pass(self, slates: Sequence[Slate]) -> Iterator[Tensor]:
        tokens, positions, groups = (
            pad_sequence([getattr(slate, name) for slate in slates], batch_first=True, padding_value=filler).to(
                self.device
            )
            for name, filler in (("tokens", 0), ("positions", 0), ("groups", PADDING))
        )
        reader, read = groups[:, :, None], groups[:, None, :]
        seen = (read == CONTEXT) | (read == reader) | ((reader == CONTEXT) & (read == TARGET))
        body = self.model.base_model
        mask = torch.where(seen, 0.0, -torch.inf)[:, None].to(body.dtype)
        if body.config.model_type == "mpnet":
            offsets = body.encoder.relative_position_bucket(positions[:, None, :] - positions[:, :, None])
            mask = mask + body.encoder.relative_attention_bias(offsets).permute(0, 3, 1, 2)
        pooling = one_hot(groups - PADDING)[:, :, 1:].transpose(1, 2).float()
        pooling /= pooling.sum(-1, keepdim=True).clamp(min=1)
        states, pooled = body.embeddings(input_ids=tokens, position_ids=positions + FIRST_POSITION), []
        for depth, layer in enumerate(body.encoder.layer, 1):
            output = layer(states, mask)
            states = output[0] if isinstance(output, tuple) else output
            if depth in LAYERS:
                pooled.append(pooling @ states.float())
        for slate, layers in zip(slates, torch.stack(pooled, dim=1).cpu(), strict=True):
            yield layers[:, : int(slate.groups.max()) + 1]


class Encoders:
    """A sentence encoder compares meanings in place. A masked language model also says which words it expects there."""

    def __init__(self) -> None:
        self.sentence, self.masked = Encoder(SENTENCE_ENCODER), Encoder(MASKED_MODEL, masked=True)

    def features(self, batch: Batch) -> Features:
        texts = [
            (t.before, [t.word, *(batch.knowledge.inflect(c, t.pos, form) for c in t.candidates or ())], t.after)
            for t, form in zip(batch.targets, batch.forms, strict=True)
        ]
        rows = [
            _likeness("mpnet", states) for states in self.sentence.read([self.sentence.slate(*text) for text in texts])
        ]
        for row, more in zip(rows, self._expectations([self.masked.slate(*text) for text in texts]), strict=True):
            row |= more
        return with_standardized(batch, {name: torch.cat([row[name] for row in rows]).numpy() for name in rows[0]})

    def _expectations(self, slates: Sequence[Slate]) -> Iterator[dict[str, Tensor]]:
        """Candidates' log probabilities: at the target, at a mask whose context saw it, and at a blind mask."""
        mask = self.masked.tokenizer.mask_token_id
        seeing, blind = (
            self.masked.read([_with_probe(s, mask) for s in slates]),
            self.masked.read([_blanked(s, mask) for s in slates]),
        )
        places = torch.stack(
            [torch.stack([s[-1, TARGET], s[-1, -1], b[-1, TARGET]]) for s, b in zip(seeing, blind, strict=True)]
        )
        expected = (
            self.masked.model.lm_head(places.to(self.masked.device, self.masked.model.dtype))
            .float()
            .log_softmax(-1)
            .cpu()
        )
        for slate, states, chances in zip(slates, seeing, expected, strict=True):
            pieces = torch.bincount(slate.groups)[TARGET + 1 :]
            first = slate.tokens[slate.groups > TARGET][pieces.cumsum(0) - pieces]
            row = dict(zip(("at_target", "at_probe", "at_blank"), chances[:, first], strict=True))
            yield row | _likeness("roberta", states[:, :-1]) | {"pieces": pieces.clamp(max=3).float()}


def _likeness(name: str, states: Tensor) -> dict[str, Tensor]:
    to_target = cosine_similarity(states[:, TARGET + 1 :], states[:, TARGET : TARGET + 1], dim=-1)
    to_context = cosine_similarity(states[-1, TARGET + 1 :], states[-1, CONTEXT], dim=-1)
    return {f"{name}_{depth}": row for depth, row in zip(LAYERS, to_target, strict=True)} | {
        f"{name}_context": to_context
    }


def _with_probe(slate: Slate, mask: int) -> Slate:
    probe = (mask, int(slate.positions[slate.groups == TARGET][0]), int(slate.groups.max()) + 1)
    columns = (slate.tokens, slate.positions, slate.groups)
    return Slate(*(torch.cat([column, torch.tensor([cell])]) for column, cell in zip(columns, probe, strict=True)))


def _blanked(slate: Slate, mask: int) -> Slate:
    """The sentence alone, with one mask for its target."""
    kept = slate.groups == CONTEXT
    kept[slate.positions[slate.groups == TARGET][0]] = True
    tokens = slate.tokens.masked_fill(slate.groups == TARGET, mask)[kept]
    return Slate(tokens, torch.arange(len(tokens)), slate.groups[kept])


def _untokenized(text: str) -> str:
    return re.sub(r" (?=[.,;:!?%)]|n't\b|'(?:s|re|ve|ll|d|m)\b)", "", text)
