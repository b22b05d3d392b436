"""Reports over documents whose digests are written here, so every count is known."""

from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency

from kg.errors import KgError, UsageError
from kg.reports.breakdowns import rating_columns
from kg.reports.changes import p_values
from kg.reports.corpus import Corpus
from kg.reports.findings import Plan, Question, survey
from kg.reports.periods import Period, coverage
from kg.reports.quotes import Quoter, quotes_at
from kg.reports.tallies import Slice

KINDS = {"day": "date", "stars": "integer", "product": "text", "tags": "list", "price": "number", "a=b": "boolean"}
POLARITY = {"negative": -0.5, "positive": 0.5}


def review(label="positive", *lines, **cells):
    return {"label": label, "digest": "\n".join(("v", *lines)), "cells": cells}


def month(name, days, size, faulted):
    """`size` reviews spread over the month's first `days`, of which `faulted` complain of the lid."""
    return [
        review(*(("negative", "clid") if n < faulted else ("positive", "pscreen")), day=f"{name}-{n % days + 1:02}")
        for n in range(size)
    ]


def findings(reviews, stale=0, **options):
    rows = [
        {"key": [str(n)], "position": [n], "label": [row["label"]], "polarity": [POLARITY.get(row["label"], 0.0)]}
        | {"digest": [row["digest"]], "cells": [[row["cells"].get(name)] for name in KINDS]}
        for n, row in enumerate(reviews)
    ]
    plan = Plan.settle(Question(**options), KINDS)
    part = Slice(
        Corpus.from_rows("shop", rows[::-1], KINDS, {"ANGRY": "anger", "RAGE": "anger"}), plan.selection, Quoter(2)
    )
    found = survey(part, plan, {"ANGRY": -0.8}, stale)
    part.quoter.answer(
        lambda keys, lines: [
            {"row": row, "id": key, "text": f"Review {key}.", "spans": [[0, 20, 0, 6]] * len(lines[row])}
            for row, key in enumerate(keys)
        ]
    )
    return found


def sizes(breakdown):
    return {group.name: group.documents for group in breakdown.groups}


def test_aspects_rank_by_mentions_and_share_counts_scored_documents():
    found = findings(
        [
            review("negative", "clid", "clid", "ccord"),
            review("negative", "clid"),
            review(),
            review(),
            review("unscored"),
        ]
    )
    assert [(row.name, row.mentions, row.documents, row.share) for row in found.complaints] == [
        ("lid", 3, 2, 0.5),
        ("cord", 1, 1, 0.25),
    ]
    assert [quote.document for quote in found.complaints[0].quotes] == ["0", "1"]
    assert found.complaints[0].command == "kg report shop --sentences complaint:lid"


def test_unscored_documents_are_left_out_of_the_mean():
    found = findings([review("positive"), review("unscored")])
    assert (found.documents, found.overall.polarity, found.overall.labels["positive"].share) == (2, 0.5, 1.0)


def test_denials_group_by_focus_and_name_what_is_denied():
    found = findings([review("negative", "don tablet\tsync")] * 2 + [review("negative", "don tablet\topen", "dwork\t")])
    assert [(row.name, row.mentions, row.denied) for row in found.denials] == [
        ("on tablet", 3, ("sync", "open")),
        ("work", 1, ()),
    ]


def test_moods_gather_primitives_and_unknown_words_must_recur():
    found = findings([review("negative", "mANGRY", "mRAGE", "mBOX", "ujanky", "utpyo"), review("negative", "ujanky")])
    assert [(row.name, row.mentions, row.documents) for row in found.moods] == [("anger", 2, 1)]
    assert (found.primitives[0].name, found.primitives[0].polarity) == ("ANGRY", -0.8)
    assert [row.name for row in found.unknown_words] == ["janky"]


def test_a_change_is_one_of_share_so_a_partial_month_can_be_worse_with_fewer_complaints():
    found = findings(month("2026-03", 31, 620, 62) + month("2026-04", 9, 90, 45))
    change = next(change for change in found.comparison.changes if change.name == "lid")
    assert (change.before.share, change.after.share, change.points) == (0.1, 0.5, 40)
    assert change.worse and change.clear
    assert [group.partial for group in found.breakdowns[0].groups] == [False, True]
    assert change.after.command.endswith("--since 2026-04-01 --until 2026-04-30 --date-column day")


def test_more_reviews_with_the_same_shares_are_no_change():
    assert findings(month("2026-03", 31, 100, 20) + month("2026-04", 30, 500, 100)).comparison.changes == []


def test_a_few_mentions_are_no_change():
    changes = findings(month("2026-03", 31, 400, 0) + month("2026-04", 30, 40, 4)).comparison.changes
    assert "lid" not in [change.name for change in changes]


