import pytest

from kg.errors import KgError
from loaders.tables import open_table
from models.own_labels import own_examples


def labels(tmp_path, column, cells, **options):
    file = tmp_path / "mine.csv"
    file.write_text(f"text,{column}\n" + "".join(f'It is a kettle.,"{cell}"\n' for cell in cells), encoding="utf-8")
    return [example.label for example in own_examples(open_table(file), **options)]


@pytest.mark.parametrize(
    ("column", "cells", "expected"),
    [
        ("label", ["Positive", "neg", " neutral "], [1, -1, 0]),
        ("label", [0, 1], [-1, 1]),
        ("label", [1, 1], [1, 1]),
        ("label", [0, 1, 2], [-1, 0, 1]),
        ("label", [-1, 0, 1], [-1, 0, 1]),
        ("polarity", [0, 2, 4], [-1, 0, 1]),
        ("Stars", [1, 2, 3, 4, 5], [-1, -1, 0, 1, 1]),
        ("stars", [1, 2], [-1, -1]),
        ("stars", [0, 1, 4], [-1, -1, 1]),
        ("rating", ["4,5", "2.0", "3 stars"], [1, -1, 0]),
        ("rating", [4, 5, 6, 7], [-1, 0, 0, 1]),
        ("rating", ["4/10", "2 out of 10"], [-1, -1]),
    ],
)
def test_usual_labels_and_scales_are_read(tmp_path, column, cells, expected):
    assert labels(tmp_path, column, cells) == expected


def test_a_scale_may_run_downwards(tmp_path):
    assert labels(tmp_path, "grade", [1, 6], label_column="grade", scale="6..1") == [1, -1]


def test_rows_without_a_label_are_counted(tmp_path, capsys):
    assert labels(tmp_path, "label", ["pos", ""]) == [1]
    assert "Left out 1 " in capsys.readouterr().err


@pytest.mark.parametrize(
    ("column", "cells", "options", "message"),
    [
        ("label", [1, 2], {}, "--scale"),
        ("label", ["pos", "meh"], {}, 'line 3: "meh"'),
        ("colour", ["red"], {}, "--label-column"),
        ("label", [""], {}, "no row"),
        ("stars", [7], {"scale": "1..5"}, "not on the scale"),
        ("stars", [3], {"scale": "five"}, "such as 1..5"),
    ],
)
def test_what_is_not_plain_is_refused(tmp_path, column, cells, options, message):
    with pytest.raises(KgError, match=message):
        labels(tmp_path, column, cells, **options)
