"""Turns a run of blocks into the network's inputs: cohesion, wording and delivery."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from captionseg.topics.neural.cohesion import Terms, compare_windows, dense_band
from captionseg.topics.neural.echoes import echoes_of
from captionseg.topics.neural.layout import Layout
from captionseg.topics.neural.lexicon import FIRST_KANJI, LAST_KANJI, keys_of, shipped_lexicon
from captionseg.topics.neural.network import running_mean
from captionseg.topics.neural.reading import TOPICAL, Reading

VOCABULARY = 4096
"""The network knows this many of the commonest words by name. 0 stands for all the others."""
EDGE_WORDS = (0, 1, 2, -2, -1)
"""The words of a block that it reads in place. It reads the rest as a bag."""
_HALF_WEIGHT_RANK = 300
_LONGEST_PAUSE = 30.0


@dataclass(frozen=True)
class Inputs:
    numbers: np.ndarray
    """A row for each block."""
    keys: np.ndarray
    """Every word's hash. The next four are its rows in the network's tables of those names."""
    words: np.ndarray
    tags: np.ndarray
    meanings: np.ndarray
    echoes: np.ndarray
    lengths: np.ndarray
    """How many words each block has."""


def edge_places(lengths: np.ndarray) -> np.ndarray:
    """Where each block's `EDGE_WORDS` are among all the words, or -1 where it has too few."""
    offsets = np.array(EDGE_WORDS)
    within = np.where(offsets < 0, lengths[:, None] + offsets, offsets)
    starts = lengths.cumsum() - lengths
    return np.where((within >= 0) & (within < lengths[:, None]), starts[:, None] + within, -1)


def sum_rows(
    table: np.ndarray, rows: np.ndarray, weights: np.ndarray, lengths: np.ndarray
) -> np.ndarray:
    """Each block's weighted sum of its rows of the table."""
    sums = np.zeros((len(lengths), table.shape[1]), np.float32)
    starts = lengths.cumsum() - lengths
    # Blocks of one length make one product, which is several times as fast as add.reduceat.
    for length in np.flatnonzero(np.bincount(lengths)):
        blocks = np.flatnonzero(lengths == length)
        places = starts[blocks, None] + np.arange(length)
        sums[blocks] = (weights[places][:, None] @ table[rows[places]].astype(np.float32))[:, 0]
    return sums


def inputs_of(readings: Sequence[Reading], layout: Layout) -> Inputs:
    lexicon, count = shipped_lexicon(), len(readings)
    words = list(chain.from_iterable([reading.words for reading in readings]))
    tags = np.fromiter(chain.from_iterable([r.tags for r in readings]), np.int32, len(words))
    lengths = np.array([len(reading.words) for reading in readings], np.int64)
    blocks = np.repeat(np.arange(count), lengths)
    keys = keys_of(words)
    rows, ranks = lexicon.find(keys)

    topical = np.flatnonzero(TOPICAL[tags])
    rarity = (ranks[topical] / (ranks[topical] + _HALF_WEIGHT_RANK)).astype(np.float32)
    weights = TOPICAL[tags[topical]] * rarity
    owners = blocks[topical]
    meanings = sum_rows(lexicon.vectors, rows[topical], weights, np.bincount(owners, None, count))
    meanings *= lexicon.scale
    specificity = weights * np.log1p(ranks[topical] / 50, dtype=np.float32) / 5
    same_words = Terms(keys[topical], owners, specificity, count)
    same_kanji = _kanji_terms([words[index] for index in topical.tolist()], owners, weights, count)

    columns = [
        *_cohesion(meanings, same_words, same_kanji, layout),
        *same_words.recurring(layout.recurrences),
        *same_kanji.recurring(layout.recurrences),
        np.log1p(lengths) - 2.5,
        np.log1p(same_words.per_block(same_words.weights)) - 1,
        np.ones(count),
        *_delivery(readings, layout),
    ]
    numbers = np.vstack(columns, dtype=np.float32).T
    names = np.where(ranks < VOCABULARY - 1, ranks + 1, 0)
    echoes = echoes_of(keys, blocks, TOPICAL[tags] >= 0.5, layout.context)
    return Inputs(numbers, keys, names, tags, rows, echoes, lengths)


