"""Links between primitives: opposites, broader ones, and the states that result verbs bring about or undo."""

import numpy as np
import pandas as pd
from scipy import sparse

from kg.knowledge.algebra import POLAR
from models.primitives.antonyms import lexical_antonyms
from models.primitives.clustering import membership
from models.primitives.definitions import definitions, language
from models.primitives.matrices import Floats, Numbers, matrix, pick, shares, strongest
from models.primitives.verb_classes import VerbClasses
from models.primitives.vocabulary import Vocabulary

COLUMNS = ["start", "type", "end", "strength"]  # the ends are clusters' numbers


def defined_links() -> pd.DataFrame:
    numbers = {one.name: number for number, one in enumerate(definitions())}
    rows = [
        (numbers[one.name], kind, numbers[end], 1.0)
        for one in definitions()
        for kind, end in (("OPPOSITE_OF", one.opposite), ("BRINGS_ABOUT", one.brings_about), ("UNDOES", one.undoes))
        if end
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def opposites(vocabulary: Vocabulary, label: Numbers, say: Floats, primitives: pd.DataFrame) -> pd.DataFrame:
    """Primitives without a defined opposite whose members are each other's commonest antonyms."""
    # Antonyms count by how prominent both words are in their clusters.
    prominence = pd.Series(say**2).groupby(label).transform(lambda says: says / max(says.max(), 1e-9)).to_numpy()
    members = membership(label, prominence, len(primitives))
    mass = sparse.csr_array(members @ lexical_antonyms(vocabulary) @ members.T)
    best, numbers = strongest(mass), np.arange(len(primitives))
    paired = np.isin(numbers, defined_links().query("type == 'OPPOSITE_OF'")[["start", "end"]])
    base, kind = primitives["base"].to_numpy(), primitives["kind"].to_numpy()
    found = numbers[(best > numbers) & (best[best] == numbers) & ~paired & ~paired[best] & (kind == kind[best])]
    strength = np.array([mass[number, best[number]] for number in found])
    links = pd.DataFrame(
        {"start": found, "type": "OPPOSITE_OF", "end": best[found], "strength": strength / (strength + 0.5)}
    )
    return links[(strength >= 0.4) & (base[found] * base[best[found]] <= 0)]


def results(vocabulary: Vocabulary, classes: VerbClasses, label: Numbers, primitives: pd.DataFrame) -> pd.DataFrame:
    """The state that each discovered result verb leads to, or away from.

    VerbNet's classes and PropBank's roles say which verbs change their object. Their glosses ("make soft", "deprive of
    courage") and participles say which state is at stake, and VerbNet's classes of removal turn the direction.
    """
    count, removing = len(primitives), classes.share("removing")
    verbs = shares(membership(np.where(vocabulary.pos == "verb", label, -1), vocabulary.listed, count))
    changes = np.maximum(classes.share("changing") + removing, classes.changing_roles)
    is_state = (primitives["kind"] == "state").to_numpy()
    states = membership(np.where(pick(is_state, label, False), label, -1), 1, count).T
    words = np.arange(len(vocabulary))
    outcome = matrix(vocabulary.words["verb"], words, 1, (len(words),) * 2)
    for direction, pattern in ((1, language()["results"]["towards"]), (-1, language()["results"]["away"])):
        named = (
            vocabulary.synsets["gloss"]
            .where(vocabulary.synsets["lexname"].str.startswith("verb"))
            .str.extract(pattern)[0]
        )
        adjective = vocabulary.find(named, "adj")
        state = np.where(adjective >= 0, adjective, vocabulary.find(named, "noun"))
        outcome += 2 * vocabulary.senses @ matrix(np.arange(len(named)), state, direction, (len(named), len(words)))
    votes = sparse.csr_array(verbs @ outcome @ states)
    best = strongest(abs(votes))
    found = np.flatnonzero((best >= 0) & (verbs @ changes >= 0.25) & (primitives["origin"] == "discovered").to_numpy())
    vote = np.array([votes[number, best[number]] for number in found])
    base = primitives["base"].to_numpy()
    kept = (np.abs(vote) >= 0.33) & (base[found] * base[best[found]] * np.sign(vote) > -(POLAR**2))
    kind = np.where(vote > 0, "BRINGS_ABOUT", "UNDOES")
    links = {"start": found, "type": kind, "end": best[found], "strength": np.minimum(0.5 + np.abs(vote) / 2, 0.95)}
    return pd.DataFrame(links)[kept]


def effects(classes: VerbClasses, label: Numbers, parents: pd.DataFrame, count: int) -> Numbers:
    """Whether each primitive passes on or reverses its object's polarity: as defined, as its parent, or by VerbNet."""
    verbs = shares(membership(label, np.diff(classes.members.indptr) > 0, count), 1)
    lean = verbs @ (classes.share("passing") - classes.share("reversing"))
    effect = np.where(np.abs(lean) >= 0.5, np.sign(lean), 0).astype(int)
    effect[: len(definitions())] = [one.effect for one in definitions()]
    close = parents[(parents["strength"] >= 0.7) & (parents.index >= len(definitions()))]
    effect[close.index] = np.where(effect[close["parent"]] != 0, effect[close["parent"]], effect[close.index])
    return effect


def follow_result_verbs(vocabulary: Vocabulary, label: Numbers, parents: pd.DataFrame) -> Numbers:
    """The defined state that each past participle names because its verb brings that about, or -1.

    What is shredded is DAMAGED, because to shred is to BREAK.
    """
    outcome = defined_links().query("type == 'BRINGS_ABOUT'").set_index("start")["end"]
    verb = pd.Series(pick(label, vocabulary.words["verb"], -1))
    return (
        verb.map(outcome)
        .fillna(verb.map(parents["parent"][parents["strength"] >= 0.65]).map(outcome))
        .fillna(-1)
        .to_numpy(int)
    )
