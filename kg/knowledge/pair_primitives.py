"""The primitive of a verb-noun pair (Cambria et al. 2018, "The Importance of Conceptual Primitives")."""

from collections.abc import Mapping


def pair_primitive(verb: str, noun: str, parents: Mapping[str, str]) -> str:
    """Its name, from the primitives of the two words and the broader primitive of each narrow one.

    The pair need not have been seen, and the graph has a node of that name only if several phrases share it.

    >>> pair_primitive("CHEW", "BREAD", {"CHEW": "EAT", "BREAD": "FOOD"})
    'EAT_FOOD'
    """
    return f"{parents.get(verb, verb)}_{parents.get(noun, noun)}"