def _kanji_terms(words: list[str], blocks: np.ndarray, weights: np.ndarray, count: int) -> Terms:
    """Single kanji and pairs of them, which tie a compound to its parts and its relatives."""
    codes = np.frombuffer("".join(words).encode("utf-32-le"), np.int32)
    owners = np.repeat(np.arange(len(words)), np.fromiter(map(len, words), np.int64, len(words)))
    single = np.flatnonzero((codes >= FIRST_KANJI) & (codes <= LAST_KANJI))
    pair = single[:-1][(np.diff(single) == 1) & (np.diff(owners[single]) == 0)]
    keys = np.concatenate([codes[single], (codes[pair].astype(np.int64) << 16) + codes[pair + 1]])
    rarity = shipped_lexicon().kanji_weights[codes[single] - FIRST_KANJI]
    sources = owners[np.concatenate([single, pair])]
    scaled = weights[sources] * np.concatenate([rarity, np.full(len(pair), 0.8, np.float32)])
    return Terms(keys, blocks[sources], scaled, count)


def _usual(rows: np.ndarray, layout: Layout) -> np.ndarray:
    return running_mean(rows, np.ones((len(rows), 1), np.float32), layout.context, np)


def _cohesion(
    meanings: np.ndarray, same_words: Terms, same_kanji: Terms, layout: Layout
) -> list[np.ndarray]:
    # Without what all its neighbours share, a block shows its topic rather than its field.
    sizes = np.sqrt(np.einsum("ij,ij->i", meanings, meanings))[:, None]
    distinctive = meanings - sizes * _usual(meanings, layout) / (_usual(sizes, layout) + 0.1)
    bands = [terms.band(layout.reach) for terms in (same_words, same_kanji)]
    bands += [dense_band(vectors, layout.reach) for vectors in (meanings, distinctive)]
    cosine, across, within = compare_windows(bands, layout.windows, trailing=layout.live)
    # Overlap is never negative and mostly near zero, so it takes other scales than meaning does.
    overlap, meaning = slice(2), slice(2, None)
    cosines = [*(2 * np.sqrt(np.maximum(cosine[overlap], 0) + 0.01) - 0.8), *(2 * cosine[meaning])]
    contrast = within - across
    contrasts = [
        *(contrast[overlap] / (within[overlap] + across[overlap] + 0.02)),
        *np.tanh(3 * contrast[meaning]),
    ]
    raw = np.ascontiguousarray(np.vstack(cosines).T)
    mean = _usual(raw, layout)
    spread = np.sqrt(np.maximum(_usual(raw * raw, layout) - mean * mean, 0) + 0.01)
    return [raw.T, ((raw - mean) / spread).T / 2, *contrasts]


def _delivery(readings: Sequence[Reading], layout: Layout) -> np.ndarray:
    """Pauses and changes of speaker, and how usual they are here. All zero where unknown."""
    starts = np.array([reading.start for reading in readings], np.float64)
    ends = np.array([reading.end for reading in readings], np.float64)
    pauses = np.concatenate([[np.nan], starts[1:] - ends[:-1]])
    timed = np.isfinite(pauses)
    pause = np.log1p(np.clip(np.where(timed, pauses, 0), 0, _LONGEST_PAUSE))
    speakers = [reading.speaker for reading in readings]
    turns = [False, *(bool(after) and after != before for before, after in pairwise(speakers))]
    own = np.stack([pause, turns], axis=1).astype(np.float32)
    usual = _usual(own, layout)
    return np.hstack([own, usual, np.maximum(own - 2 * usual, 0)]).T
