"""A team's gold as tables that a correction can be fitted to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from captionseg.document import Document
from captionseg.errors import NotApplicableError
from captionseg.i18n import gettext as _
from captionseg.method import Progress
from captionseg.metrics.scope import Scope
from captionseg.text.analysis import Analysis
from captionseg.text.language import require_japanese
from captionseg.topics.neural.correction import by_head
from captionseg.topics.neural.reading import read
from captionseg.topics.neural.scoring import Scorer

_MOST_PHRASES = 200_000


@dataclass(frozen=True)
class Gold:
    """The first five have a row for each block; the last two an item for each phrase."""

    logits: np.ndarray
    summary: np.ndarray
    targets: np.ndarray
    judged: np.ndarray
    """Laid out like the logits: whether the gap is inside a document, and not skipped."""
    phrases: sparse.csr_array
    phrase_keys: np.ndarray
    at_edge: np.ndarray


def read_gold(documents: Sequence[Document], scorer: Scorer, progress: Progress) -> Gold:
    """Documents in another language are left out, unless there are no others."""
    name = scorer.layout.name
    languages = [Analysis(document.blocks).language for document in documents]
    if languages and "ja" not in languages:
        require_japanese(languages[0], name)
    japanese = [each for each, own in zip(documents, languages, strict=True) if own == "ja"]
    if not any(Scope(len(each.blocks), each.skipped).gaps for each in japanese):
        message = _("{method} has nothing to learn from. Mark the topics of a document first.")
        raise NotApplicableError(message.format(method=name))

    parts, done, total = [], 0, sum(len(document.blocks) for document in japanese)
    for document in japanese:
        for part in _stretches(document, scorer, done):
            parts.append(part)
            done += len(part[0])
            progress(done / total)
    *by_block, gaps, keys, edges = map(np.concatenate, zip(*parts, strict=True))
    parts.clear()
    known, columns, counts = np.unique(keys, return_inverse=True, return_counts=True)
    at_edge = np.empty(len(known), bool)
    at_edge[columns] = edges
    # A phrase that came once says nothing about another document.
    kept = np.sort(np.argsort(-counts, kind="stable")[: min((counts > 1).sum(), _MOST_PHRASES)])
    phrases = sparse.csr_array((np.ones(len(gaps), "f"), (gaps, columns)), (total, len(known)))
    logits, summary, targets, judged = by_block
    return Gold(logits, summary, targets, judged, phrases[:, kept], known[kept], at_edge[kept])


def _stretches(document: Document, scorer: Scorer, offset: int) -> Iterator[list[np.ndarray]]:
    """The rows of each stretch, then its phrases with their gaps counted from `offset`."""
    blocks = range(len(document.blocks))
    targets = by_head(np.isin(blocks, document.boundaries or ()))
    judged = by_head(np.isin(blocks, Scope(len(blocks), document.skipped).keep(blocks[1:])))
    for view, rows, first in scorer.views(read(Analysis(document.blocks).analysed), blocks):
        gaps, keys, edges = view.phrases()
        own = (gaps >= rows.start) & (gaps < rows.stop)
        tables = view.logits, view.summary().astype(np.float16), targets[first:], judged[first:]
        places = (gaps[own] + first + offset).astype(np.int32)
        yield [*(table[rows] for table in tables), places, keys[own], edges[own]]
