"""Fits a correction to a team's gold, as strong as cross-validation on that gold allows."""

from collections.abc import Sequence

import numpy as np
from scipy import optimize
from threadpoolctl import threadpool_limits

from captionseg.document import Document
from captionseg.method import Progress
from captionseg.model import Model
from captionseg.topics.neural.correction import Correction, by_head
from captionseg.topics.neural.decoding import sigmoid
from captionseg.topics.neural.gold import Gold, read_gold
from captionseg.topics.neural.layout import Layout
from captionseg.topics.neural.network import HEADS
from captionseg.topics.neural.scoring import scorer_of, shipped_model

# Each weight's prior spread, before it is multiplied by one of the strengths.
_SPREADS = {
    "constant": 2.0,
    "logits": 0.18,
    "numbers": 0.18,
    # The last layer has settled on the shipped idea of a topic. The first still suits any.
    "last layer": 0.05,
    "first layer": 0.18,
    "spacing": 0.4,
}
_EDGE_PHRASE_SPREAD, _PHRASE_SPREAD = 0.7, 0.25
_STRENGTHS = (0.1, 0.25, 0.5, 1.0, 2.0)
_OWN_STYLE = 1.0
_FOLDS = 3
_CLEAR_GAIN = 1.0
"""In nats. A smaller gain on held-out gold is too likely to be luck."""
_READING_SHARE = 0.4


def learn(documents: Sequence[Document], layout: Layout, progress: Progress) -> Model:
    shipped = shipped_model(layout)
    marked = [document for document in documents if document.boundaries is not None]
    scorer = scorer_of(shipped, layout)
    gold = read_gold(marked, scorer, lambda share: progress(share * _READING_SHARE))
    parts = scorer.trial().parts().items()
    problem = _Problem(gold, np.hstack([np.full(own.size, _SPREADS[name]) for name, own in parts]))
    # numpy's and scipy's thread pools would spin against each other, and take eight times as long.
    with threadpool_limits(1):
        strength = _best_strength(problem, progress)
        correction = problem.correction(problem.solve(gold.judged, strength))
    progress(1)
    # A weak correction is nearly the shipped network, and needs its calibration. A full one is
    # fitted to the gold's own rates, and needs none.
    kept = max(1 - strength, 0)
    slope, intercept = shipped.info["calibration"]
    calibration = 1 + kept * (slope - 1), kept * intercept
    return Model(
        "topics",
        layout.name,
        # The network goes with its correction, so that an upgrade cannot pair it with another.
        shipped.arrays | correction.arrays(),
        shipped.info | {"calibration": calibration, "strength": strength},
        tuple(document.fingerprint() for document in marked),
    )


class _Problem:
    """Penalised logistic regression, over inputs scaled so that one penalty suits every weight."""

    def __init__(self, gold: Gold, summary_spreads: np.ndarray) -> None:
        self.gold = gold
        self._centre = gold.summary.mean(0, dtype=np.float64).astype(np.float32)
        self._centre[0] = 0
        self._summary = gold.summary - self._centre
        variances = np.einsum("ij,ij->j", self._summary, self._summary) / len(self._summary)
        self._scales = summary_spreads / (np.sqrt(variances) + 0.05)
        self._summary *= self._scales
        self._spreads = np.where(gold.at_edge, _EDGE_PHRASE_SPREAD, _PHRASE_SPREAD).astype("f")
        # The weights: the summary's, once for each head, then the phrases'.
        self._split = len(self._scales) * len(HEADS)

    def logits(self, weights: np.ndarray) -> np.ndarray:
        dense, phrases = np.split(weights.astype(np.float32), [self._split])
        from_phrases = by_head(self.gold.phrases @ (phrases * self._spreads))
        return self.gold.logits + self._summary @ dense.reshape(-1, len(HEADS)) + from_phrases

    def loss(self, logits: np.ndarray, counted: np.ndarray) -> float:
        losses = np.maximum(logits, 0) + np.log1p(np.exp(-abs(logits))) - self.gold.targets * logits
        return float(losses.sum(where=counted, dtype=np.float64)) / len(HEADS)

    def solve(
        self, counted: np.ndarray, strength: float, start: np.ndarray | None = None
    ) -> np.ndarray:
        def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
            logits = self.logits(weights)
            errors = (sigmoid(logits) - self.gold.targets) * counted / np.float32(len(HEADS))
            by_gap = sum(np.roll(errors[:, index], head) for index, head in enumerate(HEADS))
            dense, phrases = self._summary.T @ errors, by_gap @ self.gold.phrases * self._spreads
            pull = weights / strength**2
            pull[: self._split] /= len(HEADS)
            slopes = np.concatenate([dense.ravel(), phrases]) + pull
            return self.loss(logits, counted) + weights @ pull / 2, slopes

        if start is None:
            start = np.zeros(self._split + len(self._spreads))
        options = {"maxiter": 60, "ftol": 1e-4, "maxcor": 5}
        return optimize.minimize(objective, start, jac=True, method="L-BFGS-B", options=options).x

    def correction(self, weights: np.ndarray) -> Correction:
        dense = weights[: self._split].reshape(-1, len(HEADS)) * self._scales[:, None]
        dense[0] -= self._centre @ dense
        phrases = weights[self._split :] * self._spreads
        return Correction(dense.astype("f"), self.gold.phrase_keys, phrases.astype("f"))


def _best_strength(problem: _Problem, progress: Progress) -> float:
    """Tries ever stronger corrections until one predicts held-out runs of blocks clearly worse."""
    judged = problem.gold.judged
    folds = (np.arange(len(judged)) * 2 * _FOLDS // len(judged) % _FOLDS)[:, None]
    solved: list[np.ndarray | None] = [None] * _FOLDS
    losses: list[float] = []
    for step, strength in enumerate(_STRENGTHS):
        loss = 0.0
        for fold in range(_FOLDS):
            weights = solved[fold] = problem.solve(judged & (folds != fold), strength, solved[fold])
            loss += problem.loss(problem.logits(weights), judged & (folds == fold))
            tried = (step * _FOLDS + fold + 1) / (len(_STRENGTHS) * _FOLDS + 1)
            progress(_READING_SHARE + (1 - _READING_SHARE) * tried)
        losses.append(loss)
        if loss > min(losses) + _CLEAR_GAIN:
            break
    best = _STRENGTHS[int(np.argmin(losses)) if min(losses) < losses[0] - _CLEAR_GAIN else 0]
    # Where the gold plainly has a style of its own, F peaks at about twice the strength that log
    # loss likes, which is ruled by a few sure mistakes.
    return 2 * best if best >= _OWN_STYLE else best
