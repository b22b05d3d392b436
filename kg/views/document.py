"""The data of one document's page: its text in marked runs, and its word-topic graph (Zou et al. 2015)."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from kg.errors import NotFoundError
from kg.focus.stored import WordGraphRows, word_graph_rows
from kg.graph.store import Row, Store
from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.text.analyzer import Analyzer, Reading
from kg.texts.collection import find_collection
from kg.texts.identity import document_key
from kg.views.layout import Floats, pack, plane
from kg.views.page import Page

FIRST_WORDS = 36  # the rest are behind "n more"
_MOST_WORDS = 150
_LINKS = 8  # from each word
_TOPICS = 5
_LETTER = 7.5  # its width in a label, in pixels


def document_page(store: Store, home: Home, collection: str | None, document: str) -> Page:
    """The text is read again, so its word graph need not be stored."""
    name = find_collection(store, collection).name
    rows = store.read("views/document", key=document_key(name, document))
    if not rows:
        raise NotFoundError(
            f'The collection "{name}" has no document "{document}". `kg report --sentences label:negative` lists ids.'
        )
    stored, lexicon = rows[0], Lexicon.open(home)
    analyzer = Analyzer(lexicon, home, engine=stored["engine"], focus=stored["focus"])
    reading = analyzer.read([stored["text"]], [document])[0]
    graph = word_graph_rows(reading, analyzer.focus_finder)
    data = document_data(reading, graph, lexicon)
    data["stale"] = abs(reading.analysis.polarity - (stored["polarity"] or 0)) > 0.005
    return Page(f"{name}: {document}", "document", data)


def document_data(reading: Reading, graph: WordGraphRows, lexicon: Lexicon) -> Row:
    analysis = reading.analysis
    foci = {word for _, word in graph.foci}
    ranked = sorted(range(len(graph.lemmas)), key=lambda word: -graph.scores[word])
    ranks = {word: rank for rank, word in enumerate(ranked, start=1)}
    early = set([word for word in ranked if word in foci][: FIRST_WORDS // 3])  # a focus shows even if it ranks low
    kept = sorted(ranked, key=lambda word: word not in early)[:_MOST_WORDS]
    words: list[Row] = [
        {
            "lemma": graph.lemmas[word],
            "score": graph.scores[word],
            "rank": ranks[word],
            "focus": word in foci,
            "polarity": entry.polarity if (entry := lexicon.entry(graph.lemmas[word])) else 0.0,
        }
        for word in kept
    ]
    number = {word: place for place, word in enumerate(kept)}
    flow = np.zeros((len(kept), len(kept)))
    for source, target, probability in zip(graph.sources, graph.targets, graph.probabilities, strict=True):
        if source in number and target in number and source != target:
            flow[number[source], number[target]] = probability
    for word, row in zip(words, flow, strict=True):
        word["links"] = [[int(to), row[to]] for to in np.argsort(-row, kind="stable")[:_LINKS] if row[to]]
    _place(words, flow)
    return {
        "label": analysis.label,
        "polarity": analysis.polarity,
        "evidence": analysis.evidence,
        "negations": analysis.negations,
        "runs": runs(reading, {word["lemma"]: place for place, word in enumerate(words)}),
        "words": words,
        "first_words": FIRST_WORDS,
        "all_words": len(graph.lemmas),
        "topics": _topics(graph, number),
    }


def runs(reading: Reading, words: dict[str, int]) -> list[Row]:
    """The whole text, cut wherever a mark begins or ends. A run names the evidence, negation or word that covers it."""
    analysis, parse = reading.analysis, reading.parse
    spans = [("evidence", number, evidence.span) for number, evidence in enumerate(analysis.evidence)]
    for number, negation in enumerate(analysis.negations):
        spans += [("cue", number, negation.cue), *(("scope", number, span) for span in negation.scope)]
        spans += [("focus", number, negation.focus.span)] if negation.focus else []
    spans += [("word", words[lemma], parse.span(at, at)) for at, lemma in enumerate(parse.lemma) if lemma in words]
    cuts = sorted({0, len(analysis.text), *(edge for *_, span in spans for edge in (span.start, span.end))})
    found: list[Row] = [{"text": analysis.text[start:end]} for start, end in pairwise(cuts)]
    place = {cut: number for number, cut in enumerate(cuts)}
    for mark, number, span in sorted(spans, key=lambda item: item[2].start - item[2].end):  # the narrowest wins
        for run in found[place[span.start] : place[span.end]]:
            run[mark] = number
    return found


def _place(words: list[Row], flow: Floats) -> None:
    if not words:
        return
    scores = np.array([word["score"] for word in words])
    sizes = 12 + 44 * scores / max(scores.max(), 1e-12)
    room = np.maximum(sizes / 2 + 20, [_LETTER * min(len(word["lemma"]), 14) / 2 + 8 for word in words])
    near = flow + flow.T + np.eye(len(words))
    near /= near.sum(axis=1, keepdims=True)
    profile = (near @ near)[:, :FIRST_WORDS]  # where two steps lead: alike for words that stand together
    targets = np.vstack([plane(profile[:FIRST_WORDS]), plane(profile)[FIRST_WORDS:]])
    for word, size, (x, y) in zip(words, sizes, pack(targets, room, 1.4, FIRST_WORDS), strict=True):
        word.update(size=size, x=x, y=y)


def _topics(graph: WordGraphRows, number: dict[int, int]) -> list[Row]:
    """The topics that hold the most rank."""
    members, weight = defaultdict(list), defaultdict[int, float](float)
    for word, topic, probability in graph.memberships:
        weight[topic] += graph.scores[word] * probability
        if word in number:
            members[topic].append([number[word], probability])
    leading = sorted(members, key=lambda topic: -weight[topic])[:_TOPICS]
    return [{"number": topic, "name": graph.topics[topic], "words": members[topic]} for topic in leading]
