"""From counted mentions back to their sentences."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from kg.reports.results import Quote

Place = tuple[str, int]  # a document's kg_id, and a line of its digest
Fetch = Callable[[list[str], list[list[int]]], Iterable[dict[str, Any]]]  # runs reports/quoted.cypher
_LONGEST = 400
_READABLE = 180  # longer sentences are quoted only for want of shorter ones
_BATCH = 2000


def quotes_at(places: Sequence[Place], fetch: Fetch) -> Iterator[tuple[Place, Quote]]:
    """The quotation at each place, a document at a time. A document that has since been removed gives none."""
    lines = defaultdict(list)
    for key, line in dict.fromkeys(places):
        lines[key].append(line)
    keys = list(lines)
    for first in range(0, len(keys), _BATCH):
        batch = keys[first : first + _BATCH]
        for row in sorted(fetch(batch, [lines[key] for key in batch]), key=lambda row: row["row"]):
            key = batch[row["row"]]
            for line, span in zip(lines[key], row["spans"], strict=True):
                if span:
                    yield (key, line), _quote(row["id"], row["text"], *span)


def _quote(document: str, text: str, opening: int, closing: int, start: int, end: int) -> Quote:
    opening = max(opening, min(start - _LONGEST // 3, closing - _LONGEST))
    closing = min(closing, opening + _LONGEST)
    return Quote(document, text[opening:closing], start - opening, min(end, closing) - opening)


class Quoter:
    """Takes a report's hundreds of requests for quotations, and answers them together."""

    def __init__(self, each: int) -> None:
        self.each = each
        self._requests: list[tuple[Sequence[Place], list[Quote]]] = []

    def request(self, candidates: Sequence[Place]) -> list[Quote]:
        """A list that `answer` will fill from the candidates, which come best first."""
        self._requests.append((candidates, []))
        return self._requests[-1][1]

    def answer(self, fetch: Fetch) -> None:
        found = dict(quotes_at([place for candidates, _ in self._requests for place in candidates], fetch))
        for candidates, quotes in self._requests:
            distinct: dict[str, Quote] = {}
            for quote in filter(None, map(found.get, candidates)):
                distinct.setdefault(quote.text, quote)
            quotes += sorted(distinct.values(), key=lambda quote: len(quote.text) > _READABLE)[: self.each]
