import pytest

from kg.errors import KgError
from loaders import isacore


def load(tmp_path, content, name="isacore.tsv"):
    (tmp_path / name).write_text(content, encoding="utf-8")
    return isacore.load([tmp_path / name])["links"][["start", "end", "weight"]].values.tolist()


def test_probase_has_the_concept_first(tmp_path):
    assert load(tmp_path, "Tropical Disease\tMarsh Fever\t40\n") == [["Marsh Fever", "tropical disease", 40.0]]


def test_typed_triples_lose_their_wordnet_numbers(tmp_path):
    assert load(tmp_path, "Port_Example\ttype\twordnet_sea_port_108633957\n") == [["Port Example", "sea port", 1.0]]


def test_the_dbpedia_cut_gets_its_spaces_back(tmp_path):
    found = load(tmp_path, "A\ttype\tdeep_se_adiver\n", "db_InsType.txt")
    assert found == [["A", "deep sea diver", 1.0]]


def test_a_word_in_the_count_column_names_file_line_and_column(tmp_path):
    with pytest.raises(KgError, match=r"isacore\.tsv, line 2: column 3"):
        load(tmp_path, "disease\tMarsh Fever\t40\n12\tGreat Flood\tdisaster\n")


def test_only_the_heaviest_links_of_a_huge_file_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(isacore, "MOST_LINKS", 2)
    assert [row[0] for row in load(tmp_path, "x\tA\t1\nx\tB\t9\nx\tC\t5\n")] == ["B", "C"]
