"""Opposites: the words that no primitive may hold together."""

import numpy as np
import pandas as pd
from scipy import sparse

from models.primitives.definitions import language
from models.primitives.matrices import Numbers, matrix
from models.primitives.taxonomy import in_fields
from models.primitives.vocabulary import Vocabulary


def swap_prefix(vocabulary: Vocabulary, old: str, new: str) -> tuple[Numbers, Numbers]:
    """The words that begin with `old`, and those of the same part of speech that have `new` in its place."""
    words = vocabulary.words[vocabulary.listed]
    words = words[words["concept"].str.startswith(old) & (words["concept"].str.len() > len(old) + 2)]
    return _pairs(vocabulary, words, new + words["concept"].str.removeprefix(old))


def swap_suffix(vocabulary: Vocabulary, old: str, new: str) -> tuple[Numbers, Numbers]:
    words = vocabulary.words[vocabulary.listed]
    words = words[words["concept"].str.endswith(old)]
    return _pairs(vocabulary, words, words["concept"].str.removesuffix(old) + new)


def _pairs(vocabulary: Vocabulary, words: pd.DataFrame, names: pd.Series) -> tuple[Numbers, Numbers]:
    others = vocabulary.find(names, words["pos"])
    return words.index.to_numpy()[others >= 0], others[others >= 0]


def lexical_antonyms(vocabulary: Vocabulary) -> sparse.csr_array:
    """Words × words: WordNet's antonyms, which are reliable, each by how often it is meant."""
    pairs = vocabulary.between("ANTONYM").query("source == 'wordnet'")
    found = matrix(pairs["word"], pairs["other"], pairs["weight"], (len(vocabulary),) * 2)
    return found.maximum(found.T).tocsr()


def cannot_links(vocabulary: Vocabulary, senses: sparse.csr_array) -> sparse.csr_array:
    """Words × words: every source's antonyms, those that affixes make, and words whose senses are opposed."""
    stated = vocabulary.between("ANTONYM")
    # The crowd opposes things that merely go together: apples and oranges.
    things = senses @ in_fields(vocabulary, "concrete") > 0.5
    stated = stated[(stated["source"] == "wordnet") | ~(things[stated["word"]] | things[stated["other"]])]
    pairs = [(stated["word"].to_numpy(), stated["other"].to_numpy())]
    pairs += [swap_prefix(vocabulary, marked, plain) for plain, marked in language()["opposed_prefixes"]]
    pairs += [swap_suffix(vocabulary, marked, plain) for plain, marked in language()["opposed_suffixes"]]
    one, other = np.concatenate(pairs, axis=1)
    direct = matrix(one, other, 1, (len(vocabulary),) * 2)
    arrows = vocabulary.pointers.query("relation == 'antonym' and word >= 0 and other >= 0")
    arrows = arrows[(direct + direct.T)[arrows["word"].to_numpy(), arrows["other"].to_numpy()] > 0]
    between = matrix(arrows["synset"], arrows["target"], 1, (len(vocabulary.synsets),) * 2).minimum(1)
    meant = senses + senses @ vocabulary.heads
    found = sparse.triu(direct + direct.T + (meant @ between @ meant.T > 0.12), 1)
    return sparse.csr_array(found + found.T > 0, dtype=np.float32)
