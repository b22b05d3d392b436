"""Language data and pretrained models, fetched into the cache on first use."""

import os
import shutil
import tarfile
import tempfile
import tomllib
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from kg.downloads import PATIENCE, REACH, Reach, download, filling, once, require
from kg.errors import KgError, UnreachableError
from kg.home import DATA, cache_folder
from kg.progress import progress

_HUB_FILES = ["model.safetensors", "config.json", "tokenizer*", "vocab*", "merges.txt", "special*"]


@cache
def _packages() -> dict[str, Any]:
    return tomllib.loads((DATA / "packages.toml").read_text(encoding="utf-8"))


def parser_folder() -> Path:
    """spaCy's small English model."""
    package = _packages()["parser"]
    folder = cache_folder() / "parser" / Path(package["folder"]).name

    def fetch() -> None:
        from rattler.package_streaming import extract

        with _conda_package(package, "spaCy's English model") as archive, filling(folder) as draft:
            extract(archive, archive.parent / "unpacked")
            shutil.copytree(archive.parent / "unpacked" / package["folder"], draft, dirs_exist_ok=True)

    return once(folder, fetch)


def nltk_folder(part: str) -> Path:
    """A part of NLTK's data, such as `corpora/wordnet`. NLTK's own loaders find it too."""
    root = cache_folder() / "nltk_data"
    folder = once(root / part, lambda: _fetch_nltk(root, part))
    trust_nltk(root)
    return folder


def trust_nltk(folder: Path) -> None:
    """NLTK reads only below the folders on its path."""
    import nltk

    if str(folder) not in nltk.data.path:
        nltk.data.path.insert(0, str(folder))


@cache
def wordnet(folder: Path | None = None) -> Any:
    """NLTK's reader of a WordNet database, by default version 3.0."""
    from nltk.corpus.reader import WordNetCorpusReader

    class English(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """Only other languages need the mapping between versions, which takes seconds."""

    if folder:
        trust_nltk(folder)
    with warnings.catch_warnings(action="ignore"):
        return English(str(folder or nltk_folder("corpora/wordnet")), None)


def hub_folder(model: str) -> Path:
    """A model from the Hugging Face hub, in the hub's own cache."""
    from huggingface_hub import snapshot_download

    with suppress(OSError):
        folder = Path(snapshot_download(model, allow_patterns=_HUB_FILES, local_files_only=True))
        if (folder / "model.safetensors").exists() and (folder / "config.json").exists():
            return folder
    require(Reach.REGISTRIES, model)
    try:
        return Path(snapshot_download(model, allow_patterns=_HUB_FILES))
    except Exception as error:  # the hub's client passes on its HTTP library's errors, which share no base with its own
        raise UnreachableError(
            f"{model} could not be fetched from the model hub ({type(error).__name__}). "
            "Check the network, HTTPS_PROXY and HF_ENDPOINT."
        ) from error


@contextmanager
def _conda_package(package: dict[str, Any], thing: str) -> Iterator[Path]:
    from rattler import Channel, ChannelConfig

    require(Reach.REGISTRIES, thing)
    mirror = os.environ.get("CONDA_CHANNEL_ALIAS")
    channel = Channel("conda-forge", ChannelConfig(mirror.rstrip("/") + "/") if mirror else ChannelConfig())
    with tempfile.TemporaryDirectory(dir=cache_folder(), prefix=".partial-") as scratch:
        archive = Path(scratch) / Path(package["file"]).name
        download(f"{channel.base_url.rstrip('/')}/{package['file']}", archive, package["sha256"])
        yield archive


def _fetch_nltk(root: Path, part: str) -> None:
    package = _packages()["nltk"]
    wanted = package["building"] + ([] if part in package["building"] else [part, *package["training"]])
    missing = [name for name in dict.fromkeys(wanted) if not (root / name).exists()]
    with tempfile.TemporaryDirectory(dir=root, prefix=".partial-") as scratch:
        if not (REACH.get() == Reach.PUBLISHERS and _from_nltk_project(missing, Path(scratch))):
            _from_conda(package, missing, Path(scratch))
        if not (Path(scratch) / part).exists():
            raise KgError(f"NLTK's data has no part {part}.")
        for name in missing:
            (root / name).parent.mkdir(exist_ok=True)
            (Path(scratch) / name).rename(root / name)


def _from_nltk_project(parts: list[str], folder: Path) -> bool:
    """The publisher serves each part alone, in a few megabytes, and lists its checksum."""
    from xml.etree import ElementTree

    from nltk.downloader import Downloader

    try:
        download(Downloader.DEFAULT_URL, folder / "index.xml", None, PATIENCE, quiet=True)
        listed = {
            f"{p.get('subdir')}/{p.get('id')}": p for p in ElementTree.parse(folder / "index.xml").iter("package")
        }
        for part in parts:
            archive = folder / f"{part}.zip"
            download(listed[part].attrib["url"], archive, listed[part].attrib["sha256_checksum"], PATIENCE)
            with zipfile.ZipFile(archive) as files:
                files.extractall(archive.parent)
    except (UnreachableError, KeyError, ElementTree.ParseError):
        return False
    return True


def _from_conda(package: dict[str, Any], parts: list[str], folder: Path) -> None:
    prefixes = tuple(f"{package['folder']}/{part}/" for part in parts)
    with (
        _conda_package(package, "NLTK's data (WordNet)") as archive,
        progress("Unpacking NLTK's data"),
        tarfile.open(archive, "r:bz2") as files,
    ):
        for member in files:
            if member.name.startswith(prefixes) and member.isfile() and (content := files.extractfile(member)):
                target = folder / Path(member.name).relative_to(package["folder"])
                # NLTK refuses files and folders that others can change.
                for parent in reversed(target.relative_to(folder).parents):
                    (folder / parent).mkdir(mode=0o755, exist_ok=True)
                target.touch(mode=0o644)
                target.write_bytes(content.read())
