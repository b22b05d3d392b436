import pyarrow.parquet as pq
import pytest

import kg
from kg.text.terminal import render


@pytest.fixture
def reviews(tmp_path):
    file = tmp_path / "reviews.csv"
    file.write_text('key,body\nb,A lovely mug.\na,\nc,"The app does not sync on my tablet, sadly."\n', encoding="utf-8")
    return file


def test_a_file_gives_one_object_a_row_and_the_same_in_parquet(kg_cli, home, reviews):
    options = ("analyze", "--file", reviews, "--id-column", "key", "--focus", "paper", "--mu", "1")
    ran, out = kg_cli(*options, "--json", home=home), reviews.with_suffix(".parquet")
    assert [(row["id"], row["label"]) for row in ran.json][:2] == [("b", "positive"), ("a", "unscored")]
    assert ran.json[2]["negations"][0]["cue"] == {"start": 13, "end": 16, "text": "not"}
    assert "3 texts" in ran.stderr
    assert kg_cli(*options, "--out", out, home=home).stdout == ""
    assert pq.read_table(out).to_pylist() == ran.json
    assert not home.path.exists()


def test_standard_input_is_explained_for_people(kg_cli, home):
    shown = kg_cli(
        "analyze", "-", "--runners-up", home=home, input="[red]The lid\x1b[2J is not good on trips.\n"
    ).stdout
    assert shown.startswith("[red]The lid\ufffd[2J is not good on trips.\nnegative")
    assert "× -" in shown and 'negation  "not"' in shown and "\x1b" not in shown


def test_a_terminal_gets_colours():
    assert "\x1b[38;5;208mawful" in render([kg.analyze("It is awful.")], named=False, runners_up=False, colour=True)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ((), 2, "either a text or --file"),
        (("x", "--mu", "2"), 2, "from 0 to 1"),
        (("x", "--out", "x.txt"), 2, ".parquet or .jsonl"),
        (("--file", "missing.csv"), 1, "missing.csv"),
    ],
)
def test_wrong_use_is_explained(kg_cli, home, arguments, status, message):
    ran = kg_cli("analyze", *arguments, home=home)
    assert ran.returncode == status and message in ran.stderr
