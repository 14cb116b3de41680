"""Trains the network with torch, on a GPU when there is one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np
import torch
from torch.nn import functional

from captionseg.topics.neural.echoes import ECHO_DIGITS
from captionseg.topics.neural.features import EDGE_WORDS, VOCABULARY, edge_places
from captionseg.topics.neural.layout import Layout
from captionseg.topics.neural.lexicon import shipped_lexicon
from captionseg.topics.neural.network import CONTEXT_LAYER, HEADS, run_network
from captionseg.topics.neural.reading import TOPICAL
from training.topics.examples import BLOCKS_A_BATCH, NEIGHBOURS, Example, batches_of

_MEANING_GAIN = 4
"""Brings the lexicon's vectors to a size at which they are learnt as fast as the other tables."""
_NOISE = 1 << 23


@dataclass(frozen=True)
class Recipe:
    """There are only 10,000 real section breaks to learn from, so the dropouts matter most."""

    embedding: int = 32
    hidden: int = 128
    epochs: int = 3
    rate: float = 4e-3
    decay: float = 0.3
    word_dropout: float = 0.1
    topical_word_dropout: float = 0.5
    meaning_dropout: float = 0.2
    wordless: float = 0.2
    """The share of documents seen without their words, so that cohesion has to carry them."""
    number_dropout: float = 0.1
    wording_dropout: float = 0.4
    hidden_dropout: float = 0.3
    neighbours: float = 0.1
    """The weight of `NEIGHBOURS` in the loss."""
    seed: int = 0


def _initial_weights(numbers: int, layout: Layout, recipe: Recipe) -> dict[str, torch.Tensor]:
    # A word that training never meets stays at zero, and so changes nothing.
    weights = {
        "words": torch.zeros(VOCABULARY, recipe.embedding),
        "tags": 0.3 * torch.randn(len(TOPICAL), recipe.embedding),
        "meanings": 0.02 * torch.randn(shipped_lexicon().vectors.shape[1], recipe.embedding),
        "echoes": torch.zeros(_echo_parts().shape[1], recipe.embedding),
        "neighbours": 0.01 * torch.randn(recipe.hidden, len(NEIGHBOURS)),
    }

    def add(name: str, rows: int, columns: int, gain: float) -> None:
        weights[f"{name}.weight"] = gain * torch.randn(rows, columns) / math.sqrt(rows)
        weights[f"{name}.bias"] = torch.zeros(columns)

    hidden = recipe.hidden
    add("input", numbers + (len(EDGE_WORDS) + 1) * recipe.embedding, 2 * hidden, 1.4)
    add("narrow", 2 * hidden, hidden, 1)
    for layer, taps in enumerate(layout.taps):
        add(f"mix{layer}", (len(taps) + (layer == CONTEXT_LAYER)) * hidden, hidden, 1.4)
        add(f"update{layer}", hidden, hidden, 0.3)
    add("heads", hidden, len(HEADS), 0.1)
    weights["heads.bias"] -= 3
    return weights


def _echo_parts() -> np.ndarray:
    """Most echoes are rare, so each is learnt as a sum of one vector for each of its digits."""
    topical, *digits = np.unravel_index(np.arange(math.prod(ECHO_DIGITS)), ECHO_DIGITS)
    sizes = zip(ECHO_DIGITS[1:], digits, strict=True)
    return np.hstack([np.eye(2 * size, dtype="f")[topical * size + own] for size, own in sizes])


