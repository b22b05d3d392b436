"""Analysis from Python. It needs no database."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from kg import weights
from kg.errors import UsageError
from kg.focus.settings import FocusSettings
from kg.graph.connection import current_lexicon
from kg.home import Home
from kg.knowledge import lexicon
from kg.text.analyzer import Analyzer, analyze_batch
from kg.text.results import Analysis
from kg.text.workers import batched, map_batches

if TYPE_CHECKING:
    import pandas as pd

Engine = Literal["patterns", "hybrid"]
Method = Literal["fused", "paper"]
Place = Home | str | Path | None


@overload
def analyze(  # type: ignore[overload-overlap]
    texts: str,
    *,
    engine: Engine = ...,
    focus: Method = ...,
    settings: FocusSettings | None = ...,
    home: Place = ...,
    workers: int | None = ...,
    scheduler: str | None = ...,
) -> Analysis: ...
@overload
def analyze(
    texts: Iterable[str | None],
    *,
    engine: Engine = ...,
    focus: Method = ...,
    settings: FocusSettings | None = ...,
    home: Place = ...,
    workers: int | None = ...,
    scheduler: str | None = ...,
) -> list[Analysis]: ...
def analyze(
    texts: str | Iterable[str | None],
    *,
    engine: Engine = "patterns",
    focus: Method = "fused",
    settings: FocusSettings | None = None,
    home: Place = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Analysis | list[Analysis]:
    """The analysis of a text, or of each of several, in order. A missing value (None, NaN) is `unscored`."""
    if isinstance(texts, bytes | Mapping) or hasattr(texts, "columns") or not isinstance(texts, Iterable):
        raise UsageError(f"kg.analyze takes a text or texts, not {type(texts).__name__}. Of a table, pass one column.")
    given = [texts] if isinstance(texts, str) else texts
    rows = ((str(number), _text(value, number)) for number, value in enumerate(given, 1))
    analyzer = shared_analyzer(Home.find(home), engine, focus, settings)
    batches = map_batches(analyze_batch, batched(rows, lambda row: len(row[1])), analyzer, workers, scheduler)
    analyses = [analysis for batch in batches for analysis in batch]
    return analyses[0] if isinstance(texts, str) else analyses


def analyze_frame(
    texts: "str | Iterable[str | None] | pd.DataFrame", text_column: str | None = None, **options: Any
) -> "pd.DataFrame":
    """A row a text, with `Analysis`'s fields as columns. It keeps the index of a Series or a DataFrame.

    `options` are those of `analyze`.
    """
    import pandas as pd

    from kg.texts.table import from_frame

    index = texts.index if isinstance(texts, pd.Series | pd.DataFrame) else None
    if isinstance(texts, pd.DataFrame):
        texts = [row.text for row in from_frame(texts).texts([text_column] if text_column else None)]
    analyses = analyze([texts] if isinstance(texts, str) else texts, **options)
    columns = {name: [getattr(one, name) for one in analyses] for name in Analysis.__dataclass_fields__}
    return pd.DataFrame(columns, index=index)


def shared_analyzer(home: Home, engine: str, focus: str, settings: FocusSettings | None = None) -> Analyzer:
    """One analyzer for repeated calls, until the knowledge or the weights in force change."""
    current = current_lexicon(home)
    trained = tuple((file, file.stat().st_mtime_ns) for file in home.weights.glob(f"*/{weights.RECORD}"))
    return _analyzer(home, engine, focus, settings, (current.version, lexicon.newest(home.lexicon), trained))


@lru_cache(maxsize=4)
def _analyzer(home: Home, engine: str, focus: str, settings: FocusSettings | None, state: object) -> Analyzer:
    return Analyzer(lexicon.Lexicon.open(home), home, engine, focus, settings)


def _text(value: object, number: int) -> str:
    if isinstance(value, str):
        return str(value)
    if value is None or str(value) in ("nan", "<NA>", "NaT"):
        return ""
    raise UsageError(f"Text {number} is {type(value).__name__}, not str. Pass only strings and missing values.")
