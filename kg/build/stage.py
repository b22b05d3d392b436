"""A stage of the build, and the tables that stages pass."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

Tables = dict[str, pd.DataFrame]
"""Tables by name.

- A node label (`Concept`): one row a node, keyed by `name`; the other columns become properties. Stages give different
  columns, which are joined. A link's ends need no row.
- `links`: the columns of `LINK_KEY`; any others become properties, and a missing value is left out.
- Any other name: passed to later stages, never stored. Stages' rows are appended.
"""

LINK_KEY = ["start_label", "start", "type", "end_label", "end"]


@dataclass(frozen=True)
class Stage:
    """`run` takes the merged tables of all stages before it, and returns only what it adds.

    In merged tables `links` also has `source`, the name of the stage that gave the link, and each node has `sources`.
    The result is cached by a hash of the inputs, `settings` (which must hold the fingerprint of any weights) and the code.
    """

    name: str
    run: Callable[[Tables], Tables]
    settings: Mapping[str, Any] = field(default_factory=dict)


def links(frame: pd.DataFrame, start_label: str, end_label: str, kind: str | None = None) -> pd.DataFrame:
    """A `links` table from a frame with `start`, `end`, properties and, unless `kind` is given, `type`."""
    frame = frame.assign(start_label=start_label, end_label=end_label, **({"type": kind} if kind else {}))
    return frame[LINK_KEY + [column for column in frame if column not in LINK_KEY]]