class _Student:
    def __init__(self, numbers: int, layout: Layout, recipe: Recipe) -> None:
        self._layout, self._recipe = layout, recipe
        self._random = np.random.default_rng(recipe.seed)
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        self.weights = {
            name: weight.to(self._device).requires_grad_()
            for name, weight in _initial_weights(numbers, layout, recipe).items()
        }
        lexicon = shipped_lexicon()
        self._vectors = self._tensor(lexicon.vectors * lexicon.scale * _MEANING_GAIN).bfloat16()
        self._echo_parts = self._tensor(_echo_parts())
        self._noise: dict[float, torch.Tensor] = {}

    def arrays(self) -> dict[str, np.ndarray]:
        """The weights as a `Scorer` reads them."""
        weights = self.weights | {
            "meanings": self.weights["meanings"] * _MEANING_GAIN,
            "echoes": self._echo_parts @ self.weights["echoes"],
        }
        del weights["neighbours"]
        return {name: weight.detach().half().cpu().numpy() for name, weight in weights.items()}

    def loss(self, batch: list[Example]) -> torch.Tensor:
        recipe = self._recipe
        numbers = self._tensor(np.concatenate([example.inputs.numbers for example in batch]))
        numbers = self._drop(recipe.number_dropout, numbers.bfloat16())
        wording = self._drop(recipe.wording_dropout, self._wording(batch).bfloat16())

        sizes = np.array([len(example) for example in batch])
        steps = np.arange(sizes.max())[:, None]
        real = steps < sizes
        sources = np.where(real, sizes.cumsum() - sizes + steps, 0)
        rows = self._rows(torch.cat([numbers, wording], dim=1), sources.ravel())
        mask = self._tensor(real[..., None]).bfloat16()
        halved = {name: weight.bfloat16() for name, weight in self.weights.items() if "." in name}
        dropout = partial(self._drop, recipe.hidden_dropout)
        logits, hidden, _ = run_network(
            halved, self._layout, rows.view(*real.shape, -1), mask, torch, dropout
        )
        logits = torch.cat([logits, hidden @ self.weights["neighbours"].bfloat16()], dim=-1)
        targets = self._tensor(np.concatenate([example.targets for example in batch])[sources])
        losses = functional.binary_cross_entropy_with_logits(
            logits.float(), targets.float(), reduction="none"
        )
        by_head = (losses * mask).sum((0, 1)) / BLOCKS_A_BATCH
        return by_head[: len(HEADS)].sum() + recipe.neighbours * by_head[len(HEADS) :].sum()

    def _wording(self, batch: list[Example]) -> torch.Tensor:
        recipe, chance = self._recipe, self._random.random
        words, tags, meanings, echoes, lengths = (
            np.concatenate([getattr(example.inputs, name) for example in batch])
            for name in ("words", "tags", "meanings", "echoes", "lengths")
        )
        sizes = [len(example.inputs.words) for example in batch]
        shown = np.repeat(chance(len(batch)) > recipe.wordless, sizes)
        dropout = np.where(TOPICAL[tags] >= 0.7, recipe.topical_word_dropout, recipe.word_dropout)
        words *= shown & (chance(len(words)) > dropout)
        meanings[~shown | (chance(len(words)) < recipe.meaning_dropout)] = len(self._vectors) - 1
        distinct, meanings = np.unique(meanings, return_inverse=True)
        projected = self._rows(self._vectors, distinct) @ self.weights["meanings"].bfloat16()
        embedded = (
            self._rows(self.weights["words"], words)
            + self._rows(self.weights["tags"], tags)
            + self._rows(projected.float(), meanings)
            + self._rows(self._echo_parts @ self.weights["echoes"], echoes)
        )
        owners = self._tensor(np.repeat(np.arange(len(lengths)), lengths))
        bags = embedded.new_zeros(len(lengths), recipe.embedding).index_add(0, owners, embedded)
        bags = bags * self._tensor(lengths).clip(min=1)[:, None] ** -0.5
        edges = self._rows(functional.pad(embedded, (0, 0, 1, 0)), edge_places(lengths).ravel() + 1)
        return torch.cat([edges.view(len(lengths), -1), bags], dim=1)

    def _drop(self, share: float, values: torch.Tensor) -> torch.Tensor:
        # Slices of one long mask, since drawing a new one costs more than the layer that it serves.
        if share not in self._noise:
            ones = torch.ones(_NOISE, dtype=values.dtype, device=self._device)
            self._noise[share] = functional.dropout(ones, share)
        start = self._random.integers(_NOISE - values.numel())
        return values * self._noise[share][start : start + values.numel()].view(values.shape)

    def _rows(self, table: torch.Tensor, rows: np.ndarray) -> torch.Tensor:
        return table.index_select(0, self._tensor(rows).long())

    def _tensor(self, array: np.ndarray) -> torch.Tensor:
        return torch.from_numpy(array).to(self._device)


def _optimisers(weights: dict[str, torch.Tensor], recipe: Recipe) -> list[torch.optim.Optimizer]:
    """Muon learns the inner layers in a third of the steps that Adam takes. It suits no table."""
    inner = {name for name in weights if name.endswith(".weight")} - {"heads.weight"}
    matrices = [weight for name, weight in weights.items() if name in inner]
    others = [weight for name, weight in weights.items() if name not in inner]
    return [
        torch.optim.Muon(matrices, recipe.rate, recipe.decay, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, recipe.rate, (0.9, 0.98), weight_decay=recipe.decay, fused=True),
    ]


def fit(
    examples: Sequence[Example], layout: Layout, recipe: Recipe, report: Callable[[str], None]
) -> dict[str, np.ndarray]:
    torch.manual_seed(recipe.seed)
    student = _Student(examples[0].inputs.numbers.shape[1], layout, recipe)
    optimisers, random = _optimisers(student.weights, recipe), Random(recipe.seed)
    for epoch in range(recipe.epochs):
        batches, total = batches_of(examples, random), 0.0
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / recipe.epochs
            loss = student.loss(batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(student.weights.values(), 0.5)
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = recipe.rate * min(done / 0.04 + 0.01, 1.01 - done)
                optimiser.step()
                optimiser.zero_grad()
            total += loss.item()
        report(f"{layout.name}: epoch {epoch + 1}, loss {total / len(batches):.4f}")
    return student.arrays()
