import pandas as pd
import pytest

from kg.errors import KgError
from models.primitives.evaluation import Graph, antonym_pairs, read_senticnet, signs, withhold


def test_senticnets_padded_table_is_read_and_another_file_is_refused(tmp_path):
    file = tmp_path / "table.txt"
    file.write_text("CONCEPT\t\tPOLARITY\tINTENSITY\nfed_up\t\t\tnegative\t\t-0.5\n", encoding="utf-8")
    assert read_senticnet(file).to_dict() == {"fed up": -0.5}
    file.write_text("id,text\n1,a review of it\n", encoding="utf-8")
    with pytest.raises(KgError, match="table.txt is not SenticNet's table"):
        read_senticnet(file)


def test_signs_are_compared_on_the_same_words_and_never_on_anchors(built):
    opinions = pd.Series({"elated": 1, "gloomy": -1, "happy": 1, "kettle": 1, "shattered": -1})
    published = pd.Series({"elated": 0.5, "gloomy": 0.5, "happy": 0.5, "kettle": 0.5})
    rows = list(signs(Graph(built), opinions, published, "this build"))
    assert [(row["value"], row["n"]) for row in rows] == [(80, 5), (100, 2), (50, 2)]


def test_withheld_antonyms_are_gone_in_both_directions(tables):
    pairs = antonym_pairs(tables).iloc[[0] * 5].assign(start=list("abcde"), type="ANTONYM", source="wordnet")
    reverse = pairs.rename(columns={"start": "end", "end": "start"}).assign(source="conceptnet")
    fewer, hidden = withhold({"links": pd.concat([pairs, reverse])}, seed=0)
    assert len(hidden) == 1 and len(fewer["links"]) == 8
    assert hidden["start"].item() not in {*fewer["links"]["start"], *fewer["links"]["end"]}
