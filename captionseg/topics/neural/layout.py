"""How far each part of a network looks. The live one never looks more than two blocks ahead."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    name: str
    live: bool
    windows: tuple[tuple[int, int], ...]
    """The sizes of the windows that are compared, before and after a gap."""
    recurrences: tuple[int, ...]
    """How far away, before or after, a block's words are looked for."""
    context: tuple[int, int]
    """The blocks before and after that say what is usual in this part of the text."""
    taps: tuple[tuple[int, ...], ...]
    """For each layer, the offsets of the blocks that it reads."""
    spacing: tuple[int, ...]
    """How far away, before or after, a correction counts the other likely boundaries."""

    @property
    def reach(self) -> int:
        return max(left + right for left, right in self.windows)

    @property
    def field(self) -> int:
        """No block further than this from a gap changes its score."""
        window = self.reach if self.live else max(map(max, self.windows))
        layers = sum(-min(offsets) for offsets in self.taps)
        # The context is used three times over: for vectors, for cosines and inside the network.
        return 3 * max(self.context) + window + layers + max(map(abs, self.spacing), default=0)


OFFLINE = Layout(
    "neural",
    live=False,
    windows=(
        *((size, size) for size in (1, 2, 3, 5, 8, 12, 20, 32)),
        *((16, 1), (1, 16), (8, 3), (3, 8), (24, 6), (6, 24)),
    ),
    recurrences=(-4, -12, -32, 4, 12, 32),
    context=(64, 64),
    taps=tuple((-step, 0, step) for step in (1, 2, 4, 8, 16, 1, 3)),
    spacing=(-64, -32, -16, -8, -4, 4, 8, 16, 32, 64),
)

LIVE = Layout(
    "neural-live",
    live=True,
    windows=(
        *((1, 1), (2, 1), (4, 1), (8, 1), (20, 1)),
        *((2, 2), (5, 2), (12, 2)),
        *((3, 3), (6, 3), (12, 3), (24, 3)),
        *((5, 5), (12, 5), (10, 10)),
    ),
    recurrences=(-2, -4, -8, -16, -27),
    context=(40, 0),
    taps=((-1, 0, 1, 2), *((-2 * step, -step, 0) for step in (1, 2, 4, 8, 1, 2))),
    spacing=(),
)
