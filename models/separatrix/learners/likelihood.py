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
    loss, gradient, separates = 0.0, np.zeros(coefficients.shape), True
    curvature = np.zeros((coefficients.size,) * 2) if hessian else None
    for rows in blocks(len(labels), coefficients.size + 4):
        block = design.block(rows)
        block_loss, residuals, right = part(coefficients @ block, labels[rows], block, curvature)
        loss += block_loss
        gradient += residuals @ block.T
        separates &= right
    return Evaluation(loss, gradient, curvature, separates)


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
        curvature += (block * (miss / total)) @ block.T
    return float(np.log(total).sum()) + excess, miss * flip, worst < 0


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
        weighted = (probabilities[:, None] * block).reshape(-1, len(labels))
        curvature -= weighted @ weighted.T
        diagonal, width = weighted @ block.T, len(block)
        for start in range(0, len(curvature), width):
            span = slice(start, start + width)
            curvature[span, span] += diagonal[span]
    probabilities[own] -= 1
    return float(np.log(totals).sum() - scores[own].sum()), probabilities, bool(right)
