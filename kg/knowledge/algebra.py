"""The polarity of a two-part phrase from its parts (Cambria et al. 2018, "Linking Primitives")."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

POLAR = 0.1  # the least size of a polarity that counts as one
DECISIVE = 0.3  # a verb this polar decides its phrase: "fix a problem", "betray a friend"


def compose(operator: ArrayLike, effect: ArrayLike, is_verb: ArrayLike, argument: ArrayLike) -> NDArray[np.float64]:
    """Polarities of verb-noun or modifier-noun pairs.

    A result verb multiplies its object (DECREASE × PAIN is positive). Otherwise a clearly polar verb decides, then a
    negative part ("great loss"), then the more positive one.
    """
    first, second = np.asarray(operator, float), np.asarray(argument, float)
    sign, low = np.asarray(effect, float), np.minimum(first, second)
    return np.select(
        [
            (sign != 0) & (np.abs(second) >= POLAR),
            np.asarray(is_verb, bool) & (np.abs(first) >= DECISIVE),
            low <= -POLAR,
        ],
        [sign * second, first, low],
        np.maximum(first, second),
    )
