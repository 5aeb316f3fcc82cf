"""Gradient descent for logistic and softmax regression."""

import math

import numpy as np

from separatrix.arrays import Floats
from separatrix.learners.base import Status
from separatrix.learners.descent import FLAT_GRADIENT, safe_rate
from separatrix.learners.design import Design, by_moments
from separatrix.learners.likelihood import Evaluation, Fit, Likelihood
from separatrix.parameters import Settings
from separatrix.problem import Problem


class Descent:
    def __init__(self, problem: Problem, settings: Settings) -> None:
        self.problem = problem
        self.design = Design(problem, by_moments if settings["standardise"] else None)
        self._likelihood = Likelihood(problem, self.design, settings["C"])
        self.rate: float = settings["rate"] or self._safe_rate()
        self._ceiling = math.inf

    def start(self, coefficients: Floats) -> Fit:
        # The cross-entropy grows only in proportion to the weights, so a tenfold rise is wild.
        here = self._likelihood.evaluate(coefficients)
        self._ceiling = 10 * max(here.loss, len(self.problem))
        return self._arrive(coefficients, here)

    def step(self, fit: Fit) -> Fit:
        coefficients = fit.coefficients + fit.move
        return self._arrive(coefficients, self._likelihood.evaluate(coefficients))

    def _arrive(self, coefficients: Floats, here: Evaluation) -> Fit:
        mean_gradient = here.gradient / len(self.problem)
        move = -self.rate * mean_gradient
        status = Status.RUNNING
        if here.separates and not self._likelihood.is_penalised:
            status = Status.NO_OPTIMUM
        elif np.abs(mean_gradient).max() <= FLAT_GRADIENT:
            status = Status.CONVERGED
        elif not (here.loss <= self._ceiling and np.abs(move).max() < 1e100):
            status = Status.DIVERGED
        return Fit(status, coefficients, here, move)

    def _safe_rate(self) -> float:
        points = self.design.whole()
        curvature = np.linalg.eigvalsh(points @ points.T)[-1] / (4 if self.problem.is_binary else 2)
        return safe_rate((curvature + self._likelihood.stiffness.max()) / len(self.problem))
