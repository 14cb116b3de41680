"""Brings a network that an earlier release saved up to today's inputs, with the same output."""

import math
from dataclasses import replace

import numpy as np

from captionseg.model import Model
from captionseg.topics.neural.echoes import ECHO_DIGITS
from captionseg.topics.neural.layout import Layout
from captionseg.topics.neural.lexicon import shipped_lexicon

INPUTS_VERSION = 2
"""Raise it, and add a step below, when the inputs or the lexicon change."""
_SUMMARY_WEIGHTS = "correction.summary_weights"


def migrated(model: Model, layout: Layout) -> Model:
    if model.info["inputs"] != 1:
        return model
    # Version 1 read neither a word's meaning nor its echo, which is to weigh them at zero.
    width = model.arrays["words"].shape[1]
    added = {
        "meanings": np.zeros((shipped_lexicon().vectors.shape[1], width), np.float16),
        "echoes": np.zeros((math.prod(ECHO_DIGITS), width), np.float16),
    }
    # Nor did its correction read the first layer or the spacing, which come last.
    if (weights := model.arrays.get(_SUMMARY_WEIGHTS)) is not None:
        rows = model.arrays["input.weight"].shape[1] + len(layout.spacing)
        added[_SUMMARY_WEIGHTS] = np.pad(weights, ((0, rows), (0, 0)))
    return replace(model, arrays=model.arrays | added, info=model.info | {"inputs": 2})
