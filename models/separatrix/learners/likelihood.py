"""The cross-entropy of a logistic or softmax model, with its gradient and Hessian."""

from typing import NamedTuple

import numpy as np

from separatrix.arrays import Floats, Integers, blocks
from separatrix.learners.design import Design


class Evaluation(NamedTuple):
    loss: float
    gradient: Floats  # shaped like the coefficients
    hessian: Floats | None
    separates: bool  # every point is strictly on its own side


def evaluate(design: Design, labels: Integers, coefficients: Floats, hessian: bool) -> Evaluation:
    """One pass over the points, in blocks that stay in the cache."""
    part = _two_class_part if len(coefficients) == 1 else _softmax_part
    transform = design.transform
    raw = coefficients @ transform
    weights, bias = raw[:, :-1], raw[:, -1:]
    loss, gradient, separates = 0.0, np.zeros(raw.shape), True
    curvature = np.zeros((raw.size, raw.size)) if hessian else None
    for rows in blocks(len(labels), raw.size // (1 if hessian else 4) + 1):
        block = design.block(rows)
        block_loss, residuals, right = part(weights @ block + bias, labels[rows], block, curvature)
        loss += block_loss
        gradient[:, :-1] += residuals @ block.T
        gradient[:, -1] += residuals.sum(axis=-1)
        separates &= right
    if curvature is not None:
        for _ in range(2):  # on the right, and then on the left
            curvature = (
                (curvature.reshape(-1, len(transform)) @ transform.T).reshape(raw.size, -1).T
            )
    return Evaluation(loss, gradient @ transform.T, curvature, separates)


def _weighted(block: Floats, weights: Floats) -> Floats:
    """The block over a row of ones, times each row of weights in turn."""
    weighted = np.empty((len(weights), len(block) + 1, block.shape[1]))
    np.multiply(block, weights[:, None], out=weighted[:, :-1])
    weighted[:, -1] = weights
    return weighted.reshape(-1, block.shape[1])


def _two_class_part(
    scores: Floats, labels: Integers, block: Floats, curvature: Floats | None
) -> tuple[float, Floats, bool]:
    flip = (1 - 2 * labels).astype(float)  # −t
    against = scores[0] * flip
    worst = float(against.max())
    excess = 0.0
    if worst > 300:  # beyond this, ln(1 + eᵃ) is a itself
        excess = float(np.maximum(against - 300, 0).sum())
        np.minimum(against, 300, out=against)
    odds = np.exp(against, out=against)
    total = odds + 1
    miss = odds / total  # the probability given to the other class
    if curvature is not None:
        rooted = _weighted(block, np.sqrt(miss / total)[None])
        curvature += rooted @ rooted.T
    return float(np.log1p(odds).sum()) + excess, miss * flip, worst < 0


def _softmax_part(
    scores: Floats, labels: Integers, block: Floats, curvature: Floats | None
) -> tuple[float, Floats, bool]:
    own = (labels, np.arange(len(labels)))
    scores -= scores.max(axis=0)
    right = not scores[own].any() and np.count_nonzero(scores) == scores.size - len(labels)
    probabilities = np.exp(scores)
    totals = probabilities.sum(axis=0)
    probabilities /= totals
    if curvature is not None:
        weighted = _weighted(block, probabilities)
        curvature -= weighted @ weighted.T
        diagonal, width = (
            np.column_stack([weighted @ block.T, weighted.sum(axis=1)]),
            len(block) + 1,
        )
        for start in range(0, len(curvature), width):
            span = slice(start, start + width)
            curvature[span, span] += diagonal[span]
    probabilities[own] -= 1
    return float(np.log(totals).sum() - scores[own].sum()), probabilities, bool(right)
