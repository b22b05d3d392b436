import gzip
import io
import json
import sys
from datetime import UTC, date, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import KgError
from kg.texts.columns import survey, typed_rows
from kg.texts.identity import content_hash
from kg.texts.sheets import write_csv
from loaders.tables import open_table

ROWS = [
    {"id": "007", "date": date(2026, 3, 4), "price": 1234.5, "text": "Lovely mug, really"},
    {"id": "008", "date": date(2026, 3, 25), "price": 7.0, "text": "None"},
    {"id": "009", "date": None, "price": 0.25, "text": "Two\nlines"},
]
CLEAN = (
    'id,date,price,text\n007,2026-03-04,1234.5,"Lovely mug, really"\n008,2026-03-25,7,None\n009,,0.25,"Two\nlines"\n'
)
GERMAN = (
    'id;date;price;text\n007;04.03.2026;1.234,5;Lovely mug, really\n008;25.03.2026;7;None\n009;;0,25;"Two\nlines"\n'
)
OBJECTS = json.loads(json.dumps(ROWS, default=str))
SAVED = {
    "clean.csv": CLEAN,
    "byte-order mark.csv": "\ufeff" + CLEAN,
    "semicolons.CSV": GERMAN,
    "declared.csv": "sep=;\n" + GERMAN,
    "tabs.tsv": GERMAN.replace(";", "\t"),
    "tabs.txt": GERMAN.replace(";", "\t"),
    "no ending": CLEAN,
    "title.csv": "Reviews\nExported on Monday, by the shop\n\n" + CLEAN,
    "padded title.csv": "Reviews,,,\n,,,\n" + CLEAN + ",,,\n\n",
    "joined.csv": CLEAN.replace("008", "id,date,price,text\n008"),
    "month first.csv": CLEAN.replace("2026-03-04", "3/4/2026").replace("2026-03-25", "3/25/2026"),
    "day first.csv": CLEAN.replace("2026-03-04", "04/03/26").replace("2026-03-25", "25/03/26"),
    "month names.csv": CLEAN.replace("2026-03-04", "4 March 2026").replace("2026-03-25", "25-Mar-26"),
    "gaps.csv": CLEAN.replace("009,,", "009,N/A,"),
    "list.json": json.dumps(OBJECTS, indent=1),
    "wrapped.json": json.dumps({"count": 3, "data": {"items": OBJECTS}}),
    "lines.jsonl": "\n\n".join(map(json.dumps, OBJECTS)),
    "lines.json": "\n".join(map(json.dumps, OBJECTS)),
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="f.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return open_table(tmp_path / name, **options)

    return save


def cells(table, **options):
    return [row.cells for row in typed_rows(table, **options)]


def texts(table, *columns):
    return [row.text for row in table.texts(columns)]


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, name):
    assert cells(saved(SAVED[name], name)) == ROWS


def test_gzip_parquet_and_workbooks_read_like_csv(saved, tmp_path):
    assert cells(saved(gzip.compress(CLEAN.encode()), "f.csv.gz")) == ROWS
    pq.write_table(pa.Table.from_pylist(ROWS), tmp_path / "f.parquet")
    assert cells(open_table(tmp_path / "f.parquet")) == ROWS
    with xlsxwriter.Workbook(tmp_path / "f.xlsx", {"default_date_format": "dd/mm/yyyy"}) as book:
        book.add_worksheet("About").write(0, 0, "Made by the shop")
        sheet = book.add_worksheet("Rows")
        sheet.write(1, 1, "Spring reviews")
        for number, row in enumerate([ROWS[0].keys(), *(row.values() for row in ROWS)], 3):
            sheet.write_row(number, 1, list(row))
    table = open_table(tmp_path / "f.xlsx")
    assert cells(table) == ROWS
    assert [row.line for row in table.rows()] == [5, 6, 7]
    with pytest.raises(KgError, match="About, Rows.*--sheet"):
        open_table(tmp_path / "f.xlsx", sheet="Other")


def test_a_row_has_one_identity_however_it_was_saved(saved):
    other = saved(GERMAN.replace("\n", "\r\n").replace("id;date;price;text", "ID;Date;PRICE;Text"))
    assert list(map(content_hash, cells(other))) == list(map(content_hash, ROWS))
    assert len({content_hash({"price": price}) for price in ("4.50", 4.5)}) == 1
    assert len({content_hash({"id": name}) for name in ("007", 7)}) == 2


@pytest.mark.parametrize(
    ("given_input", "expected"),
    [("text,stars\nSturdy,5\n", ["Sturdy"]), ('{"text": "Sturdy"}\n', ["Sturdy"]), ("Good, but slow\nBad\n", None)],
)
def test_standard_input_is_a_table_or_a_text_a_line(monkeypatch, given_input, expected):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given_input.encode())))
    assert texts(open_table("-")) == (expected or given_input.splitlines())


def test_a_folder_is_read_in_order_and_says_what_it_leaves_out(tmp_path):
    (tmp_path / "b").mkdir()
    for name, content in {"b/a.txt": "Second.\n\nStill.", "a.txt": "First.", ".hidden.txt": "x", "c.png": "x"}.items():
        (tmp_path / name).write_bytes(content.encode())
    table = open_table(tmp_path)
    assert cells(table) == [{"file": "a.txt", "text": "First."}, {"file": "b/a.txt", "text": "Second.\n\nStill."}]
    assert "c.png" in table.notes[0]


