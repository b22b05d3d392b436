import tarfile

import pytest

from kg.errors import KgError
from loaders import propbank


@pytest.fixture
def frames(sources):
    return sorted((sources / "propbank" / "frames").glob("*.xml"))


def test_both_layouts_give_rolesets_roles_and_aliases(frames):
    tables = propbank.load(frames)
    assert tables["Roleset"][["name", "verbnet", "examples"]].values.tolist() == [
        ["break.01", ["break-45.1"], ["The cat broke a plate ."]],
        ["fix.02", ["45.4"], ["A neighbour fixed the gate."]],
    ]
    roles = tables["Role"].set_index("name")
    assert "break.01 ARGM-LOC" in roles.index
    assert roles.loc[["break.01 ARG1", "fix.02 ARG1"], "thematic"].tolist() == ["patient", "patient"]
    evokes = tables["links"].query("type == 'EVOKES'")[["start", "pos"]].values.tolist()
    assert evokes == [["break", "verb"], ["broken", "adj"], ["fix", "verb"]]


def test_an_archive_reads_like_its_files_unless_it_is_cut_short(frames, tmp_path):
    archive = tmp_path / "propbank-frames.tar.gz"
    with tarfile.open(archive, "w:gz") as files:
        for file in frames:
            files.add(file, f"release/frames/{file.name}")
    assert propbank.load([archive])["Role"].equals(propbank.load(frames)["Role"])
    archive.write_bytes(archive.read_bytes()[:-200])
    with pytest.raises(KgError, match="cut short"):
        propbank.load([archive])


def test_broken_xml_names_its_line(tmp_path):
    (tmp_path / "a.xml").write_text("<frameset>\n<predicate>\n</frameset>")
    with pytest.raises(KgError, match=r"a\.xml, line 3"):
        propbank.load([tmp_path / "a.xml"])
