import hashlib
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from nltk.downloader import Downloader

from kg import resources
from kg.downloads import Reach, checksum, download, reaching
from kg.errors import KgError, UnreachableError
from kg.server import distribution
from loaders import sources


class Publisher(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/cut-short":
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Length", "1000")
        self.end_headers()
        return self.wfile.write(b"half")

    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder, and the loopback address that serves it. The cache is empty."""
    folder = tmp_path / "site"
    folder.mkdir()
    monkeypatch.setenv("KG_CACHE", str(tmp_path / "cache"))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Publisher, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(("name", "sha256"), [("cut-short", None), ("absent", None), ("whole", "0" * 64)])
def test_a_bad_download_leaves_nothing(site, tmp_path, name, sha256):
    (site[0] / "whole").write_bytes(b"content")
    with pytest.raises(KgError):
        download(f"{site[1]}/{name}", tmp_path / "into" / "file", sha256)
    assert not list((tmp_path / "into").iterdir())


def test_a_damaged_jar_is_fetched_again_from_the_mirror_unless_offline(site, tmp_path, monkeypatch):
    (site[0] / "a.jar").write_bytes(b"jar")
    (tmp_path / "neo4j.tsv").write_text(f"lib\ta.jar\t{hashlib.sha256(b'jar').hexdigest()}\n")
    monkeypatch.setattr(distribution, "DATA", tmp_path)
    monkeypatch.setenv("MVNW_REPOURL", site[1])
    jar = distribution.jars()["lib"][0]
    jar.write_bytes(b"ja")
    with reaching(Reach.NOBODY), pytest.raises(UnreachableError, match="--offline"):
        distribution.jars()
    assert distribution.jars()["lib"][0].read_bytes() == b"jar"


def test_conceptnet_comes_from_its_publisher_or_is_left_out(site, monkeypatch):
    monkeypatch.setitem(sources.INDEX["conceptnet"], "url", f"{site[1]}/assertions.csv.gz")

    def files(reach):
        with reaching(reach):
            found = sources.find(None, in_graph=["wordnet", "propbank"])
        return [file.name for source in found.sources for file in source.files]

    assert files(Reach.PUBLISHERS) == []
    (site[0] / "assertions.csv.gz").write_bytes(b"rows")
    assert files(Reach.NOBODY) == []
    assert files(Reach.PUBLISHERS) == files(Reach.NOBODY) == ["assertions.csv.gz"]


def test_nltk_parts_come_singly_from_their_publisher(site, tmp_path, monkeypatch):
    packages = ""
    for name in ("wordnet", "propbank", "verbnet3", "stopwords"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "README").write_text(name)
        archive = site[0] / shutil.make_archive(str(site[0] / name), "zip", tmp_path, name)
        packages += (
            f'<package id="{name}" subdir="corpora" url="{site[1]}/{name}.zip" sha256_checksum="{checksum(archive)}"/>'
        )
    (site[0] / "index.xml").write_text(f"<nltk_data><packages>{packages}</packages></nltk_data>")
    monkeypatch.setattr(Downloader, "DEFAULT_URL", f"{site[1]}/index.xml")
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", site[1])
    monkeypatch.setattr("nltk.data.path", [])
    with reaching(Reach.PUBLISHERS):
        assert (resources.nltk_folder("corpora/verbnet3") / "README").read_text() == "verbnet3"


def test_an_unreachable_registry_is_a_clear_error(site, monkeypatch):
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", site[1])
    with pytest.raises(UnreachableError, match="HTTP 404"):
        resources.parser_folder()
