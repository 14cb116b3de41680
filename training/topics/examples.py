"""Made-up documents as the arrays that training reads, and batches of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from captionseg.document import Document
from captionseg.text.analysis import Analysis
from captionseg.topics.neural.features import Inputs, inputs_of
from captionseg.topics.neural.layout import Layout
from captionseg.topics.neural.network import HEADS
from captionseg.topics.neural.reading import read

BLOCKS_A_BATCH = 3000
NEIGHBOURS = (-32, -16, -8, -4, -2, 2, 4, 8, 16, 32)
"""Training also asks whether the blocks at these offsets are in another topic. Boundaries are rare,
and this gives every block something to teach."""


@dataclass(frozen=True)
class Example:
    inputs: Inputs
    targets: np.ndarray
    """For each block, the answers for `HEADS` and then for `NEIGHBOURS`."""

    def __len__(self) -> int:
        return len(self.targets)


def example_of(document: Document, layout: Layout) -> Example:
    inputs = inputs_of(read(Analysis(document.blocks).analysed), layout)
    by_word = inputs.words, inputs.tags, inputs.meanings, inputs.echoes
    words, tags, meanings, echoes = (values.astype(np.int16) for values in by_word)
    numbers = np.ascontiguousarray(inputs.numbers, np.float16)
    compact = Inputs(numbers, np.empty(0), words, tags, meanings, echoes, inputs.lengths)
    blocks, boundaries = np.arange(len(document.blocks))[:, None], document.boundaries or ()
    own, near = (np.searchsorted(boundaries, at, "right") for at in (blocks, blocks + NEIGHBOURS))
    return Example(compact, np.hstack([np.isin(blocks + HEADS, boundaries), near != own]))


def batches_of(examples: Sequence[Example], random: Random) -> list[list[Example]]:
    """Documents of about one length go together, so that little is padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda example: len(example) * random.uniform(0.9, 1.1)):
        if sum(map(len, batches[-1])) >= BLOCKS_A_BATCH:
            batches.append([])
        batches[-1].append(example)
    random.shuffle(batches)
    return batches
