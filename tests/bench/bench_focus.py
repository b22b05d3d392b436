"""PageRank beside NetworkX, the share of analysis that foci take, and their growth with a text's length."""

from dataclasses import replace
from itertools import islice, pairwise

import networkx as nx
import numpy as np

from kg.focus.pagerank import pagerank
from kg.focus.word_graph import word_graphs
from kg.knowledge.lexicon import Lexicon
from kg.text.analyzer import Analyzer
from kg.text.negation import find_denials
from kg.text.parser import parse
from models import labelled


def run(bench) -> None:
    reviews = [row.text for row in islice(labelled.imdb(bench.data / "eval", "train"), 3000 if bench.large else 300)]
    analyzer = Analyzer(Lexicon.open(bench.home), bench.home)
    finder, size = analyzer.focus_finder, len(reviews)
    analyzer.analyze(reviews)
    parses = parse(reviews, bench.home)
    denials = [find_denials(read) for read in parses]
    bench.call("analysis of film reviews, with foci", lambda: analyzer.analyze(reviews), items=size)
    bench.call("their foci alone", lambda: finder.find(parses, denials), items=size)
    _pagerank(bench, word_graphs(parses, finder.topics, finder.settings), finder.settings)
    for copies in (1000, 4000):
        [read] = parse(["the app does not sync on my tablet and " * copies], bench.home)
        endless = replace(read, sentences=[range(len(read.word))])
        name = f"negations and foci of one sentence of {len(read.word):,} tokens"
        bench.call(name, lambda text=endless: finder.find([text], [find_denials(text)]), items=len(read.word))


def _pagerank(bench, graphs, settings) -> None:
    """Neither side is timed building its graphs. NetworkX stops on the mean change, so no later than we do."""
    parts = [slice(start, stop) for start, stop in pairwise(np.cumsum([0, *graphs.sizes])) if stop > start]
    peers = [
        (
            nx.from_scipy_sparse_array(graphs.transitions[part, part], create_using=nx.DiGraph),
            dict(enumerate(graphs.bias[part])),
        )
        for part in parts
    ]
    bench.call(
        "PageRank, batched", lambda: pagerank(graphs.transitions, graphs.bias, graphs.sizes, settings), items=len(parts)
    )
    bench.call(
        "PageRank, NetworkX",
        lambda: [nx.pagerank(graph, settings.damping, bias, tol=settings.tolerance) for graph, bias in peers],
        items=len(parts),
    )
