"""The word-topic graph's settings."""

from dataclasses import dataclass
from typing import Literal

from kg.errors import UsageError

METHODS = ("fused", "paper")


@dataclass(frozen=True)
class FocusSettings:
    """The defaults are the paper's (section 4.1). The number of topics, α and β belong to `kg train topics`."""

    mu: float = 0.6  # the word layer's share of a transition (eq. 7); 1 leaves the topic layer out
    damping: float = 0.7  # λ (eq. 9)
    window: int = 1  # sentences either side
    word_similarity: Literal["cooccurrence", "wordnet"] = "cooccurrence"
    topic_similarity: Literal["dot", "kl"] = "dot"
    document_bias: bool = True  # eq. 8; without it every word has the same bias
    steps: int = 100
    tolerance: float = 0.001
    reach: int = 50  # the most content words that one word leads to, which keeps endless sentences linear

    def __post_init__(self) -> None:
        for name, valid, wanted in (
            ("mu", 0 <= self.mu <= 1, "from 0 to 1"),
            ("damping", 0 <= self.damping <= 1, "from 0 to 1"),
            ("window", self.window >= 0, "0 or more"),
            ("word_similarity", self.word_similarity in ("cooccurrence", "wordnet"), "cooccurrence or wordnet"),
            ("topic_similarity", self.topic_similarity in ("dot", "kl"), "dot or kl"),
            ("steps", self.steps >= 1, "1 or more"),
            ("tolerance", self.tolerance >= 0, "0 or more"),
            ("reach", self.reach >= 1, "1 or more"),
        ):
            if not valid:
                raise UsageError(f"The focus setting {name} cannot be {getattr(self, name)!r}. It must be {wanted}.")
