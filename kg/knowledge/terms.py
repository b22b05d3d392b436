"""How concepts are spelled, and the parts of speech that they take."""

import unicodedata

PARTS = ("noun", "verb", "adj", "adv", "other")


def concept_name(term: str) -> str:
    """Lower case, with single spaces and plain apostrophes.

    >>> concept_name("Fed_Up ")
    'fed up'
    """
    return " ".join(unicodedata.normalize("NFC", term).lower().replace("_", " ").replace("’", "'").split())
