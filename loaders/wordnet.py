"""WordNet through NLTK: concepts, their lexical links, and named instances."""

from functools import cache
from pathlib import Path

import pandas as pd
from nltk.corpus.reader.wordnet import WordNetError

from kg.build.stage import Tables, links
from kg.downloads import filling, once
from kg.errors import KgError
from kg.home import cache_folder
from kg.knowledge.terms import concept_name
from kg.resources import nltk_folder, wordnet

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_NUMBERED_PARTS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_BETWEEN_SYNSETS = {
    "hypernym": "hypernyms",
    "instance": "instance_hypernyms",
    "similar": "similar_tos",
    "also": "also_sees",
    "verb_group": "verb_groups",
    "cause": "causes",
    "attribute": "attributes",
}
_BETWEEN_LEMMAS = {"antonym": "antonyms", "derived": "derivationally_related_forms", "pertainym": "pertainyms"}


def load(files: list[Path]) -> Tables:
    """`files` are those of one database folder."""
    folder = files[0].parent
    words, arrows = (senses(), pointers()) if folder == nltk_folder("corpora/wordnet") else _read(folder)
    words = words.assign(share=_shares(words))
    common, named = words[~words["named"]], words[words["named"]]
    heads = common.drop_duplicates("synset").set_index("synset")["lemma"]
    found = [_synonyms(common), *_lexical(common, arrows), _irregular_forms(folder, common)]
    found += [_to_head(common, arrows, heads, *pair) for pair in (("hypernym", "IS_A"), ("similar", "SIMILAR_TO"))]
    between = pd.concat(found).query("start != end").sort_values("weight", ascending=False, kind="stable")
    instances = _to_head(named.assign(lemma=named["written"]), arrows, heads, "instance", "IS_A")
    return {
        "Concept": _concepts(common),
        "links": pd.concat(
            [
                links(between.drop_duplicates(["start", "type", "end", "pos"]), "Concept", "Concept"),
                links(instances.drop(columns="pos").drop_duplicates(["start", "end"]), "Entity", "Concept"),
            ]
        ),
    }


@cache
def senses() -> pd.DataFrame:
    """WordNet 3.0's senses: lemma, written, pos, synset, rank (from 0), count, lexname, gloss, examples, named."""
    return pd.read_parquet(_tabulated() / "senses.parquet")


@cache
def pointers() -> pd.DataFrame:
    """WordNet 3.0's links: synset, lemma, relation, target, target_lemma. Links between synsets have no lemmas."""
    return pd.read_parquet(_tabulated() / "pointers.parquet")


def _tabulated() -> Path:
    source, folder = nltk_folder("corpora/wordnet"), cache_folder() / "wordnet" / "tables-1"

    def tabulate() -> None:
        with filling(folder) as draft:
            for name, table in zip(("senses", "pointers"), _read(source), strict=True):
                table.to_parquet(draft / f"{name}.parquet")

    return once(folder, tabulate)


