import pandas as pd
import pytest

from kg.build.stage import links, merge
from kg.home import Home
from models import phrases
from models.primitives.meaning import joined_vectors
from models.primitives.stage import run

WORDS = """
eat munch devour slurp ingest chew food pasta noodles steak toast bread broken crumbled shredded shattered crumble shred
shatter break tear intact increase decrease reduce pain loss gain pleasure happy cheerful elated sad gloomy dismal
sturdy flimsy flimsily flimsiness disease hurricane city song muslim jew gay terrorist hitler hope kettle table guitar
violin cello banjo ukulele harp mandolin soften soft softer hard ascend descend climb north south northern southern
shout yell scream holler whisper murmur betray protect nice
"""
PHRASES = [
    "munching toast",
    "slurp noodles",
    "decrease pain",
    "increase loss",
    "not very happy",
    "red kettle",
    "gay man",
]
CROWD = [
    *((phrase, "CAUSES", "pleasure") for phrase in PHRASES[:2]),
    *((word, "RELATED_TO", end) for word in ("kettle", "muslim") for end in ("pain", "loss", "sad", "disease")),
]
KINDS = {
    "Hurricane Zed": "hurricane",
    "Zed Fever": "disease",
    "Zedville": "city",
    "Hope": "song",
    "Zed Zedson": "terrorist",
}


@pytest.fixture(scope="package")
def vectors(tmp_path_factory):
    return joined_vectors(Home(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="package")
def tables():
    """A small graph as the stages before `primitives` leave it."""
    antonyms = pd.DataFrame(
        [("ascend", "descend", "verb"), ("northern", "southern", "adj")], columns=["start", "end", "pos"]
    )
    crowd = pd.DataFrame(CROWD, columns=["start", "type", "end"]).assign(weight=1.0)
    kinds = pd.DataFrame(KINDS.items(), columns=["start", "end"]).assign(weight=1.0)
    outputs = {
        "wordnet": {
            "Concept": pd.DataFrame({"name": WORDS.split() + PHRASES}),
            "links": links(antonyms.assign(weight=1.0), "Concept", "Concept", "ANTONYM"),
        },
        "conceptnet": {"links": links(crowd, "Concept", "Concept")},
        "isacore": {"links": links(kinds, "Entity", "Concept", "IS_A")},
    }
    return merge(outputs | {"phrases": phrases.run(merge(outputs))})


@pytest.fixture(scope="package")
def built(tables, vectors):
    return run(tables, vectors)
