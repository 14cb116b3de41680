"""From each gap's chance of being a boundary to the boundaries."""

import heapq
from bisect import bisect

import numpy as np

Calibration = tuple[float, float]
"""The slope and the intercept, in logits, from the network's chances to observed ones."""

LEAST_WORDS = 3
"""The content words that a first or last topic needs. A greeting alone is not a topic."""

_SURE, _PLAUSIBLE, _SEVERAL = 0.7, 0.35, 1.8
_SHARE_OF_F, _LOWEST_LEVEL = 0.55, 0.15
_CROWDING = 0.2


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def logit(chances: np.ndarray) -> np.ndarray:
    clipped = np.clip(chances, 1e-6, 1 - 1e-3)
    return np.log(clipped / (1 - clipped))


def calibrate(chances: np.ndarray, calibration: Calibration) -> np.ndarray:
    slope, intercept = calibration
    return sigmoid(slope * logit(chances) + intercept)


def gather(chances: np.ndarray) -> np.ndarray:
    """Moves the chance of a boundary that may be a block early or late onto its likeliest block.

    A block takes no more than makes it certain, so two sure boundaries can be neighbours.
    """
    unclaimed = [0.0, *chances[1:].tolist(), 0.0]
    gathered = [0.0] * len(chances)
    for block in (np.argsort(-chances[1:], kind="stable") + 1).tolist():
        own, beside = unclaimed[block], unclaimed[block - 1] + unclaimed[block + 1]
        if own and beside:
            taken = min(beside, 1 - own)
            unclaimed[block - 1] *= 1 - taken / beside
            unclaimed[block + 1] *= 1 - taken / beside
            own += taken
        gathered[block], unclaimed[block] = own, 0.0
    return np.array(gathered)


def best_level(confidence: np.ndarray) -> float:
    """A level near half the highest expected F, which is the level that would reach that F.

    So clear topics need clear boundaries and gradual ones do not. A text has one topic unless
    a boundary is sure, or one is plausible and the gaps together expect several.
    """
    ranked = np.sort(confidence)[::-1]
    first_needs = _PLAUSIBLE if ranked.sum() >= _SEVERAL else _SURE
    if not len(ranked) or ranked[0] < first_needs:
        return first_needs
    expected = 2 * ranked.cumsum() / (np.arange(1, len(ranked) + 1) + ranked.sum())
    return max(_SHARE_OF_F * float(expected.max()), _LOWEST_LEVEL)


def likeliest(confidence: np.ndarray, count: int) -> list[int]:
    """The best `count` gaps, with a mild prior against topics shorter than the mean.

    Without it, a few boundaries asked of many sure ones would bunch together.
    """
    mean_length = len(confidence) / (count + 1)
    edges = [0, len(confidence)]
    waiting = [(-own, block) for block, own in enumerate(confidence.tolist()) if block]
    heapq.heapify(waiting)
    while waiting and len(edges) - 2 < count:
        _, block = heapq.heappop(waiting)
        place = bisect(edges, block)
        room = min(block - edges[place - 1], edges[place] - block, mean_length) / mean_length
        # Scores only fall as boundaries are taken, so one that still leads is the best.
        scored = (-float(confidence[block]) * room**_CROWDING, block)
        if waiting and scored > waiting[0]:
            heapq.heappush(waiting, scored)
        else:
            edges.insert(place, block)
    return edges[1:-1]
