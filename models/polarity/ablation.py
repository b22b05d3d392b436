"""What each part of the knowledge and each family of rules adds to the patterns' accuracy."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from kg.knowledge.lexicon import Lexicon
from kg.text.concepts import part_of_speech
from kg.text.negation import find_denials
from kg.text.parse import Parse
from kg.text.patterns import Patterns
from kg.text.rules import RULES, SIDES, WORDS, factor_name
from models.classifier.evaluation import sign_accuracy
from models.intervals import estimate
from models.labelled import Example

UNSEEN = "with unseen words"
FAMILIES = list(dict.fromkeys(rule["family"] for rule in RULES.values() if rule["family"] != "trust"))
Variant = tuple[str, Lexicon]


def variants(lexicon: Lexicon) -> Iterator[Variant]:
    """The whole lexicon, and then the same with one thing taken out."""
    entries, rules = lexicon.to_frame(), lexicon.rules
    yield "everything", lexicon
    yield from _without_knowledge(entries, rules, "")
    for family in FAMILIES:
        yield f"no {family} rules", _without_rules(entries, rules, [family])
    yield "no rules: a plain sum", _without_rules(entries, rules, FAMILIES)


def seedless_variants(lexicon: Lexicon) -> Iterator[Variant]:
    """The paper's own method, from a graph built without learned seeds."""
    yield "no learned seeds", lexicon
    yield from _without_knowledge(lexicon.to_frame(), lexicon.rules, "no learned seeds, ")


def peer(name: str, entries: pd.DataFrame) -> Variant:
    """Another resource under the patterns, with their default factors."""
    return f"patterns over {name}", Lexicon.from_frame(entries.assign(origin="seed"))


def _without_knowledge(entries: pd.DataFrame, rules: Mapping[str, float], prefix: str) -> Iterator[Variant]:
    def silenced(*origins: str) -> pd.DataFrame:
        return entries.assign(polarity=entries["polarity"].mask(entries["origin"].isin(origins), 0.0))

    yield prefix + "no primitives", Lexicon.from_frame(silenced("vote", "defined").assign(effect=0), rules)
    yield prefix + "no propagation", Lexicon.from_frame(silenced("diffusion"), rules)
    yield prefix + "no multiword concepts", Lexicon.from_frame(entries[~entries["concept"].str.contains(" ")], rules)
    if not prefix:
        yield "seeds alone", Lexicon.from_frame(entries[entries["origin"] == "seed"], rules)


def _without_rules(entries: pd.DataFrame, rules: Mapping[str, float], families: Sequence[str]) -> Lexicon:
    """A rule that makes evidence is off at 0, and one that scales it at 1."""
    off = {
        factor_name(name, side): 0.0 if "implies" in rule or rule["family"] == "spelling" else 1.0
        for name, rule in RULES.items()
        for side in SIDES
        if rule["family"] in families
    }
    if "shifters" in families:
        entries = entries.assign(shift=entries["shift"].mask(entries["shift"] < 0, 1.0), effect=0)
    if "degree" in families:
        entries = entries.assign(shift=entries["shift"].mask(entries["shift"] >= 0, 1.0))
    return Lexicon.from_frame(entries, {**rules, **off})


def has_unseen_word(parse: Parse, seen: set[str]) -> bool:
    """Whether a noun, verb, adjective or adverb has no seed."""
    return any(
        part_of_speech(tag) not in (None, "other") and not tag.startswith("NNP") and word.isalpha() and len(word) > 2
        for word, lemma, tag in zip(parse.word, parse.lemma, parse.tag, strict=True)
        if word not in seen and lemma not in seen and lemma not in WORDS["auxiliaries"]
    )


def measure(
    examples: Sequence[Example], parses: Sequence[Parse], lexicons: Iterable[Variant], seen: set[str]
) -> list[dict[str, Any]]:
    """Accuracy on each set (an example's `domain`), and its paired change from the first variant."""
    denials, labels = [find_denials(parse) for parse in parses], [example.label for example in examples]
    domains = np.array([example.domain for example in examples])
    subsets = {name: domains == name for name in dict.fromkeys(domains.tolist())}
    subsets |= {"all": np.ones(len(domains), bool), UNSEEN: np.array([has_unseen_word(one, seen) for one in parses])}
    right = {}
    for name, lexicon in lexicons:
        texts = map(Patterns(lexicon).weigh, parses, denials)
        right[name] = sign_accuracy([sum(term.evidence.contribution for term in terms) for terms in texts], labels)
    first = next(iter(right.values()))
    return [
        {"set": subset, "variant": name, **estimate(values[rows]), **_change(values[rows] - first[rows])}
        for subset, rows in subsets.items()
        if rows.any()
        for name, values in right.items()
    ]


def _change(differences: Any) -> dict[str, float]:
    found = estimate(differences)
    return {"change": found["value"], "change low": found["low"], "change high": found["high"]}
