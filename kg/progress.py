"""Progress on standard error: a bar on a terminal, a line elsewhere."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(task: str, total: int | None = None, quiet: bool = False) -> Iterator[Callable[[int], None]]:
    """Yield a function that takes the amount of work just done."""
    if quiet:
        yield lambda amount: None
        return
    began = time.monotonic()
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            row = bar.add_task(escape(task), total=total)
            yield lambda amount: bar.advance(row, amount)
    else:
        yield lambda amount: None
    print(f"{task}: {time.monotonic() - began:.1f} s", file=sys.stderr, flush=True)