def _read(folder: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    words: list[tuple[object, ...]] = []
    arrows: list[tuple[str | None, ...]] = []
    try:
        reader, ranks = wordnet(folder), _ranks(folder / "index.sense")
        for synset in reader.all_synsets():
            name, pos = synset.name(), _PARTS[synset.pos()]
            about = (synset.lexname(), synset.definition(), synset.examples(), bool(synset.instance_hypernyms()))
            for relation, method in _BETWEEN_SYNSETS.items():
                arrows += [(name, None, relation, other.name(), None) for other in getattr(synset, method)()]
            for lemma in synset.lemmas():
                word = concept_name(lemma.name())
                rank, count = ranks[lemma.name().lower(), pos, synset.offset()]
                words.append((word, lemma.name().replace("_", " "), pos, name, rank, count, *about))
                for relation, method in _BETWEEN_LEMMAS.items():
                    for other in getattr(lemma, method)():
                        arrows.append((name, word, relation, other.synset().name(), concept_name(other.name())))
    except (WordNetError, OSError, ValueError, LookupError, AttributeError, StopIteration) as error:
        raise KgError(
            f"The WordNet in {folder} is damaged ({error}). Replace it, or delete it to fetch it again."
        ) from error
    columns = ["lemma", "written", "pos", "synset", "rank", "count", "lexname", "gloss", "examples", "named"]
    arrow_columns = ["synset", "lemma", "relation", "target", "target_lemma"]
    return (
        pd.DataFrame(words, columns=columns).drop_duplicates(["lemma", "synset"], ignore_index=True),
        pd.DataFrame(arrows, columns=arrow_columns).sort_values(arrow_columns, ignore_index=True),
    )


def _ranks(index: Path) -> dict[tuple[str, str, int], tuple[int, int]]:
    """Rank and corpus count of each sense. NLTK would search the file once for each."""
    found = {}
    for line in index.read_text(encoding="utf-8").splitlines():
        key, offset, number, count = line.split()
        lemma, _, sense = key.partition("%")
        found[lemma, _NUMBERED_PARTS[sense[0]], int(offset)] = (int(number) - 1, int(count))
    return found


def _shares(words: pd.DataFrame) -> pd.Series:
    """How much of a word's use, within its part of speech, falls to each sense."""
    use = words["count"] + 1 / (words["rank"] + 1)
    return use / use.groupby([words["lemma"], words["pos"]]).transform("sum")


def _concepts(words: pd.DataFrame) -> pd.DataFrame:
    words = words.sort_values(["count", "rank"], ascending=[False, True], kind="stable")
    concepts = words.drop_duplicates("lemma").set_index("lemma")[["gloss"]]
    examples: dict[str, list[str]] = {}
    for lemma, sentences in zip(words["lemma"], words["examples"], strict=True):
        for sentence in sentences:
            if lemma in sentence.lower() and len(examples.setdefault(lemma, [])) < 3:
                examples[lemma].append(sentence)
    # Nouns merge only if they share their main sense: "photo" and "photograph", not "screen" and "sieve".
    main = words[(words["pos"] == "noun") & (words["share"] > 0.5)]
    leaders = main.sort_values("count", ascending=False, kind="stable").drop_duplicates("synset").set_index("synset")
    canonical = main.set_index("lemma")["synset"].map(leaders["lemma"])
    return concepts.assign(
        examples=pd.Series(examples, dtype=object),
        frequency=words.groupby("lemma")["count"].sum().astype(float),
        canonical=canonical[canonical != canonical.index],
    ).reset_index(names="name")


def _weighed(pairs: pd.DataFrame, end: str, kind: str, weight: pd.Series) -> pd.DataFrame:
    columns = {"start": pairs["lemma"], "type": kind, "end": pairs[end], "pos": pairs["pos"]}
    return pd.DataFrame(columns | {"weight": weight.round(3).clip(lower=0.001)})


def _synonyms(words: pd.DataFrame) -> pd.DataFrame:
    pairs = words[["synset", "lemma", "pos", "share"]].merge(
        words[["synset", "lemma", "share"]], on="synset", suffixes=("", "_to")
    )
    pairs = pairs[pairs["lemma"] < pairs["lemma_to"]]
    return _weighed(pairs, "lemma_to", "SYNONYM", (pairs["share"] * pairs["share_to"]) ** 0.5)


def _lexical(words: pd.DataFrame, arrows: pd.DataFrame) -> list[pd.DataFrame]:
    pairs = arrows.merge(words[["synset", "lemma", "pos", "share"]], on=["synset", "lemma"])
    pairs = pairs[pairs["target_lemma"].isin(words["lemma"])]
    opposed = pairs[(pairs["relation"] == "antonym") & (pairs["lemma"] < pairs["target_lemma"])]
    derived = pairs[(pairs["relation"] != "antonym") & (pairs["lemma"].str.len() > pairs["target_lemma"].str.len())]
    return [
        _weighed(opposed, "target_lemma", "ANTONYM", opposed["share"]),
        _weighed(derived, "target_lemma", "DERIVED_FROM", derived["share"]),
    ]


def _irregular_forms(folder: Path, words: pd.DataFrame) -> pd.DataFrame:
    rows = [
        (concept_name(form), concept_name(lemma), file.stem)
        for file in sorted(folder.glob("*.exc"))
        for form, *lemmas in map(str.split, file.read_text(encoding="utf-8").splitlines())
        for lemma in lemmas
    ]
    forms = pd.DataFrame(rows, columns=["start", "end", "pos"], dtype="str")
    return forms[forms["end"].isin(words["lemma"])].assign(type="FORM_OF", weight=1.0)


def _to_head(words: pd.DataFrame, arrows: pd.DataFrame, heads: pd.Series, relation: str, kind: str) -> pd.DataFrame:
    """Links from every word of a synset to the first word of the synset that it points to."""
    pairs = words.merge(arrows.loc[arrows["relation"] == relation, ["synset", "target"]], on="synset")
    pairs = pairs.assign(head=pairs["target"].map(heads)).dropna(subset="head")
    return _weighed(pairs, "head", kind, pairs["share"])
