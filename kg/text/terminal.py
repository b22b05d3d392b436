"""An analysis for people: the text coloured by its evidence, and the trail that adds up to the score."""

from collections.abc import Iterator
from io import StringIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from kg.commands.console import printable
from kg.text.hybrid import CLASSIFIER
from kg.text.results import Analysis, Evidence, Negation, Span
from kg.text.verdict import STRONG

# Blue and orange can be told apart with any colour vision.
_COLOURS = {"positive": "dodger_blue1", "negative": "dark_orange", "mixed": "magenta"}
_QUOTE = 60  # characters
_COLUMN = 28


def render(analyses: list[Analysis], named: bool, runners_up: bool, colour: bool) -> str:
    """`named` shows each text's id. The terminal wraps long lines, so a pipe gets each text whole."""
    out = StringIO()
    console = Console(file=out, force_terminal=colour, color_system="256" if colour else None, soft_wrap=True)
    for analysis in analyses:
        console.print(Text("\n").join(_lines(analysis, named, runners_up)), end="\n\n" if named else "\n")
    return out.getvalue()


def _lines(analysis: Analysis, named: bool, runners_up: bool) -> Iterator[Text]:
    yield Text.assemble((f"[{_plain(analysis.id)}] " if named else "", "dim"), _marked(analysis))
    if analysis.label == "unscored":
        yield Text.assemble(("unscored", "bold"), "  not English, or no words")
        return
    label = (analysis.label, f"bold {_COLOURS.get(analysis.label, '')}")
    yield Text.assemble(label, f"  polarity {analysis.polarity:+.2f}  score {analysis.score:+.2f}")
    width = min(_COLUMN, max((cell_len(_quote(row.span)) for row in analysis.evidence), default=0))
    for row in analysis.evidence:
        yield _evidence(row, width)
    for negation in analysis.negations:
        yield from _negation(negation, runners_up)
    for aspect in analysis.aspects:
        verdict = (f"{aspect.label} {aspect.polarity:+.2f}", _COLOURS.get(aspect.label, ""))
        yield Text.assemble(("  aspect    ", "dim"), f"{_plain(aspect.name)}: ", verdict)


def _marked(analysis: Analysis) -> Text:
    text = Text(printable(analysis.text))
    for row in analysis.evidence:
        if row.concept != CLASSIFIER and abs(row.contribution) >= STRONG / 2:
            text.stylize(_colour(row.contribution), row.span.start, row.span.end)
    for negation in analysis.negations:
        text.stylize("bold", negation.cue.start, negation.cue.end)
        for span in negation.scope:
            text.stylize("italic", span.start, span.end)
        if negation.focus:
            text.stylize("underline", negation.focus.span.start, negation.focus.span.end)
    return text


def _evidence(row: Evidence, width: int) -> Text:
    quote = _quote(row.span)
    source = _plain(row.concept) + (f" → {_plain(row.primitive)}" if row.primitive else "")
    factors = "".join(f" × {rule.factor:.2g} {_plain(rule.name)}" for rule in row.rules)
    return Text.assemble(
        (f"  {row.contribution:+.2f}", _colour(row.contribution)),
        f"  {quote}{' ' * (width - cell_len(quote))}  ",
        (f"{source} {row.polarity:+.2f}{factors}", "dim"),
    )


def _negation(negation: Negation, runners_up: bool) -> Iterator[Text]:
    line = Text.assemble(("  negation  ", "dim"), (_quote(negation.cue), "bold"))
    if negation.scope:
        line.append("  scope ", "dim").append(" … ".join(map(_quote, negation.scope)), "italic")
    if negation.focus:
        line.append("  focus ", "dim").append(_quote(negation.focus.span), "underline")
        line.append(f" {negation.focus.role}", "dim")
    yield line
    for one in negation.candidates if runners_up else ():
        yield Text.assemble((f"            {one.score:.3f}  ", "dim"), _quote(one.span), (f" {one.role}", "dim"))


def _colour(contribution: float) -> str:
    return _COLOURS["positive" if contribution > 0 else "negative"]


def _plain(text: str) -> str:
    return printable(" ".join(text.split()))


def _quote(span: Span) -> str:
    text = _plain(span.text)
    return f'"{text if len(text) <= _QUOTE else text[: _QUOTE - 1] + "…"}"'
