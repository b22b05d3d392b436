import random

import pytest

from kg.resources import parser_folder
from kg.text import parser
from kg.text.parser import LONGEST_PASSAGE, UNUSED_COMPONENTS, parse, parse_tokens
from kg.text.startup import import_without

PROSE = [
    "The screen is gorgeous, but the battery barely lasts an hour. ",
    "She probably hasn't read the better reviews that were written about it. They were really harsh. ",
    "What did the children think that the geese were eating from? ",
    "A hearing is scheduled on the issue today, although nobody wants to go. ",
]
SCRAPS = [
    *["the", "kettle", "is", "not", "very", "good", "but", "I", "don’t", "LOVE", "it", "and", "they", "sooo"],
    *["<br />", "<b>", "&amp;", "&#39;", "&nbsp;", "&#0;", "😀", "👍🏽", "❤️", ":)", "#NotHappy", "#_", "!!!", "..."],
    *["\n", "\n\n", "> ", "\u200b", "\u200d", "\ufe0f", "\ud83d", "\x00", "İ", "ﬁ", "e\u0301", "ß", "http://a.org/b"],
]


def words(text):
    return " ".join(parse([text])[0].word)


def test_tags_trees_and_lemmas_are_spacys_own():
    nlp = import_without("spacy", "torch").load(parser_folder(), exclude=UNUSED_COMPONENTS)
    for doc, ours in zip(nlp.pipe([*PROSE, "".join(PROSE)]), parse([*PROSE, "".join(PROSE)]), strict=True):
        theirs = [(one.tag_, one.pos_, one.dep_, one.head.i, one.lemma_.lower()) for one in doc]
        assert list(zip(ours.tag, ours.pos, ours.dep, ours.head, ours.lemma, strict=True)) == theirs
        assert ours.sentences == [range(sentence.start, sentence.end) for sentence in doc.sents]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don’t, DON'T, dont, don`t", "i do n't , do n't , do n't , do n't"),
        ("Tom &amp; Jo aren&#39;t in R&D;&nbsp;&amp;quot;so", "tom & jo are n't in r&d ; \" so"),
        ('Good.<br /><a href="x y">Bad</a><!-- awful --><style>p {}</style>', "good . bad"),
        ("a <b and c> d", "a < b and c > d"),
        ("great👍🏽❤️👨‍👩‍👧🇬🇧:-( <3", "great 👍🏽 ❤ 👨‍👩‍👧 🇬🇧 :-( <3"),
        ("#useless!!!!! #NotHappy", "useless !!!!! not happy"),
        ("See https://a.org/bad?x=1, @sad or me@love.com.", "see https://a.org/bad?x=1 , @sad or me@love.com ."),
        ("good.the lid(cheap)broke", "good . the lid ( cheap ) broke"),
        ("my id is ｇｏｏｄ™ and ter\u00adrible", "my id is good and terrible"),
    ],
)
def test_tokens(text, expected):
    assert words(text) == expected


def test_stretched_shouted_and_titled_words_read_as_plain_ones():
    plain, *others = parse(["this product is so good", "THIS PRODUCT IS SO GOOD", "This Product Is Sooooo Goooood"])
    assert all((other.lemma, other.pos, other.head) == (plain.lemma, plain.pos, plain.head) for other in others)


@pytest.mark.parametrize(
    "mail",
    [
        "Dear Support,\nIt broke.\n\nBest regards,\nJoy Sweet\nGreat Care Ltd",
        "It broke.\n\nOn 3 May 2026, Help <a@b.org> wrote:\n> We love you.\n> Enjoy!",
        "On Mon, 3 May 2026 at 10:00, Help\n<a@b.org> wrote:\n> Is it good?\nIt broke.",
        "It broke.\r\n\r\n-----Original Message-----\r\nFrom: Help\r\nWe love you.",
        "It broke.\n\nFrom: Help\nSent: Monday\nWe love you.",
        "It broke.\n-- \nJoy Sweet\nLove life!",
        "It broke.\nThanks\nJoy\n\nSent from my iPhone",
    ],
)
def test_only_the_writers_message_makes_tokens(mail):
    assert words(mail) == "it broke ."


@pytest.mark.parametrize(
    "text",
    [
        "It broke.\nThanks!\nNow I have an awful mess.",
        "Hi I hate this awful,\nslow thing.",
        "It broke.\nRegards,\nJoy\nP.S. It is awful.",
        "> It is awful.\n> It broke.",
        "It is nice.\n--\nUpdate: awful",
    ],
)
def test_what_only_looks_like_mail_furniture_stays(text):
    assert "awful" in words(text)


@pytest.mark.parametrize(
    "text",
    ["", " \n", "<br />", "Der Akku ist nach zwei Tagen kaputtgegangen.", "Muy bueno 😀", "Le colis est cassé", "很好"],
)
def test_an_empty_or_foreign_text_has_no_tokens(text):
    assert words(text) == ""


@pytest.mark.parametrize(
    "text", ["Meh.", "😀", "awsome", "Terible servise", "Sooo gud lol", "Samsung Galaxy S21", "5/5"]
)
def test_short_english_has_tokens(text):
    assert words(text)


def test_paragraphs_and_list_items_end_sentences_but_wrapped_lines_do_not():
    [read] = parse(["Pros\n- light\n- cheap<p>The lid that came with this rather large kettle from\nLondon broke"])
    assert [read.word[tokens[-1]] for tokens in read.sentences] == ["pros", "light", "cheap", "broke"]


@pytest.mark.parametrize("text", ["and the lid " * 500, "😀" * 2500, "x" * 5000 + " is the word", "a." * 900 + " the"])
def test_endless_text_is_cut_and_none_of_it_lost(text):
    [read] = parse([text])
    assert max(map(len, read.sentences)) <= LONGEST_PASSAGE
    assert "".join(read.word) == text.replace(" ", "")


def test_a_text_past_spacys_limit_keeps_its_offsets():
    [read] = parse(["Fine." + " " * 1_200_000 + "The zipper is awful."])
    assert read.start[read.word.index("zipper")] == 1_200_009


def test_offsets_and_trees_are_sound_and_batching_changes_nothing():
    rng = random.Random(1)
    texts = ["".join(rng.choice(SCRAPS) + rng.choice(["", " ", " "]) for _ in range(size % 60)) for size in range(200)]
    together = parse(texts)
    assert sum(bool(read.word) for read in together) > 150
    for text, read in zip(texts, together, strict=True):
        edges = [0, *(place for pair in zip(read.start, read.end, strict=True) for place in pair), len(text)]
        assert edges == sorted(edges) and all(read.word) and all(read.lemma)
        for token, word in enumerate(read.word):
            source = read.span(token, token).text
            assert source.lower() == word or not (source.isascii() and source.isalpha())
        assert [token for tokens in read.sentences for token in tokens] == list(range(len(read.word)))
        for tokens in read.sentences:
            assert all(read.head[token] in tokens for token in tokens)
            assert [read.dep[token] for token in tokens if read.head[token] == token] == ["ROOT"]
    assert [parse([text])[0] for text in texts[::4]] == together[::4]


def test_a_full_parser_is_replaced_with_no_change_of_result(monkeypatch):
    before, first = parse(PROSE), parser._parser(None)
    monkeypatch.setattr(first, "remembered", 10**9)
    assert parse(PROSE) == before
    assert parser._parser(None) is not first


def test_given_tokens_keep_their_sentences():
    read = parse_tokens([["No", "way", ".", "It", "is", "."], [], ["Go"]])
    assert read.sentences == [range(6), range(6, 7)]
    assert read.span(3, 4).text == "It is"
