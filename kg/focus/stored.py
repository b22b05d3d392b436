"""One document's word-topic graph as rows, and their write to Neo4j."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from kg.focus.finder import FocusFinder
from kg.focus.settings import FocusSettings
from kg.focus.word_graph import word_graphs

if TYPE_CHECKING:
    from kg.graph.store import Transaction
    from kg.text.analyzer import Reading

# A word is linked to its likeliest topic, and to any other that has this share of it.
_LEAST_MEMBERSHIP = 0.2


@dataclass(frozen=True)
class WordGraphRows:
    """Words are numbered by their place in `lemmas`."""

    lemmas: list[str]
    scores: list[float]
    biases: list[float]
    sources: list[int]  # with `targets` and `probabilities`, one item a LEADS_TO link
    targets: list[int]
    probabilities: list[float]
    memberships: list[tuple[int, int, float]]  # word, topic, P(t|w)
    topics: dict[int, str]  # the names of the topics in `memberships`
    foci: list[tuple[int, int]]  # a negation's number, and a word of its focus
    model: str  # tells one topic model's topics from another's
    settings: FocusSettings

    @property
    def links(self) -> int:
        """The most links that storing it writes. Each word has one from its document, and may have one to a concept."""
        return len(self.sources) + len(self.memberships) + len(self.foci) + 2 * len(self.lemmas)


def word_graph_rows(reading: "Reading", finder: FocusFinder) -> WordGraphRows:
    parse, model = reading.parse, finder.topics
    graph = word_graphs([parse], model, finder.settings)
    links = graph.transitions.tocoo()
    threshold = np.minimum(graph.topics.max(axis=1, keepdims=True), _LEAST_MEMBERSHIP)
    members, topics = np.nonzero(graph.topics >= threshold)
    shares = graph.topics[members, topics].astype(float).round(4)
    foci = {
        (number, graph.words[0][token])
        for number, negation in enumerate(reading.analysis.negations)
        if (focus := negation.focus)
        for token in range(bisect_left(parse.start, focus.span.start), bisect_left(parse.start, focus.span.end))
        if token in graph.words[0]
    }
    return WordGraphRows(
        graph.lemmas,
        graph.scores.tolist(),
        graph.bias.tolist(),
        links.row.tolist(),
        links.col.tolist(),
        links.data.tolist(),
        list(zip(members.tolist(), topics.tolist(), shares.tolist(), strict=True)),
        {topic: model.names[topic] for topic in np.unique(topics).tolist()},
        sorted(foci),
        model.key,
        finder.settings,
    )


def write_word_graphs(tx: "Transaction", graphs: Sequence[tuple[str, WordGraphRows]]) -> None:
    """Store graphs by their documents' `kg_id`. The documents and their negations must exist, and have no words."""
    topics = {
        f"t:{rows.model}:{number}": {"number": number, "name": name}
        for _, rows in graphs
        for number, name in rows.topics.items()
    }
    if topics:
        places = {key: place for place, key in enumerate(sorted(topics))}
        tx.run(
            "focus/write_word_graphs",
            topics=[{"kg_id": key, **topics[key]} for key in places],
            graphs=[_parameters(document, rows, places) for document, rows in graphs if rows.lemmas],
        )


def _parameters(document: str, rows: WordGraphRows, places: dict[str, int]) -> dict[str, Any]:
    columns = ("lemmas", "scores", "biases", "sources", "targets", "probabilities", "foci")
    return {
        "document": document,
        "memberships": [(word, places[f"t:{rows.model}:{topic}"], share) for word, topic, share in rows.memberships],
        **{name: getattr(rows, name) for name in columns},
        **{name: getattr(rows.settings, name) for name in ("damping", "steps", "tolerance")},
    }
