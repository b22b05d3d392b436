"""The training text as arrays: which concept, shifters and rules make each term of each text's score."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from kg.knowledge.algebra import POLAR
from kg.knowledge.lexicon import Lexicon
from kg.text.negation import find_denials
from kg.text.parse import Parse
from kg.text.patterns import Patterns
from kg.text.rules import RULES
from models.polarity.priors import KEY

_SHIFTERS = 3  # kept for a term
_NUDGE = 1e-3  # the patterns pass over a polarity of 0 and a shift of 1


@dataclass(frozen=True)
class Design:
    """A term is a distinct concept with its shifters and rules. Arrays are padded with -1."""

    texts: sparse.csr_array  # how often each text has each term
    tokens: NDArray[np.int64]  # each text's length
    concept: NDArray[np.int64]  # each term's row among the entries, or past them its place in `fixed`
    fixed: NDArray[np.float32]  # polarities that are not learned: the graph's, and those that rules imply
    shifters: NDArray[np.int64]  # each term's, as rows among the entries
    chain: NDArray[np.int64]  # each term's row in `chains`
    chains: NDArray[np.int64]  # sequences of rules, as places in RULES


def draft_lexicon(entries: pd.DataFrame, graph: pd.DataFrame) -> Lexicon:
    """The entries as they stand, in which all that may be learned takes part, over the graph's other words."""
    polarity = entries["polarity"].mask((entries["polarity"] == 0) & (entries["listed"] != 0), _NUDGE)
    shift = entries["shift"].mask((entries["shift"] == 1) & entries["may_shift"], 1 - _NUDGE)
    seeds = entries[KEY].assign(polarity=polarity, shift=shift, origin="seed")
    others = graph[~graph["concept"].isin(entries["concept"]) & ~graph["concept"].str.contains("[ -]")]
    others = others[[*KEY, "polarity", "effect"]].assign(origin="diffusion")
    return Lexicon.from_frame(pd.concat([seeds, others], ignore_index=True), {"draft": 1.0})


def design(parses: Iterable[Parse], entries: pd.DataFrame, graph: pd.DataFrame) -> Design:
    patterns = Patterns(draft_lexicon(entries, graph))
    rows = {key: row for row, key in enumerate(zip(entries["concept"].tolist(), entries["pos"].tolist(), strict=True))}
    fixed: dict[float, int] = {}
    chains: dict[tuple[str, ...], int] = {}
    terms: dict[tuple[int, ...], int] = {}
    columns, ends, tokens = array("i"), [0], []
    for parse in parses:
        for matches in patterns.match(parse, find_denials(parse)):
            for _, _, _, entry, shifters, rules in matches:
                if entry.origin == "seed":
                    row = rows[entry.concept, entry.pos]
                else:
                    row = fixed.setdefault(entry.polarity, len(rows) + len(fixed))
                term: tuple[int, ...] = (row, chains.setdefault(tuple(rules), len(chains)))
                if shifters:  # an untried shifter can be told only by what it does to a polar concept
                    polar = abs(entry.polarity) >= POLAR
                    tried = [one for one in shifters if polar or abs(one.shift - 1) > 2 * _NUDGE]
                    term += tuple(rows[one.concept, one.pos] for one in tried[:_SHIFTERS])
                columns.append(terms.setdefault(term, len(terms)))
        ends.append(len(columns))
        tokens.append(len(parse.word))
    table = _padded(list(terms), 2 + _SHIFTERS)
    places = {name: place for place, name in enumerate(RULES)}
    return Design(
        sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), shape=(len(tokens), len(terms))),
        np.array(tokens),
        table[:, 0].copy(),
        np.array(list(fixed), np.float32),
        table[:, 2:].copy(),
        table[:, 1].copy(),
        _padded([tuple(places[name] for name in chain) for chain in chains], max(map(len, chains), default=0)),
    )


def _padded(rows: list[tuple[int, ...]], width: int) -> NDArray[np.int64]:
    return np.array([row + (-1,) * (width - len(row)) for row in rows], np.int64).reshape(len(rows), width)
