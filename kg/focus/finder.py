"""The focus of every negation in a batch of texts."""

from collections.abc import Sequence

from kg.focus.settings import FocusSettings
from kg.home import Home
from kg.knowledge.lexicon import Lexicon
from kg.text.negation import Denial
from kg.text.parse import Parse
from kg.text.results import Focus, Negation


class FocusFinder:
    def __init__(
        self, lexicon: Lexicon, home: Home, method: str = "fused", settings: FocusSettings | None = None
    ) -> None:
        self.method, self.settings = method, settings or FocusSettings()

    def find(self, parses: Sequence[Parse], denials: Sequence[Sequence[Denial]]) -> list[list[Negation]]:
        return [
            [
                Negation(
                    parse.span(denial.cue[0], denial.cue[0]),
                    (parse.span(denial.scope[0], denial.scope[-1]),) if denial.scope else (),
                    None if denial.event is None else Focus(parse.span(denial.event, denial.event), "V"),
                    (),
                )
                for denial in found
            ]
            for parse, found in zip(parses, denials, strict=True)
        ]
