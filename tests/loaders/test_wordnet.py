import pytest

from kg.errors import KgError
from loaders import affect, wordnet
from tests.miniature.sources import write_wordnet


def test_wordnet_gives_lexical_links_and_named_instances(sources):
    tables = wordnet.load([sources / "wordnet" / "data.noun"])
    found = {tuple(row) for row in tables["links"][["start_label", "start", "type", "end"]].values}
    assert found >= {
        ("Concept", "mend", "SYNONYM", "repair"),
        ("Concept", "broken", "ANTONYM", "intact"),
        ("Concept", "fed up", "SIMILAR_TO", "bad"),
        ("Concept", "noodle", "IS_A", "food"),
        ("Concept", "mice", "FORM_OF", "mouse"),
        ("Entity", "Lisbon", "IS_A", "city"),
    }
    concepts = tables["Concept"].set_index("name")
    assert "lisbon" not in concepts.index
    assert concepts.loc["illness", "canonical"] == "disease"


def test_a_damaged_wordnet_is_an_error(tmp_path):
    write_wordnet(tmp_path)
    (tmp_path / "data.verb").write_bytes((tmp_path / "data.verb").read_bytes()[:540])
    with pytest.raises(KgError, match="damaged"):
        wordnet.load([tmp_path / "data.noun"])


def test_affect_reads_its_table(sources):
    concepts = affect.load([sources / "affect" / "wnaffect.tsv"])["Concept"].set_index("name")
    assert concepts.loc["fed up"].tolist() == [["dislike"], "negative"]


def test_affect_reads_its_xml(tmp_path):
    offset = wordnet.wordnet().synset("gloom.n.02").offset()
    (tmp_path / "a-hierarchy.xml").write_text(
        '<categ-list><categ name="sadness" isa="negative-emotion"/><categ name="gloom" isa="sadness"/></categ-list>'
    )
    (tmp_path / "a-synsets-30.xml").write_text(
        f'<syn-list><noun-syn-list><noun-syn id="n#{offset:08}" categ="gloom"/></noun-syn-list></syn-list>'
    )
    concepts = affect.load(sorted(tmp_path.glob("*.xml")))["Concept"].set_index("name")
    assert concepts.loc["gloom"].tolist() == [["sadness"], "negative"]
