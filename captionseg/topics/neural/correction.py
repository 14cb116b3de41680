"""What a team's gold adds to the shipped network: a logistic correction of its logits.

It weighs cohesion, the network's own view, the spacing of boundaries and the phrases around each
gap. Its weights are drawn towards zero, so with little gold it stays close to the shipped result.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from captionseg.topics.neural.decoding import sigmoid
from captionseg.topics.neural.features import Inputs
from captionseg.topics.neural.layout import Layout
from captionseg.topics.neural.network import HEADS

_PREFIX = "correction."
_MIX = np.uint64(0x9E3779B97F4A7C15)
_LONGEST_PHRASE = 4


@dataclass(frozen=True)
class View:
    """What the network made of a run of blocks, a row for each."""

    inputs: Inputs
    logits: np.ndarray
    last_layer: np.ndarray
    first_layer: np.ndarray
    layout: Layout

    def parts(self) -> dict[str, np.ndarray]:
        """The numbers that a correction weighs, in the order of its weights."""
        return {
            "constant": np.ones((len(self.logits), 1), np.float32),
            "logits": self.logits,
            "numbers": self.inputs.numbers,
            "last layer": self.last_layer,
            "first layer": self.first_layer,
            "spacing": expected_nearby(
                sigmoid(self.logits[:, HEADS.index(0)]), self.layout.spacing
            ),
        }

    def summary(self) -> np.ndarray:
        return np.hstack(list(self.parts().values()), dtype=np.float32)

    def phrases(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Gaps, keys of the phrases near them, and whether each opens or closes its block.

        None is from later than the block after the one that follows the gap, so they suit live use.
        """
        lengths, words = self.inputs.lengths, self.inputs.keys.astype(np.uint64)
        blocks = np.repeat(np.arange(len(lengths)), lengths)
        within = np.arange(len(words)) - (lengths.cumsum() - lengths)[blocks]
        found = []
        keys = np.zeros_like(words)
        for size in range(1, _LONGEST_PHRASE + 1):
            # The phrase of this many words that ends at each word.
            keys = (np.roll(keys, 1) + words) * _MIX
            whole = within >= size - 1
            opens, closes = within == size - 1, whole & (within == lengths[blocks] - 1)
            roles = [(opens, 0, True), (closes, 1, True), (closes, 0, True)]
            if size <= 2:
                roles += [(whole, 0, False), (whole, 1, False)]
            if size == 1:
                roles += [(whole, -1, False), (whole, 2, False)]
            for role, (chosen, shift, edge) in enumerate(roles):
                gaps = blocks[chosen] + shift
                found.append((gaps, keys[chosen] + np.uint64(role), np.full(len(gaps), edge)))
        gaps, phrases, edges = map(np.concatenate, zip(*found, strict=True))
        inside = (gaps >= 0) & (gaps < len(lengths))
        return gaps[inside], phrases[inside], edges[inside]


def expected_nearby(chances: np.ndarray, offsets: tuple[int, ...]) -> np.ndarray:
    """For each gap and offset, the boundaries expected from two gaps away up to that offset."""
    totals = np.concatenate([[0], chances.cumsum(dtype=np.float64)])
    spans = np.array([(at, -1) if at < 0 else (2, at + 1) for at in offsets], int).reshape(-1, 2)
    starts, stops = (np.arange(len(chances))[:, None] + edges for edges in spans.T)
    return totals.take(stops, mode="clip") - totals.take(starts, mode="clip")


def by_head(values: np.ndarray) -> np.ndarray:
    """One value for each gap, laid out like the logits."""
    padded = np.pad(values, 1)
    return np.stack([padded[1 + head :][: len(values)] for head in HEADS], axis=1)


@dataclass(frozen=True)
class Correction:
    summary_weights: np.ndarray
    phrase_keys: np.ndarray
    """Sorted."""
    phrase_weights: np.ndarray

    def arrays(self) -> dict[str, np.ndarray]:
        return {_PREFIX + name: array for name, array in vars(self).items()}

    @classmethod
    def among(cls, arrays: Mapping[str, np.ndarray]) -> Self | None:
        own = {
            name.removeprefix(_PREFIX): array
            for name, array in arrays.items()
            if name.startswith(_PREFIX)
        }
        return cls(**own) if own else None

    def apply(self, view: View) -> np.ndarray:
        logits = view.logits + view.summary() @ self.summary_weights
        if not len(self.phrase_keys):
            return logits
        gaps, keys, _ = view.phrases()
        at = np.minimum(np.searchsorted(self.phrase_keys, keys), len(self.phrase_keys) - 1)
        weights = self.phrase_weights[at] * (self.phrase_keys[at] == keys)
        return logits + by_head(np.bincount(gaps, weights, len(logits)))
