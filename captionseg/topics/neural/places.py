"""Every occurrence of every term on one axis, so that one sort finds all the recurrences."""

import numpy as np

FAR = 1 << 23
"""Further than any window reaches. Different terms lie further apart than this."""


def places_of(keys: np.ndarray, blocks: np.ndarray) -> np.ndarray:
    return keys.astype(np.int64) * (2 * FAR) + blocks


def distances(places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From sorted, distinct places: the blocks since each term's last one, and until its next."""
    return np.diff(places, prepend=-FAR), np.diff(places, append=places[-1:] + FAR)
