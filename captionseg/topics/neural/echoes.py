"""Whether each word is new, comes back, or runs through the text around it.

A topic tends to open by naming the text's standing subject again, with words that are new and then
stay. This holds whatever the words are.
"""

import numpy as np

from captionseg.topics.neural.places import FAR, distances, places_of

_DISTANCES = (2, 3, 5, 9, 17, 33, 65)
_COUNTS = (1, 2, 3, 5, 8, 12, 20)

ECHO_DIGITS = (2, len(_DISTANCES) + 1, len(_DISTANCES) + 1, len(_COUNTS) + 1)
"""How many values each digit of an echo has."""


def echoes_of(
    keys: np.ndarray, blocks: np.ndarray, topical: np.ndarray, context: tuple[int, int]
) -> np.ndarray:
    """For each word, one number whose digits say whether it is topical, how far back it was last
    said, how soon it is said again, and in how many other blocks of the context."""
    before, after = context
    places, each = np.unique(places_of(keys, blocks), return_inverse=True)
    since, until = distances(places)
    others = places.searchsorted(places + after, "right") - places.searchsorted(places - before) - 1
    digits = (
        np.searchsorted(_DISTANCES, np.where(since > before, FAR, since), "right"),
        np.searchsorted(_DISTANCES, np.where(until > after, FAR, until), "right"),
        np.searchsorted(_COUNTS, others, "right"),
    )
    return np.ravel_multi_index((topical, *(digit[each] for digit in digits)), ECHO_DIGITS)
