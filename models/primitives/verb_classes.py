"""VerbNet's classes of each verb, from VerbNet itself and from PropBank's rolesets."""

import re
from dataclasses import dataclass
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from kg.build.stage import Tables
from kg.knowledge.terms import concept_name
from kg.resources import nltk_folder
from models.primitives.definitions import language
from models.primitives.matrices import matrix, shares
from models.primitives.vocabulary import Vocabulary


@dataclass(frozen=True)
class VerbClasses:
    numbers: pd.Index  # such as "45.1"
    members: sparse.csr_array  # words × classes: the share of a verb's classes
    changing_roles: NDArray[np.bool_]  # of each word: a PropBank role says that its object changes

    def with_families(self) -> sparse.csr_array:
        """`members`, with further columns for whole families of classes, such as 39 for all the verbs of ingesting."""
        family = pd.factorize(self.numbers.str.split(".").str[0])[0]
        families = matrix(np.arange(len(family)), family, 1, (len(family), len(family)))
        return sparse.hstack([self.members, self.members @ families], format="csr")

    def share(self, group: str) -> NDArray[np.float32]:
        """How much of each verb falls in a group of classes that language.toml lists."""
        prefixes = tuple(f"{number}." for number in language()["verbnet"][group])
        return self.members @ np.array([f"{number}.".startswith(prefixes) for number in self.numbers], np.float32)


def read_verb_classes(vocabulary: Vocabulary, tables: Tables) -> VerbClasses:
    pairs, changing = _verbnet(), np.zeros(len(vocabulary), bool)
    if len(tables.get("Roleset", ())):
        evokes = tables["links"].query("type == 'EVOKES' and pos == 'verb'")
        # A verb's first roleset is usually its main sense.
        evokes = evokes.sort_values("end", kind="stable").drop_duplicates("start")
        classes = evokes["end"].map(tables["Roleset"].set_index("name").reindex(columns=["verbnet"])["verbnet"])
        main = pd.DataFrame({"verb": evokes["start"], "number": classes}).explode("number").dropna()
        pairs = pd.concat([pairs, main.assign(number=[_number(name) for name in main["number"]])])
        roles = tables["Role"].reindex(columns=["roleset", "thematic", "gloss"]).astype("str")
        signs = language()["propbank"]
        changes = roles["thematic"].isin(signs["thematic"]) | roles["gloss"].str.contains(signs["glosses"], na=False)
        verbs = vocabulary.find(evokes.loc[evokes["end"].isin(roles.loc[changes, "roleset"]), "start"], "verb")
        changing[verbs[verbs >= 0]] = True
    columns, numbers = pd.factorize(pairs["number"])
    members = matrix(vocabulary.find(pairs["verb"], "verb"), columns, 1, (len(vocabulary), len(numbers)))
    return VerbClasses(numbers, shares(members), changing)


@cache
def _verbnet() -> pd.DataFrame:
    rows = [
        (concept_name(member.attrib["name"]), _number(file.stem))
        for file in sorted(nltk_folder("corpora/verbnet3").glob("*.xml"))
        for member in ElementTree.parse(file).iter("MEMBER")
    ]
    return pd.DataFrame(rows, columns=["verb", "number"])


def _number(name: str) -> str:
    """A class's number without its subclass: "45.1" for "break-45.1-1"."""
    found = re.search(r"\d[\d.]*", name)
    return found[0] if found else name
