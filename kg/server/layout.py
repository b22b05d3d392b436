"""What a server's folder must hold before a start: settings, plugins and Browser."""

import shutil
import zipfile
from pathlib import Path

from kg.downloads import filling
from kg.graph.schema import CYPHER
from kg.home import DATA
from kg.server.java import memory_mb


def configure(folder: Path, bolt: int, http: int) -> None:
    conf = folder / "conf"
    conf.mkdir(exist_ok=True)
    (folder / "import").mkdir(exist_ok=True)
    style = " ".join((CYPHER / "browser" / "kg.grass").read_text(encoding="utf-8").split())
    template = (DATA / "neo4j.conf").read_text(encoding="utf-8")
    text = template.format(bolt=bolt, http=http, pagecache=memory_mb() // 2, style=style)
    if (conf / "extra.conf").exists():
        text += (conf / "extra.conf").read_text(encoding="utf-8-sig")
    # Neo4j refuses a key that stands twice.
    by_key = {line.partition("=")[0].strip(): line for line in text.splitlines()}
    (conf / "neo4j.conf").write_text("\n".join(by_key.values()) + "\n", encoding="utf-8")
    (conf / "apoc.conf").write_text("apoc.custom.procedures.refresh=1000\n", encoding="utf-8")


def plugins(folder: Path, jars: list[Path]) -> list[Path]:
    """Neo4j looks for procedures only in its own folder, where users may add plugins too."""
    (folder / "plugins").mkdir(exist_ok=True)
    return [Path(shutil.copy(jar, folder / "plugins")) for jar in jars]


def browser(folder: Path, jar: Path) -> Path:
    """Neo4j serves Browser from one folder on the class path, so our style and guide go beside it."""
    overlay = folder / jar.stem
    if not overlay.exists():
        with filling(overlay) as draft, zipfile.ZipFile(jar) as files:
            files.extractall(draft)
    for file in (CYPHER / "browser").glob("*"):
        shutil.copyfile(file, overlay / "browser" / file.name)
    return overlay
