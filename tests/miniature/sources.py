"""Miniature, model-written sources in their publishers' formats, and a home that builds quickly from them."""

import gzip
import json
import shutil
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

import pandas as pd

from kg.home import Home
from kg.weights import SHIPPED
from models.polarity import seeds

HERE = Path(__file__).parent
TAGS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
EDGES = [
    ("IsA", "kettle/n", "pot", 2.0, "[[A kettle]] is [[a pot]]"),
    ("IsA", "kettle/n/wn/artifact", "pot/n", 1.0, None),
    ("UsedFor", "kettle", "boil_water", 1.5, None),
    ("NotDesires", "person", "pain", 3.0, None),
    ("Desires", "person", "pleasure", 3.0, None),
    ("Causes", "break_glass", "loss", 1.0, "[[You break glass]] and it causes [[loss]]"),
    ("Causes", "disease", "pain", 2.0, None),
    ("Causes", "munch_toast", "pleasure", 1.0, None),
    ("Causes", "eat_bread", "pleasure", 1.0, None),
    ("Causes", "reduce_pain", "joy", 1.0, None),
    ("HasProperty", "broken_glass", "bad", 1.0, None),
    ("RelatedTo", "noodles", "pasta", 1.0, None),
    ("RelatedTo", "on_off_switch", "usb-c_switch", 1.0, None),
]


def assertion(relation, start, end, weight=1.0, surface=None):
    """One line of ConceptNet. A term without a leading slash is English."""
    start, end = (term if term.startswith(("/", "http")) else f"/c/en/{term}" for term in (start, end))
    details = {"dataset": "/d/made-up", **({"surfaceText": surface} if surface else {}), "weight": weight}
    return f"/a/[/r/{relation}/,{start}/,{end}/]\t/r/{relation}\t{start}\t{end}\t{json.dumps(details)}\n"


def write_conceptnet(folder, edges=EDGES):
    file = folder / "conceptnet" / "conceptnet-assertions-miniature.csv.gz"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(gzip.compress("".join(assertion(*edge) for edge in edges).encode(), mtime=0))
    return file


def write_sources(folder):
    for name in ("entities", "propbank", "affect"):
        shutil.copytree(HERE / name, folder / name, dirs_exist_ok=True)
    write_conceptnet(folder)
    write_wordnet(folder / "wordnet")
    return folder


def write_wordnet(folder):
    """Every line of a data file is padded to one width, so that a synset's offset is known before it is written."""
    width, senses = 256, []
    folder.mkdir(parents=True, exist_ok=True)
    names = ["adj.all", "adj.pert", "adv.all", "noun.Tops", "verb.change"]
    (folder / "lexnames").write_text("".join(f"{number:02}\t{name}\t1\n" for number, name in enumerate(names)))
    for pos, lines in tomllib.loads((HERE / "wordnet.toml").read_text(encoding="utf-8")).items():
        tag, lexname = TAGS[pos], {"noun": 3, "verb": 4, "adj": 0, "adv": 2}[pos]
        synsets = [[field.strip() for field in line.split("|")] for line in lines]
        offsets = {words.split()[0]: width * (number + 1) for number, (words, _, _) in enumerate(synsets)}
        data, index = ["  1 WordNet 3.0 Copyright"], defaultdict(list)
        for words, gloss, pointer in synsets:
            offset = offsets[words.split()[0]]
            links = "000"
            if pointer:
                symbol, target = pointer.split()
                links = f"001 {symbol} {offsets[target]:08} {tag} {'0101' if symbol == '!' else '0000'}"
            lemmas = f"{len(words.split()):02x} " + " ".join(f"{word} 0" for word in words.split())
            data.append(f"{offset:08} {lexname:02} {tag} {lemmas} {links} | {gloss}")
            for rank, word in enumerate(words.lower().split()):
                index[word].append(offset)
                senses.append(f"{word}%{list(TAGS).index(pos) + 1}:{lexname:02}:00:: {offset:08} 1 {9 - rank}\n")
        (folder / f"data.{pos}").write_text("".join(line.ljust(width - 1) + "\n" for line in data), newline="\n")
        (folder / f"index.{pos}").write_text(
            "".join(f"{word} {tag} 1 0 1 0 {at[0]:08}\n" for word, at in sorted(index.items()))
        )
        (folder / f"{pos}.exc").write_text("mice mouse\n" if pos == "noun" else "")
    (folder / "index.sense").write_text("".join(sorted(senses)))


def write_seeds(home, most=1500):
    """The commonest shipped seeds as the home's own weights, so that its build stays small."""
    table, rules = seeds.load(SHIPPED / seeds.MODEL)
    table = table.sort_values("count", ascending=False, kind="stable")
    polar = (table["polarity"].abs() >= 0.2) | (table["shift"] != 1)
    seeds.save(home, pd.concat([table[polar].head(most), table[~polar].head(most // 3)]), rules, {"data": "a cut"})


if __name__ == "__main__":
    write_sources(Path(sys.argv[1]))
    write_seeds(Home.find())
