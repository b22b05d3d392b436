"""The network's tokens: lower case, with clitics apart, as in the Penn Treebank and the substitution benchmarks."""

import re

_TOKEN = re.compile(r"[^\W\d_]+(?=n't\b)|n't\b|'(?:s|re|ve|ll|d|m)\b|[^\W\d_]+|\d+(?:[.,:]\d+)*|[^\w\s]")


def tokenize(text: str) -> list[str]:
    """Every number becomes `0`.

    >>> tokenize("It isn’t Bo's 3.50!")
    ['it', 'is', "n't", 'bo', "'s", '0', '!']
    """
    plain = text.lower().replace("’", "'").replace("``", '"').replace("''", '"').replace("“", '"').replace("”", '"')
    return ["0" if token[0].isdigit() else token for token in _TOKEN.findall(plain)]
