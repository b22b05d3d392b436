"""What WordNet says that a word is a kind of."""

import numpy as np
from scipy import sparse

from models.primitives.definitions import language
from models.primitives.vocabulary import Vocabulary


def ancestors(vocabulary: Vocabulary, decay: float, steps: int) -> sparse.csr_array:
    """Synsets × synsets: 1 for itself, and `decay` times less for each step up."""
    up = decay * vocabulary.related("hypernym")
    found = level = sparse.eye_array(up.shape[0], dtype=np.float32, format="csr")
    for _ in range(steps):
        level = (level @ up).minimum(decay * level.max())
        found = found.maximum(level)
    return found


def in_fields(vocabulary: Vocabulary, group: str) -> np.ndarray:
    """Which synsets lie in a group of WordNet's noun files that language.toml lists."""
    return vocabulary.synsets["lexname"].isin([f"noun.{name}" for name in language()[group]]).to_numpy()
