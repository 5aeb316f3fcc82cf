"""The cross-entropy of a logistic or softmax model, with its gradient and Hessian."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from separatrix.arrays import Floats, Integers, blocks
from separatrix.learners.base import Status
from separatrix.learners.design import Design
from separatrix.problem import Problem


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
        part = _two_class_part if len(coefficients) == 1 else _softmax_part
        labels, transform = self.problem.labels, self.design.transform
        raw = coefficients @ transform
        loss, gradient, separates = 0.0, np.zeros(raw.shape), True
        hessian = np.zeros((raw.size, raw.size)) if with_hessian else None
        for rows in blocks(len(labels), raw.size // (1 if with_hessian else 4) + 1):
            block = self.design.block(rows)
            scores = raw[:, :-1] @ block + raw[:, -1:]
            block_loss, residuals, right = part(scores, labels[rows], block, hessian)
            loss += block_loss
            gradient[:, :-1] += residuals @ block.T
            gradient[:, -1] += residuals.sum(axis=-1)
            separates &= right
        if hessian is not None:
            for _ in range(2):  # on the right, and then on the left
                hessian = (
                    (hessian.reshape(-1, len(transform)) @ transform.T).reshape(raw.size, -1).T
                )
        return Evaluation(loss, gradient @ transform.T, hessian, separates)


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
        diagonal = np.column_stack([weighted @ block.T, weighted.sum(axis=1)])
        width = len(block) + 1
        for start in range(0, len(curvature), width):
            span = slice(start, start + width)
            curvature[span, span] += diagonal[span]
    probabilities[own] -= 1
    return float(np.log(totals).sum() - scores[own].sum()), probabilities, bool(right)
