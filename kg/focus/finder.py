"""The focus of every negation in a batch of texts."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from kg import weights
from kg.errors import UsageError
from kg.focus.candidates import Choice, find_candidates
from kg.focus.ranker import Ranker, describe
from kg.focus.roles import RoleLabeller
from kg.focus.settings import METHODS, FocusSettings
from kg.focus.topics import TopicModel
from kg.focus.word_graph import word_graphs
from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.text.negation import Denial
from kg.text.parse import Parse
from kg.text.results import Candidate, Focus, Negation, Span

_TOKENS_AT_ONCE = 12_000  # bounds the memory of a batch's graphs


class FocusFinder:
    def __init__(
        self, lexicon: Lexicon, home: Home, method: str = "fused", settings: FocusSettings | None = None
    ) -> None:
        if method not in METHODS:
            raise UsageError(f'There is no focus method "{method}". Choose {" or ".join(METHODS)}.')
        self.lexicon, self.home, self.method, self.settings = lexicon, home, method, settings or FocusSettings()

    @cached_property
    def labeller(self) -> RoleLabeller:
        return RoleLabeller.load(weights.locate("roles", self.home))

    @cached_property
    def topics(self) -> TopicModel:
        return TopicModel.load(weights.locate("topics", self.home))

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker.load(weights.locate("focus", self.home))

    def find(self, parses: Sequence[Parse], denials: Sequence[Sequence[Denial]]) -> list[list[Negation]]:
        """For each text, a negation for each of its denials, with the best candidate first."""
        if not any(denials):
            return [[] for _ in parses]
        choices = find_candidates(parses, denials, self.labeller, self.lexicon)
        scores = graph_scores(parses, choices, self.topics, self.settings)
        if self.method == "fused":
            scores = [
                self.ranker.probabilities(describe(parses[choice.text], choice, own)) if len(own) > 1 else own
                for choice, own in zip(choices, scores, strict=True)
            ]
        scored = zip(choices, scores, strict=True)
        return [
            [_negation(parse, denial, *next(scored)) for denial in found]
            for parse, found in zip(parses, denials, strict=True)
        ]


def graph_scores(
    parses: Sequence[Parse], choices: Sequence[Choice], topics: TopicModel, settings: FocusSettings
) -> list[list[float]]:
    """The paper's score of each candidate (eq. 10). One that has no rival scores 1, and needs no graph."""
    scores = [[1.0] * len(choice.candidates) for choice in choices]
    contested: dict[int, list[int]] = {}
    for at, choice in enumerate(choices):
        if len(choice.candidates) > 1:
            contested.setdefault(choice.text, []).append(at)
    for texts in _batches(list(contested), parses):
        graphs = word_graphs([parses[text] for text in texts], topics, settings)
        for graph, text in enumerate(texts):
            for at in contested[text]:
                scores[at] = [graphs.mean_score(graph, start, stop) for _, start, stop in choices[at].candidates]
    return scores


def ranking(scores: Sequence[float]) -> list[int]:
    """The candidates' numbers, the best first. Of two that tie the later wins, as English stresses a clause's end."""
    return sorted(range(len(scores)), key=lambda at: (round(scores[at], 9), at), reverse=True)


def _batches(texts: list[int], parses: Sequence[Parse]) -> Iterator[list[int]]:
    batch, tokens = [], 0
    for text in texts:
        batch.append(text)
        tokens += len(parses[text].word)
        if tokens >= _TOKENS_AT_ONCE or text == texts[-1]:
            yield batch
            batch, tokens = [], 0


def _negation(parse: Parse, denial: Denial, choice: Choice, scores: list[float]) -> Negation:
    candidates = []
    for at in ranking(scores):
        role, start, stop = choice.candidates[at]
        candidates.append(Candidate(parse.span(start, stop - 1), role, round(scores[at], 6)))
    focus = Focus(candidates[0].span, candidates[0].role) if candidates else None
    cue = Span(*denial.affix, parse.text[slice(*denial.affix)]) if denial.affix else _stretches(parse, denial.cue)[0]
    return Negation(cue, _stretches(parse, denial.scope), focus, tuple(candidates))


def _stretches(parse: Parse, tokens: Sequence[int]) -> tuple[Span, ...]:
    """Runs of neighbouring tokens. One mark of punctuation does not part a run."""
    if not tokens:
        return ()
    runs, first, last = [], tokens[0], tokens[0]
    for token in tokens:
        if token > last + 1 and (token > last + 2 or parse.pos[last + 1] != "PUNCT"):
            runs.append(parse.span(first, last))
            first = token
        last = token
    return (*runs, parse.span(first, last))
