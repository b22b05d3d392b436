import runpy

import pandas as pd
import pytest

from kg.errors import KgError, UsageError
from kg.knowledge.export import COLUMNS, DIMENSIONS, export_lexicon

FIELDS = ["concept", "polarity", "base", "primitive", *DIMENSIONS, "mood", "second_mood"]
ROWS = [
    ("fed up", -0.6, -0.6, "ANGRY", -0.2, 0.0, 0.6, 0.0, "anger", "sadness"),
    ("cross", -0.25, -0.5, "ANGRY", -0.2, 0.0, 0.5, 0.0, "anger", "sadness"),
    ("sick", 0.8, -0.6, None, -0.6, 0.0, 0.0, -0.1, "sadness", "disgust"),
    ("=)", 0.5, 0.5, None, 0.5, 0.1, 0.0, 0.0, "joy", "interest"),
    ("chef's \\ café", 0.4, None, None, None, None, None, None, None, None),
    ("glum", -0.4, -0.4, None, -0.4, 0.0, 0.0, -0.1, "sadness", "disgust"),
]


class Rows:
    def frame(self, name, **parameters):
        if name == "export/lexicon_concepts":
            return pd.DataFrame(ROWS, columns=FIELDS).assign(pos="adj", frequency=None)
        return pd.DataFrame([("glum", "fed up", "SYNONYM", 1.0)], columns=["concept", "other", "type", "weight"])


@pytest.fixture
def senticnet(tmp_path):
    assert export_lexicon(Rows(), tmp_path / "senticnet.py") == len(ROWS)
    return runpy.run_path(str(tmp_path / "senticnet.py"))["senticnet"]


def test_the_dictionary_has_senticnets_thirteen_strings(senticnet):
    assert senticnet["fed_up"][:10] == [
        "-0.2",
        "0.0",
        "0.6",
        "0.0",
        "#anger",
        "#sadness",
        "negative",
        "-0.6",
        "glum",
        "cross",
    ]
    assert all(len(row) == 13 and set(row[8:]) <= set(senticnet) for row in senticnet.values())


def test_a_correction_scales_the_dimensions_or_replaces_the_moods(senticnet):
    assert senticnet["cross"][:4] == ["-0.1", "0.0", "0.25", "0.0"]
    assert senticnet["sick"][:8] == ["0.8", "0.0", "0.0", "0.4", "#joy", "#admiration", "positive", "0.8"]
    assert senticnet["chef's_\\_café"][4] == "#joy"


def test_the_text_table_has_senticnets_three_columns(tmp_path):
    export_lexicon(Rows(), tmp_path / "senticnet.txt")
    lines = (tmp_path / "senticnet.txt").read_text(encoding="utf-8").splitlines()
    assert lines[0].split() == ["CONCEPT", "POLARITY", "INTENSITY"] and "fed_up\tnegative\t-0.6" in lines


def test_a_sheet_gets_no_formula_and_parquet_the_exact_name(tmp_path):
    export_lexicon(Rows(), tmp_path / "lexicon.CSV")
    export_lexicon(Rows(), tmp_path / "lexicon.parquet")
    sheet, table = pd.read_csv(tmp_path / "lexicon.CSV"), pd.read_parquet(tmp_path / "lexicon.parquet")
    assert list(sheet) == list(table) == COLUMNS
    assert (sheet["concept"][0], table["concept"][0]) == ("'=)", "=)")


def test_a_wrong_ending_or_place_is_explained_and_leaves_nothing(tmp_path):
    with pytest.raises(UsageError, match=r"Use \.txt, \.py, \.csv, \.parquet"):
        export_lexicon(Rows(), tmp_path / "lexicon.pdf")
    with pytest.raises(KgError, match="cannot be written"):
        export_lexicon(Rows(), tmp_path / "missing" / "lexicon.txt")
    assert list(tmp_path.iterdir()) == []


def test_a_real_graph_exports(store, tmp_path):
    count = export_lexicon(store, tmp_path / "lexicon.parquet")
    table = pd.read_parquet(tmp_path / "lexicon.parquet").set_index("concept")
    assert count == len(table) and table.loc["shattered", ["label", "primitive"]].tolist() == ["negative", "DAMAGED"]
    assert set(table["related_1"]) <= set(table.index)
