"""Runs a trained network over blocks with numpy, a stretch at a time."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from captionseg.errors import FileError
from captionseg.i18n import gettext as _
from captionseg.model import Model
from captionseg.topics.neural.correction import Correction, View
from captionseg.topics.neural.decoding import Calibration, sigmoid
from captionseg.topics.neural.features import edge_places, inputs_of, sum_rows
from captionseg.topics.neural.layout import Layout
from captionseg.topics.neural.lexicon import DATA, shipped_lexicon
from captionseg.topics.neural.migration import INPUTS_VERSION, migrated
from captionseg.topics.neural.network import HEADS, run_network
from captionseg.topics.neural.reading import Reading

_STRETCH = 2048
_WIDEST = 1024
"""Opening a model takes memory for every word and column, however small its file is."""


def shipped_path(layout: Layout) -> Path:
    return DATA / f"topics-{layout.name}.safetensors"


@cache
def shipped_model(layout: Layout) -> Model:
    return Model.load(shipped_path(layout))


class Scorer:
    def __init__(self, model: Model, layout: Layout) -> None:
        self.layout = layout
        self.weights = {
            name: array.astype(np.float32)
            for name, array in model.arrays.items()
            if array.dtype == np.float16
        }
        lexicon = shipped_lexicon()
        self._meanings = lexicon.vectors @ (lexicon.scale * self.weights["meanings"])
        self.correction = Correction.among(model.arrays)
        slope, intercept = model.info["calibration"]
        self.calibration: Calibration = (float(slope), float(intercept))

    def _view(self, readings: Sequence[Reading]) -> View:
        inputs, count = inputs_of(readings, self.layout), len(readings)
        embedded = self.weights["words"][inputs.words] + self.weights["tags"][inputs.tags]
        embedded += self._meanings[inputs.meanings] + self.weights["echoes"][inputs.echoes]
        embedded = np.vstack([embedded, np.zeros((1, embedded.shape[1]), np.float32)])
        edges = embedded[edge_places(inputs.lengths)].reshape(count, -1)
        shares = np.repeat(np.maximum(inputs.lengths, 1).astype(np.float32) ** -0.5, inputs.lengths)
        bags = sum_rows(embedded, np.arange(len(shares)), shares, inputs.lengths)
        rows, mask = np.hstack([inputs.numbers, edges, bags]), np.ones((count, 1), np.float32)
        return View(inputs, *run_network(self.weights, self.layout, rows, mask, np), self.layout)

    def trial(self) -> View:
        """A view of one block, which shows that the weights fit and how wide each part is."""
        return self._view([Reading(["雨"], [0], None, None, None)])

    def logits(self, view: View) -> np.ndarray:
        return self.correction.apply(view) if self.correction else view.logits

    def views(
        self, readings: Sequence[Reading], wanted: range
    ) -> Iterator[tuple[View, slice, int]]:
        """Views that cover the wanted blocks, each with the rows that count and its first block."""
        for first in wanted[::_STRETCH]:
            last = min(first + _STRETCH, wanted.stop)
            low = max(first - self.layout.field, 0)
            view = self._view(readings[low : last + self.layout.field])
            yield view, slice(first - low, last - low), low

    def chances(self, readings: Sequence[Reading], wanted: range) -> np.ndarray:
        """For each wanted block, the chance of a boundary at each of `HEADS`."""
        logits = [self.logits(view)[rows] for view, rows, _first in self.views(readings, wanted)]
        return sigmoid(np.vstack([np.zeros((0, len(HEADS))), *logits]))


@lru_cache(maxsize=8)
def scorer_of(model: Model, layout: Layout) -> Scorer:
    try:
        if any(math.prod(array.shape[1:]) > _WIDEST for array in model.arrays.values()):
            raise ValueError("too wide")
        model = migrated(model, layout)
        scorer = Scorer(model, layout)
        trial = scorer.logits(scorer.trial())
        usable = model.info["inputs"] == INPUTS_VERSION and np.isfinite(trial).all()
    except (LookupError, TypeError, ValueError):
        usable = False
    if not usable:
        message = _(
            "This model is damaged, or was not trained for {method} by this version of captionseg. "
            "Train it again."
        )
        raise FileError(message.format(method=layout.name))
    return scorer