def test_a_month_that_has_barely_begun_is_not_compared_unless_asked_for():
    reviews = month("2026-02", 28, 60, 5) + month("2026-03", 31, 60, 30) + month("2026-04", 2, 4, 4)
    assert findings(reviews).comparison.after.name == "2026-03"
    assert findings(reviews, compare=("2026-Q1", "2026-04")).comparison.before.documents == 120


def test_a_month_cut_by_the_selection_is_partial():
    found = findings(month("2026-03", 31, 62, 0) + month("2026-04", 30, 60, 0), since="2026-03-17")
    assert [(group.documents, group.partial) for group in found.breakdowns[0].groups] == [(30, True), (60, False)]


def test_a_usual_silence_does_not_make_a_month_partial():
    weekly = pd.Series(pd.to_datetime([date(2026, 1, 2) + timedelta(weeks=n) for n in range(13)]))
    assert not Period.parse("2026-03").is_partial(coverage(weekly))
    assert Period.parse("2026-03").is_partial(coverage(weekly[:-2]))


def test_p_values_are_those_of_scipy():
    expected = chi2_contingency([[12, 88], [40, 110]]).pvalue
    assert p_values(np.array([12]), 100, np.array([40]), 150)[0] == pytest.approx(expected)


SHOP = [
    review("negative", day="2026-01-31", stars=1, product="kettle", tags=["gift", "red"], price=9.5, **{"a=b": True}),
    review("negative", day="2026-02-01", stars=5, product="kettle", tags=["gift"]),
    review("positive", day="2026-02-28", stars=4, product="007", price=20.0, **{"a=b": False}),
    review("positive", stars=3),
]


@pytest.mark.parametrize(
    ("options", "documents"),
    [
        ({"where": ["product=kettle"]}, 2),
        ({"where": ["PRODUCT!=kettle"]}, 2),
        ({"where": ["product=007"]}, 1),
        ({"where": ["product="]}, 1),
        ({"where": ["stars<=3", "product=kettle"]}, 1),
        ({"where": ["price > 9.5"]}, 1),
        ({"where": ["tags=gift"]}, 2),
        ({"where": ["a=b=TRUE"]}, 1),
        ({"where": ["day=2026-02"]}, 2),
        ({"since": "2026-02"}, 2),
        ({"until": "2026-02"}, 3),
        ({"since": "2026-01-31", "until": "2026-02-01"}, 2),
    ],
)
def test_narrowing(options, documents):
    assert findings(SHOP, **options).documents == documents


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": ["colour"]}, "Its columns are day, stars"),
        ({"where": ["stars"]}, "compares nothing"),
        ({"where": ["stars=many"]}, "holds numbers"),
        ({"since": "03/04/2026"}, "is not a period"),
        ({"until": "2026-13"}, "is not a period"),
        ({"compare": ("2026-Q1", "2026-02")}, "overlap"),
        ({"rating_column": "product"}, "kind text"),
    ],
)
def test_a_wrong_option_is_explained(options, message):
    with pytest.raises(UsageError, match=message):
        findings(SHOP, **options)


def test_an_empty_selection_says_so():
    with pytest.raises(KgError, match="meets --where product=toaster"):
        findings(SHOP, where=["product=toaster"])
    with pytest.raises(KgError, match="has no documents"):
        findings([])


def test_groups_of_every_kind_of_column():
    quarters, product, tags, price = findings(SHOP, by=["quarter", "product", "tags", "price"]).breakdowns
    assert sizes(quarters) == {"2026-Q1": 3}
    assert sizes(product) == {"kettle": 2, "007": 1, "(empty)": 1}
    assert sizes(tags) == {"gift": 2, "red": 1, "(empty)": 2}
    assert sizes(price) == {"9.5": 1, "20": 1, "(empty)": 2}


def test_many_numbers_fall_into_bands_that_lose_no_document():
    [bands] = findings([review(price=n / 7) for n in range(120)], by=["price"]).breakdowns
    assert list(sizes(bands).values()) == [20] * 6


def test_agreement_leaves_out_the_middle_of_the_scale():
    agreement = findings(SHOP).agreement
    assert (agreement.column, agreement.middle, agreement.share) == ("stars", 3, pytest.approx(2 / 3))
    assert [quote.document for quote in agreement.disagreeing[0].quotes] == ["1"]


def test_a_count_of_ratings_is_no_rating():
    kinds = {"rating_count": "integer", "starRating": "number", "start": "integer", "score": "text"}
    assert rating_columns(kinds) == ["starRating"]


def test_stale_and_undated_documents_are_noted():
    stale, undated = findings(SHOP, stale=3).notes
    assert "3. Run `kg rescore shop`" in stale and "no date" in undated


def test_an_endless_sentence_is_quoted_around_its_mention():
    text = "a " * 1000 + "zipper" + " b" * 1000
    row = {"row": 0, "id": "1", "text": text, "spans": [[0, len(text), 2000, 2006]]}
    [(_, quote)] = quotes_at([("key", 1)], lambda keys, lines: [row])
    assert len(quote.text) == 400 and quote.text[quote.start : quote.end] == "zipper"
