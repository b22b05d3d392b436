import numpy as np
import pytest

from kg.errors import UsageError
from kg.focus.settings import FocusSettings
from kg.focus.similarity import inverse_divergence, wordnet_similarity
from kg.focus.topics import TopicModel
from kg.focus.word_graph import word_graphs
from kg.resources import wordnet
from kg.text.parse import Parse

TOPICS = TopicModel(["cat", "dog", "tax"], np.array([[90.0, 10.0], [80.0, 20.0], [10.0, 90.0]]), 1.0, 1e-9)


def flat(*sentences):
    """A parse in which every word but "it" is a noun."""
    words = " ".join(sentences).split()
    stops = np.cumsum([len(sentence.split()) for sentence in sentences]).tolist()
    pos, places = ["PRON" if word == "it" else "NOUN" for word in words], list(range(len(words)))
    spans = [range(*pair) for pair in zip([0, *stops], stops, strict=False)]
    return Parse("", places, places, words, words, pos, pos, ["ROOT"] * len(words), places, spans)


def graph(*sentences, **settings):
    return word_graphs([flat(*sentences)], TOPICS, FocusSettings(**settings))


def links(found):
    pairs = found.transitions.todok().items()
    return {f"{found.lemmas[source]} {found.lemmas[target]}": share for (source, target), share in pairs}


def test_a_word_leads_to_later_words_of_its_sentence_and_the_next():
    assert links(graph("a b", "b it", "c", mu=1)) == {"a b": 1.0, "b c": 1.0}
    assert links(graph("a b", "b it", "c", mu=1, window=2)) == pytest.approx({"a b": 2 / 3, "a c": 1 / 3, "b c": 1})
    assert links(graph("a b", "c", mu=1, window=0)) == {"a b": 1.0}


def test_transitions_mix_the_two_layers():
    dog, tax = 0.9 * 0.8 + 0.1 * 0.2, 0.9 * 0.1 + 0.1 * 0.9
    assert links(graph("cat dog tax"))["cat dog"] == pytest.approx(0.6 * 0.5 + 0.4 * dog / (dog + tax))


def test_the_bias_favours_words_on_the_documents_topic():
    bias = graph("cat dog cat dog tax").bias
    assert bias[0] > bias[1] > bias[2] and bias.sum() == pytest.approx(1)
    assert graph("cat dog cat dog tax", document_bias=False).bias == pytest.approx([1 / 3] * 3)


def test_divergence_is_symmetric_and_skips_topics_that_one_side_lacks():
    one, other = np.array([[0.5, 0.25, 0.25]], np.float32), np.array([[0.25, 0.75, 0.0]], np.float32)
    expected = 1 / (0.25 * 1 + 0.5 * np.log2(3))
    assert inverse_divergence(one, other) == pytest.approx(expected) == inverse_divergence(other, one)
    assert np.isfinite(graph("x y cat", topic_similarity="kl").scores).all()


def test_wordnet_similarity_is_nltks():
    for one, other, pos in (("cat", "dog", "NOUN"), ("walk", "think", "VERB")):
        ours, theirs = (wordnet().synsets(word, pos[0].lower())[:3] for word in (one, other))
        assert wordnet_similarity(one, pos, other, pos) == max(a.path_similarity(b) for a in ours for b in theirs)
    assert wordnet_similarity("big", "ADJ", "huge", "ADJ") == 1
    assert wordnet_similarity("big", "ADJ", "dog", "NOUN") == 0
    found = graph("zzyzxq cat dog tax", word_similarity="wordnet", mu=1)
    assert links(found)["cat dog"] > links(found)["cat tax"] and found.scores.sum() == pytest.approx(1)


def test_a_candidate_scores_the_mean_of_its_content_words():
    found = graph("cat it dog")
    assert found.mean_score(0, 0, 3) == pytest.approx(0.5)
    assert found.mean_score(0, 1, 2) == 0


def test_texts_with_one_word_or_none():
    found = word_graphs([flat("it"), flat("cat"), flat()], TOPICS, FocusSettings())
    assert found.scores == pytest.approx([1]) and found.sizes.tolist() == [0, 1, 0]
    assert not len(graph("it").scores)


def test_an_endless_sentence_has_linearly_many_links():
    assert graph(" ".join(f"w{number}" for number in range(3000))).transitions.nnz <= 3000 * FocusSettings().reach


def test_a_saved_topic_model_infers_the_same(tmp_path):
    TOPICS.save(tmp_path)
    text = ["tax", "unknown"], np.array([9, 50]), np.array([2])
    documents = TopicModel.load(tmp_path).distributions(*text)[1]
    assert documents == pytest.approx(TOPICS.distributions(*text)[1], abs=0.01) and documents[0, 1] > 0.8


@pytest.mark.parametrize("wrong", [{"mu": 1.5}, {"damping": float("nan")}, {"window": -1}, {"topic_similarity": "cos"}])
def test_a_setting_out_of_range_is_named(wrong):
    with pytest.raises(UsageError, match=next(iter(wrong))):
        FocusSettings(**wrong)
