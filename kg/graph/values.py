"""Neo4j's values as plain Python ones, fit for JSON and for a DataFrame."""

from typing import Any

from neo4j.graph import Node, Path, Relationship
from neo4j.time import Date, DateTime, Duration, Time


def plain(value: Any) -> Any:
    """A node is its properties with `labels`, a link its properties with `type`, and a path its `nodes` and `links`."""
    match value:
        case Node():
            return {"labels": sorted(value.labels), **plain(dict(value))}
        case Relationship():
            return {"type": value.type, **plain(dict(value))}
        case Path():
            return {"nodes": plain(value.nodes), "links": plain(value.relationships)}
        case Date() | DateTime() | Time():
            return value.to_native()
        case Duration():
            return value.iso_format()
        case dict():
            return {key: plain(item) for key, item in value.items()}
        case list() | tuple():
            return [plain(item) for item in value]
    return value


def brief(value: Any) -> Any:
    """The same for people: nodes by their names, and paths as arrows."""
    match value:
        case Node():
            return f"({value.get('name', value.get('id', value.get('lemma', ':'.join(sorted(value.labels)))))})"
        case Relationship():
            return f"[{value.type}]"
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            arrows = (
                f"-{brief(link)}->{brief(node)}" if link.end_node == node else f"<-{brief(link)}-{brief(node)}"
                for link, node in steps
            )
            return brief(value.start_node) + "".join(arrows)
        case list():
            return f"[{', '.join(str(brief(item)) for item in value)}]"
    return plain(value)
