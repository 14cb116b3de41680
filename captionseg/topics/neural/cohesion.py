"""How alike the blocks on either side of each gap are, over windows of many sizes.

A band holds each block's similarity to the ones before it: `band[lag, i]` is between blocks
`i - lag` and `i`. Every window's sums come from it, so the cost is linear in the blocks.
"""

import numpy as np
from numpy.lib.stride_tricks import as_strided, sliding_window_view

from captionseg.topics.neural.places import distances, places_of

_ROWS_AT_ONCE = 96
_TINY = 1e-3


def dense_band(vectors: np.ndarray, reach: int) -> np.ndarray:
    count = len(vectors)
    # Long blocks count for more than short ones, but not in proportion.
    scaled = vectors / (np.einsum("ij,ij->i", vectors, vectors)[:, None] + _TINY) ** 0.25
    padded = np.concatenate([np.zeros((reach - 1, vectors.shape[1]), np.float32), scaled])
    band = np.empty((reach, count), np.float32)
    for first in range(0, count, _ROWS_AT_ONCE):
        rows = scaled[first : first + _ROWS_AT_ONCE]
        products = rows @ padded[first : first + len(rows) + reach - 1].T
        row, item = products.strides
        diagonals = as_strided(products, (reach, len(rows)), (item, row + item))
        band[:, first : first + len(rows)] = diagonals[::-1]
    return band


class Terms:
    """Where each term occurs, once a block, sorted by term and then by block."""

    def __init__(
        self, keys: np.ndarray, blocks: np.ndarray, weights: np.ndarray, count: int
    ) -> None:
        places = places_of(keys, blocks)
        order = np.lexsort((-weights, places))
        first = order[np.diff(places[order], prepend=-1) > 0]
        self.places, self.blocks, self.weights = places[first], blocks[first], weights[first]
        self.count = count

    def per_block(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.blocks, values, self.count)

    def band(self, reach: int) -> np.ndarray:
        weights = self.weights / (self.per_block(self.weights**2)[self.blocks] + _TINY) ** 0.25
        index = np.arange(len(self.places))
        partners = index + 1 - np.searchsorted(self.places, self.places - reach, side="right")
        later = np.repeat(index, partners)
        earlier = later - (
            np.arange(len(later)) - np.repeat(partners.cumsum() - partners, partners)
        )
        cells = (self.blocks[later] - self.blocks[earlier]) * self.count + self.blocks[later]
        band = np.bincount(cells, weights[later] * weights[earlier], reach * self.count)
        return band.reshape(reach, self.count).astype(np.float32)

    def recurring(self, offsets: tuple[int, ...]) -> list[np.ndarray]:
        """The share of each block's terms also found within each offset, before it or after."""
        since, until = distances(self.places)
        total = self.per_block(self.weights) + 0.5
        return [
            self.per_block(self.weights * ((since if offset < 0 else until) <= abs(offset))) / total
            for offset in offsets
        ]


def compare_windows(
    bands: list[np.ndarray], windows: tuple[tuple[int, int], ...], *, trailing: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """By band, pair of window sizes and block: the two windows' cosine, the mean similarity
    across them, and the mean within them.

    The second window starts at the block or, if `trailing`, ends with it.
    """
    reach, count = bands[0].shape
    margin = max(map(max, windows))
    # The bands lie end to end, so that each step below serves them all.
    length = reach + count + margin + 1
    padded = np.zeros((reach, len(bands), length), np.float32)
    for index, band in enumerate(bands):
        padded[:, index, reach : reach + count] = band
    joined = padded.reshape(reach, -1)
    # pairs[w, reach + e] sums the pairs of different blocks among the w blocks before e.
    pairs = np.zeros((reach + 1, joined.shape[1]), np.float32)
    selves = np.zeros((margin + 1, joined.shape[1]), np.float32)
    with_earlier = np.zeros(joined.shape[1] - 1, np.float32)
    for width in range(1, reach):
        with_earlier += joined[width, :-1]
        np.add(pairs[width, :-1], with_earlier, out=pairs[width + 1, 1:])
    for width in range(margin):
        np.add(selves[width, :-1], joined[0, :-1], out=selves[width + 1, 1:])

    left, right = np.array(windows).T
    shifts = 1 - right if trailing else 0 * right
    origins = reach + length * np.arange(len(bands))[:, None] + shifts
    pairs, selves = (sliding_window_view(table, count, axis=1) for table in (pairs, selves))
    before, after = pairs[left, origins], pairs[right, origins + right]
    across = pairs[left + right, origins + right] - before - after
    norms = (selves[left, origins] + 2 * before) * (selves[right, origins + right] + 2 * after)

    gaps = np.arange(count) + shifts[:, None]
    size_before = np.clip(gaps, 0, left[:, None]).astype(np.float32)
    size_after = np.minimum(count - gaps, right[:, None]).astype(np.float32)
    inner_pairs = (size_before * (size_before - 1) + size_after * (size_after - 1)) / 2
    return (
        across / np.sqrt(np.maximum(norms, 0) + 0.01),
        across / np.maximum(size_before * size_after, 1),
        (before + after) / np.maximum(inner_pairs, 1),
    )
