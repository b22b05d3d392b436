"""`kg.viz` and `kg.report`. Their results show inline in a notebook."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path
from typing import Any

from kg.errors import UsageError
from kg.graph.connection import connect
from kg.home import Home
from kg.reports.results import Findings
from kg.views.page import Page


@dataclass(frozen=True, repr=False)
class Report(Findings):
    """The findings, which can also be a page."""

    @property
    def page(self) -> Page:
        return Page(self.collection, "report", self)

    def save(self, path: str | Path) -> Path:
        return self.page.save(path)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def _repr_html_(self) -> str:
        return self.page._repr_html_()

    def __repr__(self) -> str:
        return f"Report(collection={self.collection!r}, documents={self.documents})"


def viz(
    name: str | None = None,
    collection: str | None = None,
    document: str | int | None = None,
    home: Home | str | Path | None = None,
) -> Page:
    """The map of all primitives; with `name`, a primitive's or word's surroundings; with `document`, its graph."""
    if name is not None and (collection is not None or document is not None):
        raise UsageError("A page shows a name or a document, not both. Leave one out.")
    if collection is not None and document is None:
        raise UsageError("A collection's page needs --document ID. For the whole collection, run `kg report`.")
    home = Home.find(home)
    with connect(home) as store:
        if document is not None:
            from kg.views.document import document_page

            return document_page(store, home, collection, str(document))
        from kg.views.atlas import figure_page, map_page

        return map_page(store) if name is None else figure_page(store, name)


def report(
    collection: str | None = None,
    *,
    by: str | Sequence[str] = (),
    where: str | Sequence[str] = (),
    since: str | date | None = None,
    until: str | date | None = None,
    compare: tuple[str, str] | None = None,
    date_column: str | None = None,
    rating_column: str | None = None,
    top: int = 20,
    home: Home | str | Path | None = None,
) -> Report:
    """What a collection's texts say. The arguments are the options of `kg report`, such as `where="stars<=2"`."""
    from kg.reports.findings import Question, make_findings

    by, where = ([value] if isinstance(value, str) else value for value in (by, where))
    first, last = (day.isoformat()[:10] if isinstance(day, date) else day for day in (since, until))
    question = Question(collection, by, where, first, last, compare, date_column, rating_column, top)
    with connect(Home.find(home)) as store:
        return Report(**vars(make_findings(store, question)))
