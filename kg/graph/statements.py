"""Reading the Cypher files.

Two things are filled in, and neither is a value: `// include: area/name` lines, and `__LABEL__` or `__TYPE__`, which
must come from the schema's closed lists.
"""

import re
from functools import cache

from kg.graph.schema import CYPHER, labels, link_types


@cache
def statement(name: str, label: str | None = None, link_type: str | None = None) -> str:
    text = (CYPHER / f"{name}.cypher").read_text(encoding="utf-8")
    text = re.sub(r"(?m)^ *// include: (\S+)$", lambda line: statement(line[1]), text)
    for mark, given, allowed in (("__LABEL__", label, labels), ("__TYPE__", link_type, link_types)):
        if given is not None:
            if given not in allowed():
                raise ValueError(f"{given} is not in the schema")
            text = text.replace(mark, given)
    return text


def script(name: str) -> list[str]:
    """The statements of a file that holds several."""
    code = re.sub(r"(?m)^\s*//.*$", "", statement(name))
    return [part.strip() for part in code.split(";") if part.strip()]
