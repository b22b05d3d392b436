"""One HTML file that holds its own style, scripts and data, and asks nothing of any host."""

import html
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import orjson

from kg.errors import KgError

ASSETS = Path(__file__).parent / "assets"
View = Literal["atlas", "document", "report"]
_GRAPH = ("vendor/cytoscape.min.js", "page.js", "saving.js", "canvas.js")
_FILES: dict[View, tuple[str, ...]] = {
    "atlas": ("page.css", "graph.css", *_GRAPH, "map.js", "figure.js", "atlas.js"),
    "document": ("page.css", "graph.css", *_GRAPH, "document.js"),
    "report": ("page.css", "report.css", "page.js", "charts.js", "report.js"),
}


@dataclass(frozen=True)
class Page:
    """A page to save, or to show as the value of a notebook's cell."""

    title: str
    view: View
    data: Any = field(repr=False)

    @property
    def html(self) -> str:
        def joined(suffix: str) -> str:
            return "\n".join((ASSETS / name).read_text("utf-8") for name in _FILES[self.view] if name.endswith(suffix))

        # With no "<" in the data, no text of the user's can close its element.
        data = orjson.dumps(self.data, option=orjson.OPT_SERIALIZE_NUMPY).decode().replace("<", "\\u003c")
        frame = (ASSETS / "page.html").read_text("utf-8")
        return frame.format(title=html.escape(self.title), style=joined(".css"), data=data, script=joined(".js"))

    def save(self, path: str | Path) -> Path:
        path = Path(path).expanduser().absolute()
        if path.suffix.lower() not in (".html", ".htm"):
            raise KgError(f"{path} is not named as a web page. End its name with .html.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(self.html, "utf-8")
        except OSError as error:
            raise KgError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
        return path

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="{html.escape(self.title)}" sandbox="allow-scripts allow-downloads" '
            f'style="width:100%;height:720px;border:1px solid #ddd" srcdoc="{html.escape(self.html)}"></iframe>'
        )
