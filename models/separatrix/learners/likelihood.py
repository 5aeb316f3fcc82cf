"""The cross-entropy of a logistic or softmax model, with its gradient and Hessian."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from separatrix.arrays import Floats
from separatrix.cached import cached_property
from separatrix.learners.base import Status
from separatrix.learners.design import Design
from separatrix.problem import Problem
from separatrix.threads import over_blocks

# A block's loss, residuals p − c and Hessian, and whether all its points are right.
_Part = tuple[float, Floats, Floats | None, bool]


class Evaluation(NamedTuple):
    loss: float
    gradient: Floats  # shaped like the coefficients
    hessian: Floats | None
    separates: bool  # every point is strictly on its own side


class Fit(NamedTuple):
    """The state of either solver."""

    status: Status
    coefficients: Floats  # in the design's coordinates
    evaluation: Evaluation | None  # None before Newton's leap
    move: Floats  # the next step
    gain: float = math.inf  # that Newton's method predicts for it, for each point


@dataclass(frozen=True, eq=False)
class Likelihood:
    problem: Problem
    design: Design
    cost: float  # C in the penalty ‖w‖² / 2C

    @property
    def is_penalised(self) -> bool:
        return self.cost < math.inf

    @cached_property
    def stiffness(self) -> Floats:
        """The penalty's second derivatives."""
        return self.design.weight_metric / self.cost

    def evaluate(self, coefficients: Floats, with_hessian: bool = False) -> Evaluation:
        plain = self._cross_entropy(coefficients, with_hessian)
        if not self.is_penalised:
            return plain
        pull, hessian = self.stiffness * coefficients, plain.hessian
        if hessian is not None:
            hessian += np.diag(np.tile(self.stiffness, len(coefficients)))
        loss = plain.loss + 0.5 * float((pull * coefficients).sum())
        return Evaluation(loss, plain.gradient + pull, hessian, plain.separates)

    def _cross_entropy(self, coefficients: Floats, with_hessian: bool) -> Evaluation:
        """One pass over the points, in blocks that stay in the cache."""
        problem, design, transform = self.problem, self.design, self.design.transform
        part, truth = (
            (_two_class_part, problem.targets)
            if problem.is_binary
            else (_softmax_part, problem.labels)
        )
        raw = coefficients.dot(transform)

        def evaluate_block(rows: slice) -> Evaluation:
            block = design.block(rows)
            scores = raw[:, :-1] @ block
            scores += raw[:, -1:]
            loss, residuals, hessian, separates = part(scores, truth[rows], block, with_hessian)
            return Evaluation(loss, _times_points(residuals, block), hessian, separates)

        width = raw.size + 6 if with_hessian else raw.size // 4 + 4
        loss, gradient, hessian, separates = over_blocks(evaluate_block, _sum, len(problem), width)
        if hessian is not None:
            for _ in range(2):  # on the right, and then on the left
                hessian = transform.dot(hessian.reshape(-1, len(transform)).T).T
                hessian = hessian.reshape(raw.size, -1).T
        return Evaluation(loss, gradient.dot(transform.T), hessian, separates)


def _sum(left: Evaluation, right: Evaluation) -> Evaluation:
    return Evaluation(
        left.loss + right.loss,
        left.gradient + right.gradient,
        None if left.hessian is None or right.hessian is None else left.hessian + right.hessian,
        left.separates and right.separates,
    )


def _times_points(weights: Floats, block: Floats) -> Floats:
    """For each row of weights, the weighted sum of the points with a 1 added."""
    return np.concatenate([weights @ block.T, weights.sum(axis=1, keepdims=True)], axis=1)


def _weighted(block: Floats, weights: Floats) -> Floats:
    """The block over a row of ones, times each row of weights in turn."""
    weighted = np.empty((len(weights), len(block) + 1, block.shape[1]))
    np.multiply(block, weights[:, None], out=weighted[:, :-1])
    weighted[:, -1] = weights
    return weighted.reshape(-1, block.shape[1])


def _two_class_part(scores: Floats, targets: Any, block: Floats, with_hessian: bool) -> _Part:
    flip = -targets
    against = np.multiply(scores, flip, out=scores)
    worst = float(against.max())
    excess = 0.0
    if worst > 300:  # beyond this, ln(1 + eᵃ) is a itself
        excess = float(np.maximum(against - 300, 0).sum())
        np.minimum(against, 300, out=against)
    odds = np.exp(against, out=against)
    total = odds + 1
    if worst < 0:  # every point is right, and the loss may be too small for a plain logarithm
        loss = float(np.log1p(odds).sum())
    else:  # one logarithm serves as many factors as cannot overflow
        starts = np.arange(0, total.size, int(700 / (min(300, worst) + 1)))
        loss = float(np.log(np.multiply.reduceat(total[0], starts)).sum()) + excess
    miss = np.divide(odds, total, out=odds)  # the probability given to the other class
    hessian = None
    if with_hessian:
        rooted = _weighted(block, np.sqrt(np.divide(miss, total, out=total), out=total))
        hessian = rooted @ rooted.T
    return loss, np.multiply(miss, flip, out=miss), hessian, worst < 0


def _softmax_part(scores: Floats, labels: Any, block: Floats, with_hessian: bool) -> _Part:
    own = (labels, np.arange(len(labels)))
    scores -= scores.max(axis=0)
    own_scores = scores[own]
    right = not own_scores.any() and np.count_nonzero(scores) == scores.size - len(labels)
    probabilities = np.exp(scores, out=scores)
    totals = probabilities.sum(axis=0)
    probabilities /= totals
    hessian = None
    if with_hessian:
        weighted = _weighted(block, probabilities)
        hessian, diagonal = -(weighted @ weighted.T), _times_points(weighted, block)
        width = len(block) + 1
        for start in range(0, len(hessian), width):
            span = slice(start, start + width)
            hessian[span, span] += diagonal[span]
    probabilities[own] -= 1
    return float(np.log(totals).sum() - own_scores.sum()), probabilities, hessian, bool(right)