def test_a_byte_order_mark_is_no_part_of_the_first_header(saved):
    assert saved("\ufefftext,stars\nSturdy shelf,5").text_columns() == ["text"]


def test_a_large_cell_loads(saved):
    assert list(map(len, texts(saved(f"id,text\n1,a\n2,{'b' * 200_000}\n3,c\n")))) == [1, 200_000, 1]


def test_the_commas_of_a_single_column_are_text(saved):
    assert texts(saved('Review\nGood, but slow\nBad, and late\n"Fine"\n')) == [
        "Good, but slow",
        "Bad, and late",
        "Fine",
    ]


def test_the_text_column_is_found_only_where_it_is_plain(saved):
    assert saved("n,answer\n1,The lid does not close at all\n").text_columns() == ["answer"]
    table = saved("pros,cons\nThe lid is very strong,The base is far too light\n")
    with pytest.raises(KgError, match="pros, cons.*--text-column"):
        table.text_columns()
    assert texts(table, "PROS", "cons") == ["The lid is very strong\n\nThe base is far too light"]
    with pytest.raises(KgError, match="--text-column"):
        saved("The lid does not close at all.\nThe base is far too light.\n").text_columns()


def test_a_broken_row_costs_only_itself(saved):
    table = saved('id,text,stars\n1,"Open,5\n2,Fine,4\n3,"Good, really",3\n4,Too, many,2\n5,Short\n6,Last,1\n')
    assert [(row.line, bool(row.problem)) for row in table.read()] == [
        (2, True), (3, False), (4, False), (5, True), (6, True), (7, False),
    ]  # fmt: skip
    with pytest.raises(KgError, match="line 2: a quote"):
        list(table.rows())
    assert [bool(row.problem) for row in saved('{"text": "a"}\n{"text": \n[1]\n', "f.jsonl").read()] == [
        False,
        True,
        True,
    ]


def test_what_is_ambiguous_names_the_cell_and_the_option(saved):
    table = saved('day,price,text\n03/04/2026,"1,234",Fine\n')
    with pytest.raises(KgError, match="03/04/2026.*line 2.*--dates day-first"):
        cells(table)
    with pytest.raises(KgError, match="1,234.*--decimal"):
        cells(table, dates="day-first")
    assert cells(table, dates="day-first", decimal="point") == [
        {"day": date(2026, 4, 3), "price": 1234, "text": "Fine"}
    ]
    with pytest.raises(KgError, match="two ways"):
        cells(saved("day,text\n13/04/2026,a\n04/13/2026,b\n"))
    with pytest.raises(KgError, match="count of days"):
        cells(saved("date,text\n46085,a\n"))


def test_bytes_that_are_not_utf8_name_their_line_and_the_option(saved):
    content = "text\nFine\nCafé\n".encode("cp1252")
    with pytest.raises(KgError, match="line 3.*--encoding"):
        saved(content)
    assert texts(saved(content, encoding="cp1252")) == ["Fine", "Café"]
    assert texts(saved("text\nCafé\n".encode("utf-16"), encoding="utf-16")) == ["Café"]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("2026-03-04T10:30:00Z", datetime(2026, 3, 4, 10, 30, tzinfo=UTC)),
        ("3/25/2026 1:05 PM", datetime(2026, 3, 25, 13, 5)),
        ("TRUE", True),
        ("-1 200.5", -1200.5),
        ("１２", 12),
        *((text, text) for text in ("+4915112345678", "12345678901234567890", "1.2.10", "12E4", "2026-02-30", "May 5")),
    ],
)
def test_cells_are_typed_without_harm(saved, cell, value):
    found = cells(saved(f"x,text\n{cell},a\n"))[0]["x"]
    assert (found, type(found)) == (value, type(value))


def test_one_odd_cell_stays_text_in_a_column_of_dates(saved):
    table = saved("day,text\n2026-03-04,a\nsoon,b\n2026-03-05,c\n")
    assert [row["day"] for row in cells(table)] == [date(2026, 3, 4), "soon", date(2026, 3, 5)]
    assert "soon" in survey(table).notes[0]


def test_empty_and_repeated_headers_lose_no_column(saved):
    assert cells(saved(",text,Tag,tag\n0,Fine,a,b\n")) == [{"column 1": 0, "text": "Fine", "Tag": "a", "tag (2)": "b"}]


@pytest.mark.parametrize("name", ["f.csv", "f.json", "f.jsonl", "f.xlsx", "f.parquet"])
@pytest.mark.parametrize("content", [b"", b"PK\x03\x04\xff", gzip.compress(CLEAN.encode())[:-12]])
def test_a_damaged_file_gets_a_message(saved, name, content):
    with pytest.raises(KgError, match=name):
        list(saved(content, name).rows())


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.text(' ,;\t|"\r\n\\aé', max_size=12), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_any_text_survives_a_csv_file(tmp_path_factory, written, delimiter):
    file = tmp_path_factory.getbasetemp() / "any.csv"
    written = [f"x{text}" for text in written]
    write_csv(file, ["id", "text"], enumerate(written), delimiter)
    assert texts(open_table(file)) == written
