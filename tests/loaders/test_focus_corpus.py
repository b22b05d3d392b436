import pytest

from kg.errors import KgError
from kg.focus.roles import Argument
from loaders.focus_corpus import read_focus, read_pb_foc

BEFORE = "Prices 1 NNS * B-NP * 2 SBJ (A1*) -\nrose 2 VBD * B-VP * 0 ROOT (V*) -"
AFTER = "Fine 1 JJ * B-ADJP * 0 ROOT -"
ROWS = [
    "We 1 PRP * B-NP * 2 SBJ (A0*) -",
    "did 2 VBD * B-VP * 0 ROOT * -",
    "not 3 RB * I-VP * 2 ADV (AM-NEG*) -",
    "pay 4 VB * I-VP * 2 VC (V*) N",
    "until 5 IN * B-PP * 4 TMP (AM-TMP* -",
    "June 6 NNP * B-NP * 5 PMOD *) -",
]


def instance(*focus):
    middle = "\n".join(f"{row} {'FOCUS' if token in focus else '*'}" for token, row in enumerate(ROWS))
    return f"{BEFORE}\n\n{middle}\n\n{AFTER}\n\n"


@pytest.mark.parametrize("index", ["", "wsj_0001 0 7 3 "])
def test_pb_foc_plain_or_merged_with_the_treebank(tmp_path, index):
    lines = (instance(4, 5) + instance(2) + instance(5)).splitlines()
    (tmp_path / "gold.txt").write_text("\r\n".join(line and index + line for line in lines), encoding="utf-8")
    role, verb, part = read_pb_foc(tmp_path / "gold.txt")
    assert role.sentences == [["Prices", "rose"], ["We", "did", "not", "pay", "until", "June"], ["Fine"]]
    assert role.candidates == [Argument("ARG0", 2, 3), Argument("V", 5, 6), Argument("ARGM-TMP", 6, 8)]
    assert (role.cue, role.verb) == (4, 5)
    assert (role.focus, verb.focus, part.focus) == (2, 1, None)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (instance(2).replace("pay 4 VB", "pay VB"), "line 7 has 10 columns"),
        (instance(2).replace("(V*) N", "(V*) -"), "line 4: the sentence has no verb"),
        (instance(), "marks no token as FOCUS"),
    ],
)
def test_a_broken_pb_foc_file_is_refused(tmp_path, content, message):
    (tmp_path / "gold.txt").write_text(content, encoding="utf-8")
    with pytest.raises(KgError, match=message):
        read_pb_foc(tmp_path / "gold.txt")


def test_a_broken_or_missing_focus_file_is_refused(tmp_path):
    with pytest.raises(KgError, match="cannot be read"):
        read_focus(tmp_path / "test.jsonl")
    (tmp_path / "test.jsonl").write_text('{"document": "a"}\n', encoding="utf-8")
    with pytest.raises(KgError, match="line 1"):
        read_focus(tmp_path / "test.jsonl")
