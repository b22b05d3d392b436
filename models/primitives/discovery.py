"""Which words share a primitive (Cambria et al. 2018, "Linking Primitives to Concepts and Entities").

Frequent words are clustered around the anchors and among themselves. Rarer ones join the cluster that fits best, and
inflected or derived ones follow the word that they come from. Clusters are numbered, the defined primitives first.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from models.primitives.antonyms import cannot_links
from models.primitives.clustering import agglomerate, membership, nearest
from models.primitives.definitions import definitions, language
from models.primitives.matrices import Floats, Numbers, blocks, matrix, pick, scale_rows, shares, strongest
from models.primitives.meaning import Meanings, Points
from models.primitives.names import identity_adjectives
from models.primitives.taxonomy import ancestors, in_fields
from models.primitives.vocabulary import Vocabulary


@dataclass(frozen=True)
class Cut:
    """The thresholds for one part of speech."""

    core: int  # how many frequent words are clustered
    link: float  # the least mean similarity within a cluster
    join: float  # the least fit of a word to a cluster's centre
    merge: float  # the similarity of centres at which a cluster is a defined primitive
    parent: float  # and that at which it is a narrower kind of one


CUTS = {
    "noun": Cut(6800, 0.37, 0.58, 0.72, 0.62),
    "verb": Cut(4200, 0.35, 0.52, 0.65, 0.54),
    "adj": Cut(4500, 0.38, 0.54, 0.64, 0.55),
    "adv": Cut(400, 0.48, 0.64, 0.80, 0.75),
}
SMALLEST = 2  # members of a discovered primitive
WORTH = 1.4  # a word counts 1 towards this at the 1,750th place by frequency, and at most 2
FREQUENT_BONUS = 0.05  # frequent words have many senses, and fit nothing closely
POLAR_BONUS = 0.08
KIND_BONUS = 0.25  # added to the fit of a word that WordNet lists under a member


@dataclass(frozen=True)
class Clusters:
    label: Numbers  # of each word; -1 for none
    similarity: Floats  # of each word to its cluster
    source: Numbers  # the word that each one follows; -1 for those that were placed by their own meaning
    opposed: sparse.csr_array  # the cannot-links between words
    parents: pd.DataFrame  # by cluster: `parent`, a defined primitive's number, and `strength`

    @property
    def voters(self) -> Numbers:
        """`label`, without the words that only follow another."""
        return np.where(self.source < 0, self.label, -1)


def discover(vocabulary: Vocabulary, meanings: Meanings, polarity: Floats, apart: NDArray[np.bool_]) -> Clusters:
    """Words that are `apart` join no cluster, only a defined primitive that they are a kind of."""
    numbers = {one.name: number for number, one in enumerate(definitions())}
    defined = np.full(len(vocabulary), -1)
    defined[vocabulary.anchors.index] = vocabulary.anchors["primitive"].map(numbers)
    source = np.where(defined >= 0, -1, _sources(vocabulary, meanings))
    opposed, label, similarity = (
        cannot_links(vocabulary, meanings.senses),
        defined.copy(),
        np.zeros(len(vocabulary), np.float32),
    )
    above = sparse.diags_array(np.where(in_fields(vocabulary, "concrete"), 1, 0.4)) @ ancestors(vocabulary, 0.85, 4)
    # A thing stays what it is through many steps of WordNet's hierarchy, an action or an idea through few.
    concrete = in_fields(vocabulary, "concrete")
    deep = ancestors(vocabulary, 0.97, 12)
    concrete = concrete | (deep @ vocabulary.synsets.index.isin(language()["deep"]) > 0)
    lineage = scale_rows(deep, concrete).maximum(ancestors(vocabulary, 0.8, 2))
    parents = []
    for pos, cut in CUTS.items():
        words = np.flatnonzero((vocabulary.pos == pos) & (vocabulary.listed & (source < 0) | (defined >= 0)))
        founds = (meanings.has_vector[words] & ~apart[words]) | (defined[words] >= 0)
        order = np.lexsort((-meanings.frequency[words], ~founds, defined[words] < 0))
        words = words[order]
        senses = meanings.senses[words]
        part = _Part(meanings.points(words), polarity[words], defined[words], opposed[words][:, words], senses, cut)
        core = min(cut.core, int(founds.sum()))
        found, similarity[words] = part.cluster(core, apart[words], senses @ above, lineage)
        broader = part.parents(found, lineage, np.log(2 + meanings.frequency[words]))
        shift = max(label.max() + 1, len(numbers)) - len(numbers)
        label[words] = np.where(found >= len(numbers), found + shift, found)
        del part
        parents.append(broader.set_axis(broader.index + shift))
    adjectives = identity_adjectives(vocabulary)
    label[adjectives.index], similarity[adjectives.index] = adjectives.map(numbers), 0.9
    narrow = {numbers[one.name]: numbers[one.parent] for one in definitions() if one.parent}
    found = pd.concat([pd.DataFrame({"parent": narrow, "strength": 1.0}), *parents])
    found["parent"] = found["parent"].replace(narrow)
    return Clusters(label, similarity, source, opposed, found)


def _sources(vocabulary: Vocabulary, meanings: Meanings) -> Numbers:
    """An inflected word follows its lemma; an adverb, or a noun for a quality, follows its adjective."""
    arrows = vocabulary.pointers.query("word >= 0 and other >= 0")
    word, other, synset = (arrows[column].to_numpy() for column in ("word", "other", "synset"))
    spelling = vocabulary.words["concept"]
    quality = in_fields(vocabulary, "qualities")[synset] & (arrows["relation"] == "derived").to_numpy()
    quality &= spelling.str.endswith(("ness", "ity", "ence", "ance", "cy")).to_numpy()[word]
    manner = (vocabulary.pos[word] == "adv") & (arrows["relation"] == "pertainym").to_numpy()
    # The adjective must be meant in its own main sense: "hardly" does not follow "hard".
    usual = meanings.senses[other, arrows["target"].to_numpy()] >= 0.15
    usual &= spelling.str[:2].iloc[word].to_numpy() == spelling.str[:2].iloc[other].to_numpy()
    kept = (quality | manner) & (vocabulary.pos[other] == "adj") & usual
    votes = matrix(word[kept], other[kept], meanings.senses[word[kept], synset[kept]], (len(vocabulary),) * 2)
    return np.where(vocabulary.lemmas >= 0, vocabulary.lemmas, strongest(votes.multiply(votes >= 0.4).tocsr()))


@dataclass(frozen=True)
class _Part:
    """The words of one part of speech: anchors first, then by falling frequency."""

    points: Points
    polarity: Floats
    defined: Numbers
    opposed: sparse.csr_array
    senses: sparse.csr_array
    cut: Cut

    def cluster(
        self, core: int, apart: NDArray[np.bool_], kinds: sparse.csr_array, lineage: sparse.csr_array
    ) -> tuple[Numbers, Floats]:
        """Each word's cluster and its similarity to it. `kinds` is words × the synsets above them."""
        head, first = slice(0, core), len(definitions())
        found = agglomerate(
            self.points[head], self.polarity[head], self.defined[head], self.opposed[head, head], self.cut.link
        )
        names = np.arange(found.max(initial=0) + 1) + first
        names[found[self.defined[head] >= 0]] = self.defined[self.defined >= 0]
        label = np.pad(names[found], (0, len(self.defined) - core), constant_values=-1)
        label = self._merge_into_defined(label)
        founders = label.copy()
        label = self._attach(label, founders, np.flatnonzero((label < 0) & ~apart), kinds)
        # The rarer a cluster's words are, the more of them it takes to make a primitive.
        worth = np.bincount(founders[head] + 1, np.minimum(2, np.sqrt(1750 / (1 + np.arange(core)))))
        size, worth = np.bincount(label + 1)[label + 1], worth[label + 1]
        weak = (label >= first) & ((size < SMALLEST) | (worth < np.where(size > SMALLEST, WORTH, 1.4 * WORTH)))
        label[weak] = founders[weak] = -1
        label = self._attach(label, founders, np.flatnonzero(weak), kinds)
        label = self._attach_by_descent(label, lineage)
        members = np.flatnonzero(label >= 0)
        centres, similarity = self._centres(founders)[0], np.zeros(len(label), np.float32)
        for block in blocks(members):
            similarity[block] = _paired(self.points[block], centres, label[block])
        return label, np.where(self.defined >= 0, 1, similarity.clip(0.05, 0.99))

    def parents(self, label: Numbers, lineage: sparse.csr_array, weights: Floats) -> pd.DataFrame:
        """The defined primitive that most of a cluster are kinds of, or else one that it closely resembles."""
        clusters = np.unique(label[label >= len(definitions())])
        members = shares(membership(label, weights**2, max(label.max() + 1, len(definitions())))[clusters])
        under = (members @ self._descent(lineage)).toarray()
        centres, polarity = self._centres(label, weights**2)
        # Descent decides where WordNet has it; the nearer ancestor wins.
        bonus = np.where(under >= 0.45, 0.2 + 0.4 * under, 0.2 * under) - 0.1 * self._conflicts(label)[clusters]
        bonus = sparse.csr_array(bonus - _vague())
        broad = slice(0, len(definitions()))
        parent, fit = nearest(centres, polarity, clusters, centres[broad], polarity[broad], bonus)
        found = pd.DataFrame({"parent": parent, "strength": fit.clip(max=0.95)}, index=clusters)
        return found[fit >= self.cut.parent]

    def _descent(self, lineage: sparse.csr_array) -> sparse.csr_array:
        """Words × defined primitives: the share of a word's use that WordNet puts under the anchors' senses."""
        roots = scale_rows(membership(self.defined, 1, len(definitions())), ~_vague()) @ self.senses
        return self.senses @ (lineage @ sparse.csr_array(roots >= 0.4, dtype=np.float32).T).minimum(1)

    def _attach_by_descent(self, label: Numbers, lineage: sparse.csr_array) -> Numbers:
        """A word that fits no cluster may still be a kind of a defined primitive: whatever is a food is FOOD."""
        words, descent = np.flatnonzero(label < 0), self._descent(lineage)
        opposed = self.opposed[words] @ membership(self.defined, 1, len(definitions())).T
        bonus = 0.4 * descent[words].multiply(descent[words] >= 0.5) - opposed
        centres, polarity = self._anchored()
        # A clearly polar word is better placed in a rough primitive of its own sign than in none.
        sides = [
            sparse.csr_array(np.column_stack([p >= 0.3, p <= -0.3]) * 1.0) for p in (self.polarity[words], polarity)
        ]
        bonus += POLAR_BONUS * sides[0] @ sides[1].T
        best, fit = nearest(self.points, self.polarity, words, centres, polarity, bonus.tocsr())
        label = label.copy()
        label[words] = np.where(fit >= self.cut.join, best, -1)
        return label

    def _centres(self, label: Numbers, weights: Floats | float = 1.0) -> tuple[Points, Floats]:
        members = membership(
            label, weights * np.where(self.defined >= 0, 2, 1), max(label.max() + 1, len(definitions()))
        )
        return self.points.centres(members), shares(members) @ self.polarity

    def _anchored(self) -> tuple[Points, Floats]:
        return self._centres(self.defined)

    def _conflicts(self, label: Numbers) -> sparse.csr_array:
        """Clusters × defined primitives: 1 where a member is the opposite of an anchor."""
        members = membership(label, 1, max(label.max() + 1, len(definitions())))
        return (members @ self.opposed @ membership(self.defined, 1, len(definitions())).T).minimum(1)

    def _merge_into_defined(self, label: Numbers) -> Numbers:
        centres, polarity = self._centres(label)
        numbers = np.arange(len(polarity))
        best, fit = nearest(centres, polarity, numbers, *self._anchored(), -self._conflicts(label))
        return pick(np.where((fit >= self.cut.merge) & (numbers >= len(definitions())), best, numbers), label, -1)

    def _attach(self, label: Numbers, founders: Numbers, words: Numbers, kinds: sparse.csr_array) -> Numbers:
        """Put `words` into the clusters that `founders` make, where they fit."""
        centres, polarity = self._centres(founders)
        live = np.unique(founders[founders >= 0])
        members = membership(founders, 1, len(polarity))[live]
        homes = members @ self.senses.multiply(self.senses >= 0.4)
        bonus = KIND_BONUS * (kinds[words] @ homes.minimum(1).T).minimum(1) - self.opposed[words] @ members.T
        best, fit = nearest(self.points, self.polarity, words, centres[live], polarity[live], bonus.tocsr())
        label = label.copy()
        least = self.cut.join - np.where(words < self.cut.core / 4, FREQUENT_BONUS, 0)
        label[words] = np.where(fit >= least, pick(live, best, -1), -1)
        return label


def _vague() -> NDArray[np.bool_]:
    return np.array([one.name in language()["vague"] for one in definitions()])


def _paired(points: Points, centres: Points, label: Numbers) -> Floats:
    entries = points.features.tocoo()
    shared = np.bincount(entries.row, entries.data * centres.features[label[entries.row], entries.col], len(label))
    return np.einsum("ij,ij->i", points.dense, centres.dense[label]) + shared
