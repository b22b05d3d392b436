"""Start-up savings that are right only in kg's own processes, never in a program that imports kg."""

import gc
import sys
from importlib import import_module
from types import ModuleType

_own_process = False


def own_process() -> None:
    """Declare that this process runs kg and nothing else."""
    global _own_process
    _own_process = True
    # Importing and analysing make millions of small objects and few cycles.
    gc.set_threshold(50_000, 20, 50)


def import_without(module: str, *hidden: str) -> ModuleType:
    """Import a module that would import large optional packages. In our own processes it finds none of them.

    They stay importable afterwards. spaCy would spend 3 s and 600 MB on torch.
    """
    absent = [name for name in hidden if _own_process and name not in sys.modules]
    sys.modules.update(dict.fromkeys(absent))  # type: ignore[arg-type]
    try:
        return import_module(module)
    finally:
        for name in absent:
            del sys.modules[name]
