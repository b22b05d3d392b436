import pytest

from kg.text.verdict import judge


@pytest.mark.parametrize(
    ("contributions", "tokens", "label"),
    [
        ([0.6], 5, "positive"),
        ([-0.6, 0.1], 5, "negative"),
        ([], 5, "neutral"),
        ([0.1, 0.1], 5, "neutral"),
        ([0.7, -0.6], 12, "mixed"),
        ([0.3, -0.8], 12, "negative"),
        ([0.06] * 20, 3000, "neutral"),
        ([-0.9], 3000, "negative"),
        ([], 0, "unscored"),
    ],
)
def test_label(contributions, tokens, label):
    score, polarity, found = judge(contributions, tokens, None)
    assert found == label
    assert score == pytest.approx(sum(contributions))
    assert abs(polarity) <= 1 and (polarity > 0) == (score > 0)


def test_a_longer_text_needs_more_evidence():
    assert judge([0.9], 10, None)[1] > judge([0.9], 1000, None)[1] > 0
