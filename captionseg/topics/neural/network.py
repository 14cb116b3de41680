"""The network: dilated convolutions along the blocks, with residual connections.

It is written once for two array libraries, passed as `xp`: numpy runs it and torch trains it.
Blocks are the first axis, and a batch in training is the second.
"""

from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from captionseg.topics.neural.layout import Layout

Array = Any

HEADS = (-1, 0, 1)
"""At each block the network scores the gaps before the blocks at these offsets."""
CONTEXT_LAYER = 3


def _pad(values: Array, before: int, after: int, xp: ModuleType) -> Array:
    def zeros(count: int) -> Array:
        return xp.zeros((count, *values.shape[1:]), dtype=values.dtype, device=values.device)

    return xp.concatenate([zeros(before), values, zeros(after)])


def running_mean(values: Array, mask: Array, span: tuple[int, int], xp: ModuleType) -> Array:
    """The mean over each block, `span[0]` blocks before it and `span[1]` after it."""
    size = sum(span) + 1

    def sums(terms: Array) -> Array:
        # Runs that double in length are quicker than a cumulative sum, and lose no precision.
        runs, total, covered = _pad(terms, *span, xp), 0, 0
        for power in range(size.bit_length()):
            if power:
                runs = runs[: -(1 << power - 1)] + runs[1 << power - 1 :]
            if size & 1 << power:
                total = total + runs[covered : covered + len(terms)]
                covered += 1 << power
        return total

    return sums(values) / sums(mask).clip(min=1)


def run_network(
    weights: Mapping[str, Array],
    layout: Layout,
    inputs: Array,
    mask: Array,
    xp: ModuleType,
    dropout: Callable[[Array], Array] = lambda values: values,
) -> tuple[Array, Array, Array]:
    """The logits of `HEADS`, the last layer and the first. `mask` is 0 on padding, else 1."""

    def linear(name: str, values: Array) -> Array:
        return values @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    first = linear("input", inputs).clip(min=0)
    hidden = linear("narrow", first) * mask
    for layer, taps in enumerate(layout.taps):
        padded = _pad(hidden, -taps[0], taps[-1], xp)
        read = [padded[tap - taps[0] :][: len(hidden)] for tap in taps]
        if layer == CONTEXT_LAYER:
            read.append(running_mean(hidden, mask, layout.context, xp))
        mixed = linear(f"mix{layer}", xp.concatenate(read, axis=-1)).clip(min=0)
        hidden = (hidden + linear(f"update{layer}", dropout(mixed))) * mask
    return linear("heads", hidden), hidden, first
