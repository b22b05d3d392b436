"""Start-up savings that are right only in kg's own processes, never in a program that imports kg."""

import gc
import sys
from types import ModuleType

_own_process = False


def own_process() -> None:
    """Declare that this process runs kg and nothing else."""
    global _own_process
    _own_process = True
    # Importing and analysing make millions of small objects and few cycles.
    gc.set_threshold(50_000, 20, 50)


def import_spacy() -> ModuleType:
    """spaCy imports torch if it can, for 3 s and 600 MB. In our own processes it finds none, and torch stays usable."""
    hide = _own_process and "torch" not in sys.modules
    if hide:
        sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import spacy
    finally:
        if hide:
            del sys.modules["torch"]
    return spacy
