"""Readers of the public sets with polarity labels. `data` is the folder that `kg eval --data` takes."""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from kg.errors import KgError

SIGNS = {"negative": -1, "neutral": 0, "positive": 1}
BLITZER_TRAINING = ("dvd", "electronics", "kitchen")


class Example(NamedTuple):
    text: str
    label: int  # -1 negative, 0 neutral, 1 positive
    domain: str


class AspectTerm(NamedTuple):
    start: int
    end: int
    label: int | None  # None where the set says "conflict"


def read_text(file: Path, encoding: str = "utf-8") -> str:
    if not file.is_file():
        raise KgError(f"{file} is missing. Pass --data the folder that holds sst/, senticdb/ and the other sets.")
    content = file.read_bytes()
    return (gzip.decompress(content) if file.suffix == ".gz" else content).decode(encoding, "replace")


def read_lines(file: Path, encoding: str = "utf-8") -> list[str]:
    return [line.strip() for line in read_text(file, encoding).split("\n") if line.strip()]


def sst(data: Path, split: str) -> list[Example]:
    """The two-class sentences of `train`, `dev` or `test`: tokenised and in lower case."""
    return [Example(line[2:], 2 * int(line[0]) - 1, "film") for line in read_lines(data / f"sst/stsa.binary.{split}")]


def sst_trees(data: Path, split: str) -> Iterator[list[tuple[str, int]]]:
    """Each tree's phrases with their grades from -2 to 2. The whole sentence comes last."""
    for line in read_lines(data / f"sst/trees/{split}.txt"):
        words: list[str] = []
        opened, phrases = [], []
        for piece in re.findall(r"\(\d|\)|[^ ()]+", line):
            if piece.startswith("("):
                opened.append((len(words), int(piece[1]) - 2))
            elif piece == ")":
                first, grade = opened.pop()
                phrases.append((" ".join(words[first:]), grade))
            else:
                words.append(piece)
        yield phrases


def senticdb(data: Path) -> list[Example]:
    """Report only."""
    return [Example(line[2:], 2 * int(line[0]) - 1, "shop") for line in read_lines(data / "senticdb/polarity.tsv")]


def tweets(data: Path, split: str) -> list[Example]:
    """`train` is lines 1, 3, 5, ... and `test` is lines 2, 4, 6, ... Three classes."""
    texts, labels = (read_lines(data / f"tweeteval/val_{part}.txt") for part in ("text", "labels"))
    # Some lines hold escapes such as \u2019 in place of the character that was tweeted.
    texts = [re.sub(r"\\u(00..|20..)", lambda found: chr(int(found[1], 16)), text) for text in texts]
    rows = [Example(text, int(label) - 1, "tweet") for text, label in zip(texts, labels, strict=True)]
    return rows[("train", "test").index(split) :: 2]


def dynasent(data: Path, split: str = "all") -> list[Example]:
    """Both rounds, three classes. `dev` is every eighth sentence, and `train` the rest."""
    rows = [
        Example(row["sentence"], SIGNS[row["gold_label"]], domain)
        for name, domain in (("round01-yelp", "venue"), ("round02-dynabench", "adversarial"))
        for row in map(json.loads, read_lines(data / f"dynasent/dynasent-v1.1-{name}-dev.jsonl"))
        if row["gold_label"] in SIGNS
    ]
    return [row for number, row in enumerate(rows) if split in ("all", "train" if number % 8 else "dev")]


def hu_liu(data: Path) -> list[Example]:
    return [
        Example(line, label, "gadget")
        for suffix, label in (("neg", -1), ("pos", 1))
        for line in read_lines(data / f"hu-liu/custrev.{suffix}")
    ]


def product_features(folder: Path) -> list[tuple[str, dict[str, int]]]:
    """Sentences in Hu and Liu's format (`zoom[+2]##text`), each with the strength of its features."""
    rows = []
    for file in sorted(folder.glob("*.txt")):
        for line in read_lines(file, "latin-1") if file.stem.lower() != "readme" else []:
            features, mark, text = line.partition("##")
            if mark and text.strip():
                found = re.findall(r"([^,\[\]]+)\[([+-]\d)\]", features)
                rows.append((text.strip(), {name.strip().lower(): int(strength) for name, strength in found}))
    return rows


def blitzer(data: Path, domain: str) -> list[Example]:
    """Whole reviews, whose first line is the title. `books` is report only."""
    rows = []
    for name in ("negative", "positive"):
        content = read_text(data / f"blitzer/{domain}/{name}.parsed")
        for review in re.findall(r"<review>(.*?)</review>", content, re.DOTALL):
            rows.append(Example(review.strip().replace("\n\t", "\n\n", 1), SIGNS[name], domain))
    return rows


def imdb_folder(data: Path) -> Path:
    """IMDb's JSON Lines lie in `imdb/`, inside the data folder or inside `corpus/` beside it."""
    return data / "imdb" if (data / "imdb").is_dir() else data.absolute().parent / "corpus" / "imdb"


def imdb(data: Path, split: str) -> Iterator[Example]:
    """Whole reviews of `train`, `unsup` (label 0, meaning unknown) or `test` (report only)."""
    for file in sorted(imdb_folder(data).glob(f"{split}-*.jsonl.gz")):
        for row in map(json.loads, read_lines(file)):
            yield Example(row["text"], {"neg": -1, "pos": 1}.get(row.get("label"), 0), "film")


def semeval(data: Path, name: str) -> list[tuple[str, list[AspectTerm]]]:
    """`Restaurants_Train`, `Laptops_Train` or `Restaurants_Test_Gold` (report only)."""
    return [
        (
            sentence.findtext("text", ""),
            [
                AspectTerm(int(term.attrib["from"]), int(term.attrib["to"]), SIGNS.get(term.attrib["polarity"]))
                for term in sentence.iter("aspectTerm")
            ],
        )
        for sentence in ElementTree.fromstring(read_text(data / f"semeval14-absa/{name}.xml"))
    ]


def semeval_sentences(data: Path) -> list[Example]:
    """The training sentences whose aspects all have one label."""
    return [
        Example(text, terms[0].label, domain)
        for name, domain in (("Restaurants_Train", "restaurant"), ("Laptops_Train", "laptop"))
        for text, terms in semeval(data, name)
        if len({term.label for term in terms}) == 1 and terms[0].label is not None
    ]


def pros_cons(folder: Path) -> list[Example]:
    """NLTK's `corpora/pros_cons`."""
    return [
        Example(text.strip(), label, "pros and cons")
        for kind, label in (("Cons", -1), ("Pros", 1))
        for text in re.findall(f"<{kind}>(.+)</{kind}>", read_text(folder / f"Integrated{kind}.txt", "latin-1"))
    ]
