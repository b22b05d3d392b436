"""Reading what the weights are made from: vectors, translations, a thesaurus and WordNet's irregular forms."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from kg.errors import KgError
from kg.resources import nltk_folder
from models.substitution.inflection import FORMS, Irregular
from models.substitution.vectors import Floats

_LETTERS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}


def read_spacy_vectors(folder: Path) -> dict[str, Floats]:
    """The lower-case words of a spaCy model that has vectors, such as `en_core_web_lg`."""
    from spacy.vocab import Vocab

    if not (folder / "vocab" / "vectors").is_file():
        raise KgError(f"{folder} holds no vocab/vectors. Give the folder of a spaCy model, such as en_core_web_lg.")
    vocab = Vocab().from_disk(folder / "vocab")
    words = ((vocab.strings[key], row) for key, row in vocab.vectors.key2row.items())
    return {word: vocab.vectors.data[row] for word, row in words if word == word.lower()}


def read_moby(file: Path) -> Iterator[list[str]]:
    """Moby Thesaurus II: on each line a word, then its related words, with commas between."""
    return (line.split(",") for line in file.read_text(encoding="latin-1").splitlines())


def read_translations(senses: pd.DataFrame) -> pd.DataFrame:
    """`synset` and `word`: Wiktionary's words in other languages, as Bond and Foster (2013) linked them to WordNet."""
    names = {}
    ranked = senses.set_index(["lemma", "pos", "rank"])["synset"].to_dict()
    for pos, letter in _LETTERS.items():
        for line in _wordnet_lines(f"index.{pos}"):
            for rank, offset in enumerate(line[-int(line[2]) :]):
                if synset := ranked.get((line[0].replace("_", " "), pos, rank)):
                    names[f"{offset}-{letter}"] = synset
    rows = [
        (names[cells[0]], cells[1] + cells[2])
        for file in sorted(nltk_folder("corpora/extended_omw").glob("wikt/*.tab"))
        for cells in (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines())
        if cells[0] in names and cells[1].endswith(":lemma") and cells[1] != "eng:lemma"
    ]
    return pd.DataFrame(rows, columns=["synset", "word"])


def read_irregular() -> Irregular:
    forms = defaultdict(list)
    for pos in FORMS:
        for form, *lemmas in _wordnet_lines(f"{pos}.exc"):
            for lemma in lemmas:
                if form.isalpha() and form != lemma:
                    forms[f"{lemma}.{pos}"].append(form)
    # WordNet lists "am" and "are" as if they were past forms.
    return forms | {"be.verb": ["is", "was", "been"]}


def _wordnet_lines(name: str) -> list[list[str]]:
    lines = (nltk_folder("corpora/wordnet") / name).read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith(" ")]
