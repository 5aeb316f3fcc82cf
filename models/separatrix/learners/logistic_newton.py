"""Newton's method for logistic and softmax regression."""

import math

import numpy as np

from separatrix.arrays import Floats, Integers, even_sample
from separatrix.cached import cached_property
from separatrix.errors import LimitError
from separatrix.geometry.discriminants import gaussian_log_odds
from separatrix.learners.base import Status
from separatrix.learners.descent import GRADIENT_DESCENT
from separatrix.learners.design import Design, by_quartiles
from separatrix.learners.likelihood import Evaluation, Fit, Likelihood
from separatrix.moments import inverse_root
from separatrix.problem import Problem

MOST_UNKNOWNS = 2048
# With many points the first step leaps to LDA's weights, and with very many to a sample's fit.
LEAP_FROM, SAMPLE_FROM, THINNING = 1000, 60_000, 12
# A leap to surer log-odds than these would leave no curvature to tell whether an optimum exists.
BOLDEST_LEAP = 16
# After a leap, the Hessian is updated instead of recomputed while no more than this is to gain.
SMALL_GAIN = 2e-3
# The predicted gain for each point: below these it has converged, or does so in one more step.
NO_GAIN, LAST_GAIN = 1e-15, 1e-11
# The first separating boundary is often just that of least squares, so it goes on to this loss.
SURE_LOSS = 0.1


class Newton:
    def __init__(self, problem: Problem, cost: float) -> None:
        self.problem, self.design = problem, Design(problem, by_quartiles)
        self._likelihood = Likelihood(problem, self.design, cost)
        self._leaps = len(problem) >= LEAP_FROM
        self._chance = len(problem) * math.log(problem.class_count)  # the loss at zero

    def start(self, coefficients: Floats) -> Fit:
        if coefficients.size > MOST_UNKNOWNS:
            raise LimitError(
                f"Newton's method takes at most {MOST_UNKNOWNS:,} weights, and this model has "
                f"{coefficients.size:,}. Set solver to {GRADIENT_DESCENT}."
            )
        if self._leaps and not coefficients.any():
            return Fit(Status.RUNNING, coefficients, None, coefficients)
        return self._arrive(coefficients)

    def step(self, fit: Fit) -> Fit:
        before, move = fit.evaluation, fit.move
        if before is None:
            return self._leap(fit.coefficients)
        if fit.gain < LAST_GAIN and np.abs(move).max() < 1e-3:  # too small to need checking
            after = before._replace(loss=before.loss - fit.gain * len(self.problem) / 2)
            return Fit(Status.CONVERGED, fit.coefficients + move, after, 0 * move)

        keeps_hessian = self._leaps and fit.gain < SMALL_GAIN and np.abs(move).max() < 0.5
        for _ in range(60):  # halve a step that overshoots
            reached = fit.coefficients + move
            after = self._likelihood.evaluate(reached, with_hessian=not keeps_hessian)
            if after.loss <= before.loss * (1 + 1e-12):
                break
            move = move / 2
        if keeps_hessian:
            arrived = self._plan(reached, after._replace(hessian=_bfgs(before, after, move)))
            gone_stale = not arrived.gain < 0.02 * fit.gain
            return self._arrive(reached) if gone_stale else arrived
        arrived = self._plan(reached, after)
        stalled = after.loss >= before.loss and arrived.status is Status.RUNNING
        return arrived._replace(status=Status.CONVERGED) if stalled else arrived

    def _arrive(self, coefficients: Floats) -> Fit:
        return self._plan(coefficients, self._likelihood.evaluate(coefficients, with_hessian=True))

    def _plan(self, coefficients: Floats, here: Evaluation) -> Fit:
        assert here.hessian is not None
        root = inverse_root(here.hessian)
        whitened = here.gradient.ravel().dot(root)
        move = -root.dot(whitened).reshape(coefficients.shape)
        if len(move) > 1:
            move -= move.mean(axis=0)  # adding the same to every class changes nothing
        gain, size = float(whitened.dot(whitened)) / len(self.problem), float(abs(move).max())
        status = self._status(here, move, gain, size)
        # A start that is sure and wrong leaves no curvature to go by. Zero is better: go there.
        if here.loss > 1.001 * self._chance and (size > 1e3 or status is not Status.RUNNING):
            return Fit(Status.RUNNING, coefficients, here, -coefficients)
        if len(move) > 1:
            move -= coefficients.mean(axis=0)  # of all equivalent weights, the shortest
        if size > 1e3:
            move *= min(1e3 * (1 + np.abs(coefficients).max()) / size, 1)
        return Fit(status, coefficients, here, move, gain)

    def _status(self, here: Evaluation, move: Floats, gain: float, size: float) -> Status:
        if not self._likelihood.is_penalised:
            if here.separates and here.loss < SURE_LOSS:
                return Status.NO_OPTIMUM
            # Full strides that gain nothing: some points are separable and recede for ever.
            if gain < LAST_GAIN and size > 0.01 and np.abs(move @ self.design.whole()).max() > 0.5:
                return Status.NO_OPTIMUM
        flat = gain < (NO_GAIN if size < 1e-3 else NO_GAIN * 1e-5)
        return Status.CONVERGED if flat else Status.RUNNING

    def _leap(self, zero: Floats) -> Fit:
        guess = self._sample_fit() if self.samples else self._gaussian_fit()
        arrived = self._arrive(self.design.coordinates.from_data_units(guess))
        assert arrived.evaluation is not None
        return arrived if arrived.evaluation.loss < self._chance else self._arrive(zero)

    def _gaussian_fit(self) -> Floats:
        moments = self.problem.moments
        rows = gaussian_log_odds(moments)
        at_means = rows[:, :-1] @ moments.offsets.T
        if len(rows) > 1:
            rows -= rows.mean(axis=0)
        return rows / max(float(at_means.max() - at_means.min()) / BOLDEST_LEAP, 1)

    def _sample_fit(self) -> Floats:
        """The same method on a fraction of the points, taken no nearer than they are to all."""
        sample = Newton(self.problem.subset(self._sample), self._likelihood.cost * THINNING)
        fit = sample.start(np.zeros((self.problem.function_count, self.problem.width + 1)))
        for _ in range(25):
            if fit.status is Status.RUNNING and fit.gain > 1 / len(sample.problem):
                fit = sample.step(fit)
        return sample.design.coordinates.to_data_units(fit.coefficients)

    @cached_property
    def samples(self) -> bool:
        """Whether the leap is to a sample's fit, which needs enough points of every class."""
        problem = self.problem
        if len(problem) < SAMPLE_FROM:
            return False
        counts = np.bincount(problem.labels[self._sample], minlength=problem.class_count)
        return bool(counts.min() >= 10 * problem.width)

    @cached_property
    def _sample(self) -> Integers:
        return even_sample(len(self.problem), len(self.problem) // THINNING)


def _bfgs(before: Evaluation, after: Evaluation, move: Floats) -> Floats:
    """The earlier Hessian, corrected to agree with how the gradient changed along the move."""
    assert before.hessian is not None
    step, seen = move.ravel(), (after.gradient - before.gradient).ravel()
    expected = before.hessian @ step
    if not min(seen @ step, expected @ step) > 0:
        return before.hessian
    gained, lost = (np.outer(change, change / (change @ step)) for change in (seen, expected))
    return before.hessian + gained - lost
