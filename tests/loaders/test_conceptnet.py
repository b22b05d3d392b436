import gzip

import pytest

from kg.errors import KgError
from loaders import conceptnet
from tests.miniature.sources import assertion


def load(tmp_path, content, name="assertions.csv"):
    file = tmp_path / name
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return conceptnet.load([file])


def edges(tables):
    return tables["links"][["start", "type", "end", "weight"]].values.tolist()


def test_senses_merge_into_the_heaviest_edge_and_keep_its_example(tmp_path):
    tables = load(
        tmp_path,
        assertion("IsA", "tea_kettle/n", "pot", 1.0, '*[[A tea kettle]] is a "[[pot]]" – for water')
        + assertion("IsA", "tea_kettle/n/wn/artifact", "pot/n", 2.5)
        + assertion("Synonym", "pot/n", "pot/v"),
    )
    assert edges(tables) == [["tea kettle", "IS_A", "pot", 2.5]]
    assert tables["links"]["example"].tolist() == ['A tea kettle is a "pot" – for water']


def test_negative_and_dbpedia_relations_keep_their_own_types(tmp_path):
    content = (
        assertion("NotDesires", "cat", "bath")
        + assertion("Desires", "cat", "bath")
        + assertion("dbpedia/knownFor", "cat", "nap")
    )
    assert {edge[1] for edge in edges(load(tmp_path, content))} == {"NOT_DESIRES", "DESIRES", "KNOWN_FOR"}


def test_urls_and_other_languages_are_counted_as_skipped(tmp_path):
    tables = load(
        tmp_path,
        assertion("ExternalURL", "kettle", "http://example.org/wiki/kettle")
        + assertion("Synonym", "kettle", "/c/fr/bouilloire")
        + assertion("Synonym", "/c/enm/ketel", "kettle")
        + assertion("IsA", "kettle", "pot"),
    )
    assert edges(tables) == [["kettle", "IS_A", "pot", 1.0]]
    assert tables["skipped"]["rows"].sum() == 3


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    content = assertion("IsA", "kettle", "pot") + assertion("IsA", "café", "place")
    assert edges(load(tmp_path, "\ufeff" + content.replace("\n", "\r\n\r\n"))) == edges(load(tmp_path, content))


@pytest.mark.parametrize(
    "bad",
    [
        b"only\tthree\tcolumns\n",
        assertion("IsA", "a", "b").encode()[:-8],
        assertion("IsA", "a", "b", "heavy").encode(),
        assertion("IsA", "café", "b").encode("latin-1"),
    ],
)
def test_a_damaged_row_is_refused_by_file_and_line(tmp_path, bad):
    with pytest.raises(KgError, match=r"assertions\.csv, line 60002:"):
        load(tmp_path, (assertion("IsA", "kettle", "pot") * 60_000 + "\n").encode() + bad)


def test_a_truncated_archive_is_refused(tmp_path):
    whole = gzip.compress("".join(assertion("IsA", f"thing_{n}", "pot") for n in range(500)).encode())
    with pytest.raises(KgError, match=r"assertions\.csv\.gz, line \d+: .*cut short"):
        load(tmp_path, whole[:-20], "assertions.csv.gz")
