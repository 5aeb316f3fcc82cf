"""Newton's method for logistic and softmax regression."""

import math
from functools import cached_property

import numpy as np

from separatrix.arrays import Floats, even_sample
from separatrix.errors import LimitError
from separatrix.learners.base import Status
from separatrix.learners.descent import GRADIENT_DESCENT
from separatrix.learners.design import Design, by_quartiles
from separatrix.learners.likelihood import Evaluation, Fit, Likelihood
from separatrix.moments import inverse_root
from separatrix.problem import Problem

MOST_UNKNOWNS = 2048
# With many points, the first step leaps to the fit of one point in every so many.
LEAP_FROM, LEAP_THINNING = 5000, 12
# After a leap, the Hessian is kept for the next step while the weights move less than this.
SMALL_MOVE = 0.15
# The predicted gain for each point: below these it has converged, or does so in one more step.
NO_GAIN, LAST_GAIN = 1e-15, 1e-11
# The first separating boundary is often just that of least squares, so it goes on to this loss.
SURE_LOSS = 0.1


class Newton:
    def __init__(self, problem: Problem, cost: float) -> None:
        self.problem, self.design = problem, Design(problem, by_quartiles)
        self._likelihood = Likelihood(problem, self.design, cost)

    def start(self, coefficients: Floats) -> Fit:
        if coefficients.size > MOST_UNKNOWNS:
            raise LimitError(
                f"Newton's method takes at most {MOST_UNKNOWNS:,} weights, and this model has "
                f"{coefficients.size:,}. Set solver to {GRADIENT_DESCENT}."
            )
        if self._sample is not None and not coefficients.any():
            return Fit(Status.RUNNING, coefficients, None, coefficients)
        return self._arrive(coefficients)

    def step(self, fit: Fit) -> Fit:
        before, move = fit.evaluation, fit.move
        if before is None:
            return self._leap(fit.coefficients)
        if fit.gain < LAST_GAIN and np.abs(move).max() < 1e-3:  # too small to need checking
            after = before._replace(loss=before.loss - fit.gain * len(self.problem) / 2)
            return Fit(Status.CONVERGED, fit.coefficients + move, after, 0 * move)

        keeps_hessian = self._sample is not None and np.linalg.norm(move) < SMALL_MOVE
        for _ in range(60):  # halve a step that overshoots
            reached = fit.coefficients + move
            after = self._likelihood.evaluate(reached, with_hessian=not keeps_hessian)
            if after.loss <= before.loss * (1 + 1e-12):
                break
            move = move / 2
        if keeps_hessian:
            arrived = self._plan(reached, after._replace(hessian=before.hessian))
            gone_stale = arrived.gain > 0.02 * fit.gain
            return self._arrive(reached) if gone_stale else arrived
        arrived = self._plan(reached, after)
        stalled = after.loss >= before.loss and arrived.status is Status.RUNNING
        return arrived._replace(status=Status.CONVERGED) if stalled else arrived

    def _arrive(self, coefficients: Floats) -> Fit:
        return self._plan(coefficients, self._likelihood.evaluate(coefficients, with_hessian=True))

    def _plan(self, coefficients: Floats, here: Evaluation) -> Fit:
        assert here.hessian is not None
        root = inverse_root(here.hessian)
        whitened = root.T @ here.gradient.ravel()
        move = -(root @ whitened).reshape(coefficients.shape)
        if len(move) > 1:
            move -= move.mean(axis=0)  # adding the same to every class changes nothing
        gain, size = float(whitened @ whitened) / len(self.problem), np.abs(move).max()
        status = self._status(here, move, gain)
        # A start that is sure and wrong leaves no curvature to go by. Zero is better: go there.
        chance = len(self.problem) * math.log(self.problem.class_count)
        if here.loss > 1.001 * chance and (size > 1e3 or status is not Status.RUNNING):
            return Fit(Status.RUNNING, coefficients, here, -coefficients)
        longest = 1e3 * (1 + np.abs(coefficients).max())
        return Fit(status, coefficients, here, move * longest / max(size, longest), gain)

    def _status(self, here: Evaluation, move: Floats, gain: float) -> Status:
        size = np.abs(move).max()
        if not self._likelihood.is_penalised:
            if here.separates and here.loss < SURE_LOSS:
                return Status.NO_OPTIMUM
            # Full strides that gain nothing: some points are separable and recede for ever.
            if gain < LAST_GAIN and size > 0.01 and np.abs(move @ self.design.whole()).max() > 0.5:
                return Status.NO_OPTIMUM
        flat = gain < (NO_GAIN if size < 1e-3 else NO_GAIN * 1e-5)
        return Status.CONVERGED if flat else Status.RUNNING

    def _leap(self, zero: Floats) -> Fit:
        """Go straight to the fit of a sample: the same method, on a fraction of the points."""
        sample = self._sample
        assert sample is not None
        fit = sample.start(zero)
        for _ in range(25):  # no nearer than the sample itself is to the whole
            if fit.status is Status.RUNNING and fit.gain > 1 / len(sample.problem):
                fit = sample.step(fit)
        found = sample.design.coordinates.to_data_units(fit.coefficients)
        return self._arrive(self.design.coordinates.from_data_units(found))

    @cached_property
    def _sample(self) -> "Newton | None":
        problem = self.problem
        if len(problem) < LEAP_FROM:
            return None
        sample = problem.subset(even_sample(len(problem), len(problem) // LEAP_THINNING))
        if np.bincount(sample.labels, minlength=problem.class_count).min() < 10 * problem.width:
            return None
        return Newton(sample, self._likelihood.cost * LEAP_THINNING)
