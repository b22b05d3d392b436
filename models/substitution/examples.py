"""Example sentences for the words whose substitutes the build seeks."""

import re
from collections.abc import Collection, Iterator

import pandas as pd

from kg.build.stage import Tables
from models.substitution.inflection import FORMS
from models.substitution.knowledge import Knowledge
from models.substitution.targets import Target

EXAMPLES, LONGEST = 3, 160
_BEFORE_NOUN = re.compile(r"(\b(an?|the|my|your|his|its|our|their|of)|'s) $")
"""PropBank's examples of a verb include its nouns."""
Entry = tuple[str, str]  # lemma, part of speech


def example_targets(
    entries: Collection[Entry], senses: pd.DataFrame, tables: Tables, knowledge: Knowledge
) -> list[Target]:
    """Each entry in up to three sentences, or alone if it has none."""
    found: dict[Entry, dict[str, Target]] = {entry: {} for entry in entries}
    for lemma, pos, sentence in _sentences(senses, tables):
        taken = found.get((lemma, pos))
        if taken is not None and len(taken) < EXAMPLES and len(sentence) <= LONGEST:  # noqa: SIM102
            if target := locate(lemma, pos, sentence, knowledge):
                taken[sentence] = target
    return [
        target
        for (lemma, pos), taken in found.items()
        for target in taken.values() or [Target("", lemma, "", lemma, pos)]
    ]


def locate(lemma: str, pos: str, sentence: str, knowledge: Knowledge) -> Target | None:
    """The first place where the sentence has a form of the lemma, as a word of its own."""
    lowered = sentence.lower()
    if len(lowered) != len(sentence):
        return None
    for form in ("base", *FORMS.get(pos, ())):
        word = knowledge.inflect(lemma, pos, form)
        start = lowered.find(word)
        end = start + len(word)
        if start >= 0 and not re.search(r"[\w-]", sentence[max(start - 1, 0) : start] + sentence[end : end + 1]):
            target = Target(sentence[:start], sentence[start:end], sentence[end:], lemma, pos)
            return None if pos == "verb" and _BEFORE_NOUN.search(lowered[:start]) else target
    return None


def for_another_sense(ranked: pd.DataFrame, senses: pd.DataFrame) -> pd.Series:
    """Whether WordNet has `end` as a synonym of `start`, but not in the sense that its example `context` shows."""
    own = senses[["lemma", "pos", "synset", "examples"]].rename(columns={"lemma": "start"})
    shown = own.explode("examples").dropna().rename(columns={"examples": "context"}).astype("str")
    members = senses[["lemma", "synset"]].rename(columns={"lemma": "end"})
    rows = ranked.reset_index(names="row").merge(shown)
    in_any_sense = rows.drop(columns="synset").merge(own.drop(columns="examples")).merge(members)["row"]
    return pd.Series(ranked.index.isin(in_any_sense) & ~ranked.index.isin(rows.merge(members)["row"]), ranked.index)


def _sentences(senses: pd.DataFrame, tables: Tables) -> Iterator[tuple[str, str, str]]:
    """Lemma, part of speech and sentence. A link holds for a word as a whole, so only its main senses are shown."""
    use = senses["count"] + 1 / (senses["rank"] + 1)
    main = senses[use >= 0.6 * use.groupby([senses["lemma"], senses["pos"]]).transform("max")].sort_values(
        "rank", kind="stable"
    )
    yield from main[["lemma", "pos", "examples"]].explode("examples").dropna().itertuples(index=False, name=None)
    yield from _from_conceptnet(tables)
    yield from _from_propbank(tables)


def _from_conceptnet(tables: Tables) -> Iterator[tuple[str, str, str]]:
    """The sentences that state a link of a verb-noun or adjective-noun concept."""
    links, pairs = tables["links"], tables["pairs"]
    if "example" not in links:
        return
    stated = links.loc[links["example"].notna(), ["start", "end", "example"]].melt("example", value_name="concept")
    stated = stated.merge(pairs[pairs["operator_pos"] != "noun"], on="concept")
    for row in stated.itertuples():
        yield row.operator, row.operator_pos, row.example
        yield row.argument, "noun", row.example


def _from_propbank(tables: Tables) -> Iterator[tuple[str, str, str]]:
    """The examples of verbs that have one roleset, and so one sense."""
    links = tables["links"]
    if "Roleset" not in tables or "pos" not in links:
        return
    evoking = links.loc[links["type"] == "EVOKES", ["start", "pos", "end"]]
    verbs = evoking[evoking["pos"] == "verb"].drop_duplicates("start", keep=False)
    examples = verbs.merge(tables["Roleset"], left_on="end", right_on="name")[["start", "pos", "examples"]]
    yield from examples.explode("examples").dropna().itertuples(index=False, name=None)
