import gzip

import pytest

from kg.errors import KgError
from loaders.senticnet import read_senticnet

TABLE = "CONCEPT\t\tPOLARITY\tINTENSITY\nwarm_tea\t\t\tpositive\t0.5\nnull\tnegative\t\t-0.25\n"
PYTHON = """senticnet = {}
senticnet['warm_tea'] = ['0.1', '0', '0', '0.2', '#joy', '#interest', 'positive', '0.5', 'a', 'b', 'c', 'd', 'e']
senticnet['null'] = ['0', '0', '0', '0', '#sadness', '#fear', 'negative', '-0.25', 'a', 'b', 'c', 'd', 'e']
"""


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", TABLE.encode()), ("a.txt.gz", gzip.compress(TABLE.encode())), ("a.py", PYTHON.encode())],
)
def test_both_published_forms(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_senticnet(tmp_path / name).to_numpy().tolist() == [["warm tea", 0.5], ["null", -0.25]]


@pytest.mark.parametrize("line", ["tea\tpositive", "tea\tpositive\t7", "senticnet['tea'] = [len('x')]"])
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "a.txt").write_text(TABLE + line, encoding="utf-8")
    with pytest.raises(KgError, match="line 4"):
        read_senticnet(tmp_path / "a.txt")
