"""How the seeds carry over to a domain that training never saw."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from kg.home import Home
from kg.text.parse import Parse
from models.classifier.evaluation import sign_accuracy
from models.intervals import estimate
from models.polarity.design import design
from models.polarity.fitting import Settings, fit
from models.polarity.training import first_entries, word_features

# The gold sentences that a domain is measured on, and a pattern for every domain of lessons that must go with them.
DOMAINS = {
    "films": (["sst"], "sst|film|critic|dvd"),
    "products": (["gadget", "laptop"], "gadget|laptop|electronics|kitchen|pros and cons"),
    "restaurants and venues": (["restaurant", "venue", "adversarial"], "restaurant|venue|adversarial"),
    "tweets": (["tweet"], "tweet"),
}


def leave_domains_out(
    lessons: pd.DataFrame, parses: Iterable[Parse], graph: pd.DataFrame, home: Home
) -> Iterator[dict[str, Any]]:
    """Train the first round without each domain, and measure on all of its polar gold sentences."""
    entries = first_entries(parses, graph)
    terms, features = design(parses, entries, graph), word_features(entries, home)
    sign = (lessons["positive"] > 0.5).astype(int) - (lessons["negative"] > 0.5)
    for name, (measured, pattern) in DOMAINS.items():
        rows = (lessons["domain"].isin(measured) & (sign != 0)).to_numpy()
        if rows.any():
            rest = lessons.assign(held=lessons["domain"].str.contains(pattern))
            scores = fit(terms, rest, entries, features, {}, Settings(), 0).scores
            right = sign_accuracy(scores[rows], sign[rows])
            yield {"set": name, "variant": "domain left out of training", **estimate(right)}
