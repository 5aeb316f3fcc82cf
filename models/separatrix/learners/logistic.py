"""Logistic and softmax regression, by Newton's method or gradient descent."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from separatrix.arrays import Floats, even_sample
from separatrix.errors import LimitError
from separatrix.learners.base import Ability, Explanation, Family, Status, UnitFreeLearner
from separatrix.learners.descent import (
    DESCENT_FORMULA,
    DESCENT_PARAMETERS,
    FLAT_GRADIENT,
    GRADIENT_DESCENT,
    safe_rate,
)
from separatrix.learners.design import Design, by_moments, by_quartiles
from separatrix.learners.likelihood import Evaluation, evaluate
from separatrix.moments import inverse_root
from separatrix.notation import number, vector
from separatrix.parameters import Choice, Real, Settings
from separatrix.rules import LinearRule, cross_entropy, softmax, softplus

SOLVER = Choice(
    name="solver",
    label="Solver",
    help="Newton's method takes a few long steps, gradient descent many short ones.",
    default="newton",
    options={"newton": "Newton", GRADIENT_DESCENT: "Gradient descent"},
)
PENALTY = Real(
    name="C",
    label="C",
    help="Adds the penalty ‖w‖² / 2C. With inf there is none.",
    default=math.inf,
    allowed=lambda amount: amount >= 1e-100,
    described="a positive number, or inf",
    rare=True,
)
NEWTON_FORMULA = (
    r"\mathbf{w} \leftarrow \mathbf{w} - \mathbf{H}^{-1} \nabla E,\;\;"
    r"\nabla E = \sum\nolimits_n (p_n - c_n)\, \mathbf{x}_n"
)
MOST_NEWTON_UNKNOWNS = 2048
# With many points, the first step leaps to the fit of one point in every so many.
LEAP_FROM, LEAP_THINNING = 5000, 12
# The Hessian is kept for the next step while the weights move less than this.
SMALL_MOVE = 0.15
# Newton's predicted gain for each point: below these it has converged, or does so in one more step.
NO_GAIN, LAST_GAIN = 1e-15, 1e-11
SURE_LOSS = 0.1


class LogisticState(NamedTuple):
    status: Status
    coefficients: Floats  # in the solver's coordinates
    fit: Evaluation | None  # None before a leap
    move: Floats  # the next step
    gain: float = math.inf  # that Newton's method predicts for it, for each point


class Logistic(UnitFreeLearner[LogisticState]):
    title = "Logistic regression"
    summary = "Models p(class | x) with a sigmoid. Far points that are right hardly count."
    family = Family.DISCRIMINATIVE
    parameters = (SOLVER, *DESCENT_PARAMETERS, PENALTY)
    abilities = Ability.JOINT | Ability.POINT_LOSS | Ability.START | Ability.PROBABILITIES
    loss_name = "Cross-entropy"

    @classmethod
    def standardises(cls, settings: Settings) -> bool:
        return super().standardises(settings) and settings["C"] == math.inf

    def start(self) -> LogisticState:
        coefficients = self._design.coordinates.from_data_units(self.guess())
        if self._newton and coefficients.size > MOST_NEWTON_UNKNOWNS:
            raise LimitError(
                f"Newton's method takes at most {MOST_NEWTON_UNKNOWNS:,} weights, and this model "
                f"has {coefficients.size:,}. Set solver to {GRADIENT_DESCENT}."
            )
        if self._newton and self._sample is not None:
            return LogisticState(Status.RUNNING, coefficients, None, coefficients)
        return self._arrive(coefficients, self._evaluate(coefficients))

    def step(self, state: LogisticState) -> LogisticState:
        if state.fit is None:
            return self._leap()
        move = state.move
        if not self._newton:
            return self._arrive(
                state.coefficients + move, self._evaluate(state.coefficients + move)
            )
        if state.gain < LAST_GAIN and np.abs(move).max() < 1e-3:  # too small to need checking
            fit = state.fit._replace(loss=state.fit.loss - state.gain * len(self.problem) / 2)
            return LogisticState(Status.CONVERGED, state.coefficients + move, fit, 0 * move)
        kept = state.fit.hessian if self._reuses_hessian(state) else None
        for _ in range(60):  # halve a step that overshoots
            fit = self._evaluate(state.coefficients + move, kept)
            if fit.loss <= state.fit.loss * (1 + 1e-12):
                break
            move = move / 2
        arrived = self._arrive(state.coefficients + move, fit)
        if kept is not None and arrived.gain > 0.02 * state.gain:  # the old Hessian has gone stale
            return self._arrive(arrived.coefficients, self._evaluate(arrived.coefficients))
        stalled = fit.loss >= state.fit.loss and arrived.status is Status.RUNNING
        return arrived._replace(status=Status.CONVERGED) if stalled else arrived

    def _evaluate(self, coefficients: Floats, kept: Floats | None = None) -> Evaluation:
        fit = evaluate(
            self._design, self.problem.labels, coefficients, self._newton and kept is None
        )
        if self.settings["C"] == math.inf:
            return fit if kept is None else fit._replace(hessian=kept)
        stiffness = self._design.weight_metric / self.settings["C"]
        if fit.hessian is not None:
            kept = fit.hessian + np.diag(np.tile(stiffness, len(coefficients)))
        pull = stiffness * coefficients
        loss = fit.loss + 0.5 * float((pull * coefficients).sum())
        return Evaluation(loss, fit.gradient + pull, kept, fit.separates)

    def _arrive(self, coefficients: Floats, fit: Evaluation) -> LogisticState:
        state = (self._plan_newton if self._newton else self._plan_descent)(coefficients, fit)
        # Newton's first separating boundary is often just that of least squares, so it goes on
        # until it is sure of every point. Descent would take for ever to get so far.
        sure = fit.loss < SURE_LOSS or not self._newton
        if fit.separates and sure and self.settings["C"] == math.inf:
            return state._replace(status=Status.NO_OPTIMUM)
        return state

    def _plan_newton(self, coefficients: Floats, fit: Evaluation) -> LogisticState:
        assert fit.hessian is not None
        root = inverse_root(fit.hessian)
        whitened = root.T @ fit.gradient.ravel()
        move = -(root @ whitened).reshape(fit.gradient.shape)
        if len(move) > 1:
            move -= move.mean(axis=0)  # adding the same to every class changes nothing
        gain, size = float(whitened @ whitened) / len(self.problem), np.abs(move).max()
        # Full strides that gain nothing: some points are separable and recede for ever.
        idle = gain < LAST_GAIN and self.settings["C"] == math.inf and size > 0.01
        status = Status.RUNNING
        if idle and np.abs(move @ self._design.whole()).max() > 0.5:
            status = Status.NO_OPTIMUM
        elif gain < (NO_GAIN if size < 1e-3 else NO_GAIN * 1e-5):
            status = Status.CONVERGED
        # A start that is sure and wrong leaves no curvature to go by. Zero is better: go there.
        chance = len(self.problem) * math.log(self.problem.class_count)
        if fit.loss > 1.001 * chance and (size > 1e3 or status is not Status.RUNNING):
            return LogisticState(Status.RUNNING, coefficients, fit, -coefficients)
        longest = 1e3 * (1 + np.abs(coefficients).max())
        return LogisticState(status, coefficients, fit, move * longest / max(size, longest), gain)

    def _plan_descent(self, coefficients: Floats, fit: Evaluation) -> LogisticState:
        mean_gradient = fit.gradient / len(self.problem)
        move = -self._rate * mean_gradient
        status = Status.RUNNING
        if np.abs(mean_gradient).max() <= FLAT_GRADIENT:
            status = Status.CONVERGED
        elif not (fit.loss <= self._ceiling and np.abs(move).max() < 1e100):
            status = Status.DIVERGED
        return LogisticState(status, coefficients, fit, move)

    def _leap(self) -> LogisticState:
        """Go straight to the fit of a sample: the same method, on a fraction of the points."""
        assert self._sample is not None
        state = self._sample.start()
        for _ in range(25):  # no nearer than the sample itself is to the whole
            if state.status is Status.RUNNING and state.gain > 1 / len(self._sample.problem):
                state = self._sample.step(state)
        coefficients = self._design.coordinates.from_data_units(
            self._sample.rule(state).coefficients
        )
        return self._arrive(coefficients, self._evaluate(coefficients))

    def _reuses_hessian(self, state: LogisticState) -> bool:
        return self._sample is not None and float(np.linalg.norm(state.move)) < SMALL_MOVE

    @cached_property
    def _sample(self) -> "Logistic | None":
        problem = self.problem
        if len(problem) < LEAP_FROM or self.settings["start"] != "zero":
            return None
        sample = problem.subset(even_sample(len(problem), len(problem) // LEAP_THINNING))
        if np.bincount(sample.labels, minlength=problem.class_count).min() < 10 * problem.width:
            return None
        return Logistic(sample, {**self.settings, "C": self.settings["C"] * LEAP_THINNING})

    @property
    def _newton(self) -> bool:
        return bool(self.settings["solver"] == "newton")

    @cached_property
    def _design(self) -> Design:
        descent_scaling = by_moments if self.settings["standardise"] else None
        return Design(self.problem, by_quartiles if self._newton else descent_scaling)

    @cached_property
    def _rate(self) -> float:
        if self.settings["rate"]:
            return float(self.settings["rate"])
        design = self._design
        points = design.whole()
        spread = np.linalg.eigvalsh(points @ points.T)[-1]
        stiffness = design.weight_metric.max() / self.settings["C"]
        curvature = spread / (4 if self.problem.is_binary else 2) + stiffness
        return safe_rate(curvature / len(self.problem))

    @cached_property
    def _ceiling(self) -> float:
        """The cross-entropy grows only in proportion to the weights, so a tenfold rise is wild."""
        start = self._evaluate(self._design.coordinates.from_data_units(self.guess()))
        return 10 * max(start.loss, len(self.problem))

    def rule(self, state: LogisticState) -> LinearRule:
        return self.problem.linear_rule(self._design.coordinates.to_data_units(state.coefficients))

    def outputs(self, scores: Floats) -> Floats:
        return softmax(scores)

    def point_loss(self, margins: Floats) -> Floats:
        return softplus(-margins)

    def penalty(self, weights: Floats) -> Floats:
        penalty: Floats = 0.5 * (weights**2).sum(axis=1) / self.settings["C"]
        return penalty

    def loss(self, state: LogisticState, scores: Floats) -> float:
        return cross_entropy(scores, self.problem.labels) if state.fit is None else state.fit.loss

    def outcome(self, state: LogisticState) -> str:
        if state.status is Status.CONVERGED:
            return "Converged: the gradient is zero."
        if state.fit and state.fit.separates:
            return "No optimum: the points are separable, so longer weights always fit better."
        return "No optimum: some points are separable, so longer weights always fit better."

    def explain(self, before: LogisticState | None, state: LogisticState) -> Explanation:
        result = self.describe(self.rule(state).coefficients)
        formula = NEWTON_FORMULA if self._newton else DESCENT_FORMULA
        if before is None or state.fit is None:
            model = "p = 1 / (1 + exp(−y))" if self.problem.is_binary else "p = softmax(y)"
            lines = [
                f"{model}, and c is the label as 0 or 1.",
                "The loss is E = −Σ ln p(own class).",
            ]
            return Explanation("The start", formula, result + lines)
        if before.fit is None:
            lines = [f"Newton's method on one point in {LEAP_THINNING} gives a close first guess."]
            return Explanation("Leap to a sample's fit", formula, lines + result)
        change = f"E: {number(before.fit.loss)} → {number(state.fit.loss)}"
        if self._newton:
            step = self.rule(state).coefficients - self.rule(before).coefficients
            step = self.problem.feature_map.to_data_units(step)
            lines = [f"Δ(w, b) = {vector(step.ravel(), 4)}", *result, change]
            return Explanation("Newton step", formula, lines)
        units = ", in standardised features" if self.settings["standardise"] else ""
        gradient = vector(before.fit.gradient.ravel() / len(self.problem))
        lines = [f"∇E / N = {gradient}{units}", f"η = {number(self._rate)}", *result, change]
        return Explanation("Step down the gradient", formula, lines)
