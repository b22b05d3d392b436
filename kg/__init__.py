"""A three-level sentiment graph in Neo4j, and what your texts praise, fault and deny.

>>> import kg
>>> kg.analyze("The screen is gorgeous, but the battery is poor.").label
'negative'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kg.errors import KgError as KgError
    from kg.graph.api import lookup as lookup
    from kg.graph.api import query as query
    from kg.text.api import analyze as analyze
    from kg.text.api import analyze_frame as analyze_frame
    from kg.text.results import Analysis as Analysis
    from kg.texts.ingest import ingest as ingest
    from kg.views.api import report as report
    from kg.views.api import viz as viz

# Each name is imported on first use, so that `import kg` and `kg --help` cost nothing.
_MODULES = {
    "Analysis": "kg.text.results",
    "KgError": "kg.errors",
    "analyze": "kg.text.api",
    "analyze_frame": "kg.text.api",
    "ingest": "kg.texts.ingest",
    "lookup": "kg.graph.api",
    "query": "kg.graph.api",
    "report": "kg.views.api",
    "viz": "kg.views.api",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'kg' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
