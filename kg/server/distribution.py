"""Neo4j's jars: fetched once into the cache, and checked against their pinned sums before every use."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from kg.downloads import Reach, checksum, download, require
from kg.home import DATA, cache_folder
from kg.progress import progress

VERSION = "5.26.30"


def jars() -> dict[str, list[Path]]:
    """The jars by folder (`lib`, `plugins`, `web`). Any that is missing or damaged is fetched."""
    root = cache_folder() / "neo4j" / VERSION
    lines = (DATA / "neo4j.tsv").read_text(encoding="utf-8").splitlines()
    pinned = [line.split("\t") for line in lines if not line.startswith("#")]
    files = {root / folder / path.rpartition("/")[2]: (path, sha256) for folder, path, sha256 in pinned}
    wanted = [file for file, (_, sha256) in files.items() if not file.exists() or checksum(file) != sha256]
    if wanted:
        require(Reach.REGISTRIES, f"Neo4j {VERSION}")
        repository = _repository()

        def fetch(file: Path) -> None:
            path, sha256 = files[file]
            download(f"{repository}/{path}", file, sha256, quiet=True)

        with progress(f"Fetching Neo4j {VERSION}", len(wanted)) as advance, ThreadPoolExecutor(8) as threads:
            for _ in threads.map(fetch, wanted):
                advance(1)
    return {folder: [file for file in files if file.parent.name == folder] for folder in ("lib", "plugins", "web")}


def _repository() -> str:
    """The mirror that the Maven wrapper's variable names, else Maven Central."""
    from jgo.maven import MavenContext

    return str(os.environ.get("MVNW_REPOURL") or next(iter(MavenContext().remote_repos.values()))).rstrip("/")
