"""Decision rules: from features to scores, and from scores to a class."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from separatrix.arrays import Floats, Integers, blocks
from separatrix.limits import MOST_CLASSES

UNDECIDED = -1
# A score this small beside its terms is a tie: 0.1 + 0.2 − 0.3 is zero, as on paper.
ROUNDING = 4e-15
_CLASS_NUMBERS = np.arange(MOST_CLASSES, dtype=np.int8)[:, None]


class Rule(ABC):
    @abstractmethod
    def scores(self, features: Floats) -> Floats:
        """One row for each function, one column for each point."""

    def decide(self, scores: Floats) -> Integers:
        """A single function picks +1 where it is at least zero; of several, the largest wins."""
        return (scores[0] >= 0).view(np.int8) if len(scores) == 1 else largest(scores)

    def linear(self) -> Floats | None:
        """Rows (w, b), if the scores are linear in the features."""
        return None

    @property
    def cost(self) -> int:
        """Roughly how many terms one point's scores take."""
        return 1


@dataclass(frozen=True, eq=False)
class LinearRule(Rule):
    coefficients: Floats  # one row (w, b) for each function
    tie: float = 0.0

    def scores(self, features: Floats) -> Floats:
        scores = np.empty((len(self.coefficients), len(features)))
        for rows in blocks(*features.shape):
            part = np.matmul(self.coefficients[:, :-1], features[rows].T, out=scores[:, rows])
            part += self.coefficients[:, -1:]
            settle_ties(part, self.tie)
        return scores

    def linear(self) -> Floats:
        return self.coefficients


def settle_ties(scores: Floats, tie: float | Floats) -> Floats:
    """Set the scores within `tie` of zero to zero, in place."""
    near = scores <= tie
    near &= scores >= -tie
    if near.any():
        scores[near] = 0
    return scores


def largest(scores: Floats) -> Integers:
    """Each column's largest row. The later row wins a tie, as +1 does between two classes."""
    winner, best = np.zeros(scores.shape[1], np.int8), scores[0].copy()
    for row in range(1, len(scores)):
        np.maximum(winner, (scores[row] >= best).view(np.int8) * np.int8(row), out=winner)
        np.maximum(best, scores[row], out=best)
    return winner


def margins(scores: Floats, labels: Integers) -> Floats:
    """t·y for one function; for several, the lead of the point's own class over its best rival."""
    if len(scores) == 1:
        signed: Floats = scores[0] * (2 * labels - 1)
        return signed
    own = labels == _CLASS_NUMBERS[: len(scores)]
    lead: Floats = np.add.reduce(scores, where=own) - np.maximum.reduce(
        scores, where=~own, initial=-np.inf
    )
    return lead


def softmax(scores: Floats) -> Floats:
    """Class probabilities, one row a class. A single row of scores is the log-odds of +1."""
    if len(scores) == 1:
        scores = np.vstack([np.zeros_like(scores), scores])
    odds: Floats = np.exp(scores - scores.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds


def cross_entropy(scores: Floats, labels: Integers) -> float:
    """−Σ ln p(own class), where p is the softmax of the scores."""
    if len(scores) == 1:
        return float(softplus(-margins(scores, labels)).sum())
    shifted = scores - scores.max(axis=0)
    own = shifted[labels, np.arange(len(labels))]
    return float((np.log(np.exp(shifted).sum(axis=0)) - own).sum())


def softplus(values: Floats) -> Floats:
    """ln(1 + eᵛ), without overflow."""
    result: Floats = np.log1p(np.exp(-np.abs(values))) + np.maximum(values, 0)
    return result
