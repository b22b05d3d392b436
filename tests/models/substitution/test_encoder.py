import pytest
import torch
import transformers

from models.substitution.encoder import Encoder, Slate

SENTENCE, TARGET = [0, 5, 6, 7, 2], 2


@pytest.fixture(params=["MPNet", "Roberta"])
def encoder(request):
    """A tiny model with random weights."""
    sizes = {
        "vocab_size": 12,
        "hidden_size": 8,
        "num_attention_heads": 2,
        "intermediate_size": 8,
        "initializer_range": 0.5,
    }
    made = Encoder.__new__(Encoder)
    made.model = transformers.AutoModel.from_config(getattr(transformers, f"{request.param}Config")(**sizes))
    made.model.eval().requires_grad_(False)
    made.device = torch.device("cpu")
    return made


def slate(*rivals):
    cells = [(token, place, int(place == TARGET)) for place, token in enumerate(SENTENCE)]
    return Slate(*torch.tensor(cells + [(token, TARGET, group) for group, token in enumerate(rivals, 2)]).T)


def test_rivals_disturb_neither_the_sentence_nor_each_other(encoder):
    crowded, alone = encoder.read([slate(8, 9, SENTENCE[TARGET]), slate(9)])
    plain = encoder.model(torch.tensor([SENTENCE])).last_hidden_state[0, TARGET]
    assert torch.allclose(crowded[-1, 1], plain, atol=1e-3)
    assert torch.allclose(crowded[-1, 4], plain, atol=1e-3)
    assert torch.allclose(crowded[:, 3], alone[:, 2], atol=1e-3)
