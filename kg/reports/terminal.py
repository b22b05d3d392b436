"""A report for the terminal. Users' text goes in as `Text`, so none of it is read as markup."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from kg.commands.console import printable
from kg.reports.changes import LEAST_DOCUMENTS
from kg.reports.results import Agreement, Breakdown, Comparison, Findings, Group, Quote, Tally

_BAR = 16
_BLOCKS = {"negative": ("█", "dark_orange3"), "mixed": ("▒", "grey58"), "neutral": ("░", "grey58")}
_BLOCKS["positive"] = ("▓", "dodger_blue2")
_TOPICS = {"complaint": "complaints about", "praise": "praise for", "denial": "does not work:"}
Cell = str | Text


def print_findings(findings: Findings) -> None:
    console = Console(highlight=False)
    for block in _blocks(findings):
        console.print(block)


def print_quotes(quotes: Iterable[Quote]) -> None:
    console = Console(highlight=False, soft_wrap=True)
    for quote in quotes:
        console.print(Text.assemble(_text(quote.document, "dim"), "  ", _quoted(quote)))


def _blocks(findings: Findings) -> Iterator[RenderableType]:
    overall = findings.overall
    yield _text(f"{findings.collection}: {findings.documents:,} documents {findings.selection}".strip(), "bold")
    yield _text(", ".join(f"{tally.documents:,} {label}" for label, tally in overall.labels.items() if tally.documents))
    yield from (_text(note, "yellow") for note in findings.notes)
    if findings.comparison:
        yield from _comparison(findings.comparison)
    for breakdown in findings.breakdowns:
        yield from _breakdown(f"Polarity by {breakdown.by}", breakdown)
    yield from _ranking("Complaints", "aspect", findings.complaints)
    yield from _ranking("Praise", "aspect", findings.praise)
    yield from _ranking("What does not work, by the focus of negation", "focus", findings.denials)
    yield from _inline("Moods", findings.moods)
    yield from _inline("Primitives", findings.primitives)
    if findings.agreement:
        yield from _agreement(findings.agreement)
    yield from _inline("Unknown words, perhaps worth a `kg set WORD POLARITY`", findings.unknown_words)
    example = (findings.complaints or [overall.labels["negative"]])[0]
    yield _text(f"\nThe sentences behind a number: {example.command}\nA page with charts: --out report.html", "dim")


def _comparison(comparison: Comparison) -> Iterator[RenderableType]:
    before, after = comparison.before, comparison.after
    yield _heading(f"What changed from {_named(before)} to {_named(after)}, in shares of documents")
    if not comparison.changes:
        yield _text(f"Nothing that {LEAST_DOCUMENTS} or more documents mention moved by more than chance would.")
        return
    rows: list[Sequence[Cell]] = [
        (
            _text("worse" if change.worse else "better", _BLOCKS["negative" if change.worse else "positive"][1]),
            f"{_TOPICS[change.topic]} {change.name}" + ("" if change.clear else " (may be chance)"),
            f"{_percent(change.before.share)} ({change.before.documents:,})",
            f"{_percent(change.after.share)} ({change.after.documents:,})",
            _example(change.after if change.points > 0 else change.before),
        )
        for change in comparison.changes
    ]
    yield _table(("", "what", before.name, after.name, "example"), rows, numeric=(2, 3))


def _breakdown(title: str, breakdown: Breakdown) -> Iterator[RenderableType]:
    yield _heading(title)
    rows: list[Sequence[Cell]] = [
        (
            _named(group),
            f"{group.documents:,}",
            "" if group.polarity is None else f"{group.polarity:+.2f}",
            _percent(group.labels["negative"].share),
            _bar(group),
            _percent(group.labels["positive"].share),
        )
        for group in breakdown.groups
    ]
    yield _table((breakdown.by, "documents", "polarity", "negative", "", "positive"), rows, numeric=(1, 2, 3, 5))
    if breakdown.left_out:
        yield _text(f"{breakdown.left_out:,} rarer values are left out. Raise --top to see them.", "dim")


def _ranking(title: str, heading: str, tallies: Sequence[Tally]) -> Iterator[RenderableType]:
    yield _heading(title)
    rows: list[Sequence[Cell]] = [
        (
            tally.name + (f" (not {', '.join(tally.denied)})" if tally.denied else ""),
            f"{tally.mentions:,}",
            _percent(tally.share),
            _example(tally),
        )
        for tally in tallies
    ]
    yield _table((heading, "mentions", "share", "example"), rows, numeric=(1, 2)) if rows else _text("None.")


def _inline(title: str, tallies: Sequence[Tally]) -> Iterator[RenderableType]:
    yield _heading(title)
    yield _text(", ".join(f"{tally.name} {tally.mentions:,}" for tally in tallies) or "None.")


def _agreement(agreement: Agreement) -> Iterator[RenderableType]:
    yield from _breakdown(f"Agreement with {agreement.column}", agreement.ratings)
    if agreement.share is not None:
        others = "; ".join(f"{tally.documents:,} {tally.name}" for tally in agreement.disagreeing)
        yield _text(f"{agreement.share:.0%} agree, of those clearly rated and clearly read ({others}).")
    if agreement.correlation is not None:
        yield _text(f"The rank correlation of rating and polarity is {agreement.correlation:.2f}.")


def _table(headings: Sequence[str], rows: Iterable[Sequence[Cell]], numeric: Sequence[int]) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for place, heading in enumerate(headings):
        number = place in numeric
        table.add_column(_text(heading), justify="right" if number else "left", no_wrap=number, overflow="fold")
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else _text(cell) for cell in row))
    return table


def _bar(group: Group) -> Text:
    bar, reached = Text(), 0.0
    for label, (block, colour) in _BLOCKS.items():
        reached += group.labels[label].share or 0
        bar.append(block * (round(reached * _BAR) - len(bar)), colour)
    return bar


def _example(tally: Tally) -> Text:
    return _quoted(tally.quotes[0]) if tally.quotes else Text()


def _quoted(quote: Quote) -> Text:
    text = _text(quote.text.replace("\n", " ").replace("\t", " "))
    text.stylize("bold", quote.start, quote.end)
    return text


def _named(group: Group) -> str:
    return group.name + (" (partial)" if group.partial else "")


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"


def _heading(title: str) -> Text:
    return _text(f"\n{title}", "bold")


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
