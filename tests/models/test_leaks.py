import gzip
import json

from models.leaks import Leaks, split_sentences


def test_a_sentence_is_known_whatever_its_case_and_tokenisation():
    leaks = Leaks(["it is n't -lrb- very -rrb- good , sadly ."])
    assert "It isn't (very) good, sadly!" in leaks
    assert "It isn't very bad, sadly!" not in leaks


def test_a_long_sentence_is_known_when_cut_elsewhere():
    opening = "The handle of this kettle came loose within the very first week of light use at home"
    assert f"{opening}, and then it fell off." in Leaks([opening])


def test_a_single_word_or_bare_punctuation_is_no_sentence():
    leaks = Leaks(["good", "! !"])
    assert "good" not in leaks
    assert "? ?" not in leaks


def test_only_the_reported_sentences_leave_a_review():
    leaks = Leaks(["It broke. I want my money back."])
    assert leaks.clean("Nice box.<br /><br />I want my money back! Mr. Lee agrees.") == "Nice box. Mr. Lee agrees."


def test_line_wrapping_does_not_end_a_sentence():
    assert split_sentences("Title\n\nIt works\nwell. Yes.") == ["Title", "It works well.", "Yes."]


def test_report_only_splits_are_loaded_and_training_splits_are_not(tmp_path):
    for name in ("sst", "tweeteval", "imdb"):
        (tmp_path / name).mkdir()
    (tmp_path / "sst/stsa.binary.test").write_text("1 a fine film\n")
    (tmp_path / "sst/stsa.binary.train").write_text("0 a dull film\n")
    (tmp_path / "tweeteval/val_text.txt").write_text("first tweet\nsecond tweet\n")
    (tmp_path / "tweeteval/val_labels.txt").write_text("0\n2\n")
    review = json.dumps({"label": "pos", "text": "Saw it twice. Would go again."})
    (tmp_path / "imdb/test-00.jsonl.gz").write_bytes(gzip.compress(review.encode()))
    leaks = Leaks.load(tmp_path)
    texts = ["A fine film.", "A dull film.", "first tweet", "second tweet", "Would go again."]
    assert [text in leaks for text in texts] == [True, False, False, True, True]
