"""From texts to analyses: parse, negations, sentic patterns, the classifier if asked, foci and aspects."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from kg.errors import UsageError
from kg.focus.finder import FocusFinder
from kg.focus.settings import FocusSettings
from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.text import parser
from kg.text.aspects import AspectFinder
from kg.text.hybrid import Hybrid
from kg.text.negation import Denial, find_denials
from kg.text.parse import Parse
from kg.text.patterns import Patterns, Term
from kg.text.results import Analysis, Negation, Sentence
from kg.text.verdict import judge
from kg.text.workers import batched

ENGINES = ("patterns", "hybrid")


@dataclass(frozen=True, slots=True)
class Reading:
    """An analysis with the parse and the denials that it came from."""

    analysis: Analysis
    parse: Parse
    denials: list[Denial]


class Analyzer:
    """Models load on first use, so one that only hands work to other processes costs little."""

    def __init__(
        self,
        lexicon: Lexicon,
        home: Home,
        engine: str = "patterns",
        focus: str = "fused",
        settings: FocusSettings | None = None,
    ) -> None:
        if engine not in ENGINES:
            raise UsageError(f'There is no engine "{engine}". Choose {" or ".join(ENGINES)}.')
        self.lexicon, self.home, self.engine, self.focus, self.settings = lexicon, home, engine, focus, settings
        self.focus_finder = FocusFinder(lexicon, home, focus, settings)

    @cached_property
    def patterns(self) -> Patterns:
        return Patterns(self.lexicon)

    @cached_property
    def aspect_finder(self) -> AspectFinder:
        return AspectFinder(self.lexicon, self.home)

    @cached_property
    def hybrid(self) -> Hybrid | None:
        return Hybrid(self.lexicon, self.home) if self.engine == "hybrid" else None

    def analyze(self, texts: Sequence[str], ids: Sequence[str] | None = None) -> list[Analysis]:
        """One analysis a text. Without ids, texts are numbered from 1."""
        return [reading.analysis for batch in _batches(texts, ids) for reading in self._read(batch)]

    def read(self, texts: Sequence[str], ids: Sequence[str] | None = None) -> list[Reading]:
        return [reading for batch in _batches(texts, ids) for reading in self._read(batch)]

    def _read(self, batch: list[tuple[str, str]]) -> list[Reading]:
        parses = parser.parse([text for _, text in batch], self.home)
        denials = [find_denials(parse) for parse in parses]
        terms = [self.patterns.weigh(parse, found) for parse, found in zip(parses, denials, strict=True)]
        if self.hybrid:
            terms = self.hybrid.amend(parses, terms)
        negations = self.focus_finder.find(parses, denials)
        return [
            Reading(self._analysis(name, parse, weighed, denied, negated), parse, denied)
            for (name, _), parse, weighed, denied, negated in zip(batch, parses, terms, denials, negations, strict=True)
        ]

    def _analysis(
        self, name: str, parse: Parse, terms: list[Term], denials: list[Denial], negations: list[Negation]
    ) -> Analysis:
        by_sentence: list[list[float]] = [[] for _ in parse.sentences]
        for term in terms:
            by_sentence[term.sentence].append(term.evidence.contribution)
        sentences = tuple(
            Sentence(parse.span(tokens[0], tokens[-1]), *judge(contributions, len(tokens), self.lexicon)[1:])
            for tokens, contributions in zip(parse.sentences, by_sentence, strict=True)
        )
        evidence = tuple(term.evidence for term in terms)
        score, polarity, label = judge([row.contribution for row in evidence], len(parse.word), self.lexicon)
        aspects = tuple(self.aspect_finder.find(parse, terms, denials, negations)) if parse.word else ()
        return Analysis(name, parse.text, label, score, polarity, sentences, evidence, tuple(negations), aspects)


def analyze_batch(analyzer: Analyzer, batch: list[tuple[str, str]]) -> list[Analysis]:
    """The analyses of ids and texts, in the form that `map_batches` calls."""
    return analyzer.analyze([text for _, text in batch], [name for name, _ in batch])


def _batches(texts: Sequence[str], ids: Sequence[str] | None) -> list[list[tuple[str, str]]]:
    names = map(str, range(1, len(texts) + 1)) if ids is None else ids
    return list(batched(zip(names, texts, strict=True), size=lambda row: len(row[1])))
