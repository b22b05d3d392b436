"""Sentences with their aspects marked, as the analyser reads them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kg.focus.finder import FocusFinder
from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.resources import nltk_folder
from kg.text import parser
from kg.text.negation import Denial, find_denials
from kg.text.parse import Parse
from kg.text.patterns import Patterns, Term
from kg.text.results import Negation
from models import labelled
from models.labelled import AspectTerm
from models.leaks import Leaks


class Marked(NamedTuple):
    domain: str
    parse: Parse
    terms: list[Term]
    denials: list[Denial]
    negations: list[Negation]
    aspects: dict[range, int | None]  # each aspect's tokens and its label


def training_examples(data: Path, lexicon: Lexicon, home: Home) -> list[Marked]:
    leaks = Leaks.load(data)
    rows = [
        (domain, text, terms)
        for name, domain in (("Restaurants_Train", "restaurant"), ("Laptops_Train", "laptop"))
        for text, terms in labelled.semeval(data, name)
    ]
    for folder in (data / "hu-liu/original", nltk_folder("corpora/product_reviews_2")):
        for text, features in labelled.product_features(folder):
            # This set marks only what is judged, so a sentence without a mark may still name an aspect.
            if terms := _located(text, features):
                rows.append(("product", text, terms))
    return mark([row for row in rows if row[1] not in leaks], lexicon, home)


def mark(rows: Sequence[tuple[str, str, list[AspectTerm]]], lexicon: Lexicon, home: Home) -> list[Marked]:
    """From (domain, text, aspects) rows."""
    parses, patterns = parser.parse([text for _, text, _ in rows], home), Patterns(lexicon)
    denials = [find_denials(parse) for parse in parses]
    negations = FocusFinder(lexicon, home).find(parses, denials)
    return [
        Marked(domain, parse, patterns.weigh(parse, denied), denied, negated, _in_tokens(parse, terms))
        for (domain, _, terms), parse, denied, negated in zip(rows, parses, denials, negations, strict=True)
    ]


def _in_tokens(parse: Parse, terms: list[AspectTerm]) -> dict[range, int | None]:
    spans = {range(bisect_right(parse.end, start), bisect_left(parse.start, end)): label for start, end, label in terms}
    return {span: spans[span] for span in sorted(filter(None, spans), key=lambda span: span.start)}


def _located(text: str, features: dict[str, int]) -> list[AspectTerm]:
    """The features' places in the text, or nothing if one is only implied."""
    starts = {name: text.lower().find(name) for name in features}
    if -1 in starts.values():
        return []
    return [AspectTerm(start, start + len(name), 1 if features[name] > 0 else -1) for name, start in starts.items()]
