"""A spaCy component: `nlp.add_pipe("kg")` sets `doc._.polarity`, `label`, `negations`, `aspects` and `analysis`.

It reads `doc.text` with kg's own parser, so it gives the same result in any pipeline, a blank one too. The Doc stores
the analysis as JSON, which `Doc.to_bytes`, `DocBin` and `nlp.pipe(n_process=...)` can all carry.
"""

import dataclasses
import typing
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice
from typing import Any

import orjson
from spacy.language import Language
from spacy.tokens import Doc

from kg.text.results import Analysis

_KEY = "kg.analysis"
_FIELDS = ("polarity", "label", "negations", "aspects")
_hints = cache(typing.get_type_hints)


class Component:
    def __init__(self, engine: str, focus: str, home: str | None) -> None:
        self._options: dict[str, Any] = {"engine": engine, "focus": focus, "home": home, "workers": 1}

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        # spaCy imports this module for every pipeline that it makes, so the analyser waits until it is wanted.
        from kg.text.api import analyze

        _add_extensions()
        docs = iter(docs)
        while batch := list(islice(docs, batch_size)):
            for doc, analysis in zip(batch, analyze([doc.text for doc in batch], **self._options), strict=True):
                doc.user_data[_KEY] = orjson.dumps(analysis)
                yield doc


@Language.factory("kg", default_config={"engine": "patterns", "focus": "fused", "home": None})
def make_component(nlp: Language, name: str, engine: str, focus: str, home: str | None) -> Component:
    _add_extensions()
    return Component(engine, focus, home)


def _add_extensions() -> None:
    Doc.set_extension("analysis", getter=partial(_get, None), force=True)
    for name in _FIELDS:
        Doc.set_extension(name, getter=partial(_get, name), force=True)


def _get(field: str | None, doc: Doc) -> Any:
    if _KEY not in doc.user_data:
        return None
    stored = orjson.loads(doc.user_data[_KEY])
    return _typed(_hints(Analysis)[field], stored[field]) if field else _typed(Analysis, stored)


def _typed(hint: Any, value: Any) -> Any:
    """The result type that JSON was made from."""
    if isinstance(value, list):
        return tuple(_typed(typing.get_args(hint)[0], item) for item in value)
    if not isinstance(value, dict):
        return value
    kind: Any = hint if dataclasses.is_dataclass(hint) else typing.get_args(hint)[0]
    return kind(**{name: _typed(inner, value[name]) for name, inner in _hints(kind).items()})
