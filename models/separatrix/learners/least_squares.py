"""Least squares on one-of-K targets; for two classes, regression on t = ±1."""

from typing import NamedTuple

import numpy as np

from separatrix.arrays import Floats, Integers
from separatrix.cached import cached_property
from separatrix.features import FeatureMap
from separatrix.learners.base import Ability, Explanation, Status, UnitFreeLearner
from separatrix.learners.descent import (
    DESCENT_FORMULA,
    DESCENT_PARAMETERS,
    FLAT_GRADIENT,
    GRADIENT_DESCENT,
    descent_step,
    safe_rate,
)
from separatrix.notation import matrix, vector
from separatrix.parameters import Choice
from separatrix.rules import LinearRule

SOLVER = Choice(
    name="solver",
    label="Solver",
    help="Solve the normal equations at once, or walk down the squared error.",
    default="exact",
    options={"exact": "Exact", GRADIENT_DESCENT: "Gradient descent"},
)
# Descent has diverged when the loss has grown by this factor.
RUNAWAY = 1e6
EXACT_FORMULA = (
    r"\tilde{\mathbf{W}} = (\tilde{\mathbf{X}}^T \tilde{\mathbf{X}})^{-1}"
    r"\tilde{\mathbf{X}}^T \mathbf{T}"
)


class LeastSquaresState(NamedTuple):
    status: Status
    coefficients: Floats  # in the solver's coordinates


class LeastSquares(UnitFreeLearner[LeastSquaresState]):
    title = "Least squares"
    summary = "Regresses the labels on the points. Quick, but far points drag the boundary."
    parameters = (SOLVER, *DESCENT_PARAMETERS)
    abilities = Ability.JOINT | Ability.POINT_LOSS | Ability.START
    loss_name = "Squared error"

    def start(self) -> LeastSquaresState:
        coefficients = self._coordinates.from_data_units(self.guess())
        if not self._descends:
            return LeastSquaresState(Status.RUNNING, coefficients)
        return self._arrive(coefficients)

    def step(self, state: LeastSquaresState) -> LeastSquaresState:
        if self._descends:
            return self._arrive(self._descend(state.coefficients))
        moments, root = self.problem.moments, self.problem.moments.whitener
        weights = self._class_sums @ moments.offsets @ root @ root.T
        bias = self._class_sums.sum(axis=1) / moments.size - weights @ moments.centre
        return LeastSquaresState(Status.CONVERGED, np.column_stack([weights, bias]))

    def _descend(self, coefficients: Floats) -> Floats:
        return coefficients - self._rate * self._gradient(coefficients)

    def _arrive(self, coefficients: Floats) -> LeastSquaresState:
        if np.abs(self._gradient(coefficients)).max() <= FLAT_GRADIENT * 1e-2:
            return LeastSquaresState(Status.CONVERGED, coefficients)
        bounded = self._mean_error(self._descend(coefficients)) <= self._ceiling
        return LeastSquaresState(Status.RUNNING if bounded else Status.DIVERGED, coefficients)

    def _gradient(self, coefficients: Floats) -> Floats:
        gram, cross = self._normal_equations
        return coefficients @ gram - cross

    def _mean_error(self, coefficients: Floats) -> float:
        gram, cross = self._normal_equations
        return float(0.5 * ((coefficients @ gram - 2 * cross) * coefficients).sum() + 0.5)

    @cached_property
    def _ceiling(self) -> float:
        return RUNAWAY * (self._mean_error(self._coordinates.from_data_units(self.guess())) + 1)

    @property
    def _descends(self) -> bool:
        return bool(self.settings["solver"] == GRADIENT_DESCENT)

    @cached_property
    def _class_sums(self) -> Floats:
        """For each output (row), the sum of its targets over each class (column)."""
        targets = (
            np.array([[-1, 1]]) if self.problem.is_binary else np.eye(self.problem.class_count)
        )
        return targets * self.problem.moments.counts

    @cached_property
    def _coordinates(self) -> FeatureMap:
        if not (self._descends and self.settings["standardise"]):
            return FeatureMap(self.problem.width)
        moments = self.problem.moments
        spread = np.sqrt(np.diagonal(moments.total) / moments.size)
        return FeatureMap(self.problem.width, moments.centre, np.where(spread > 0, spread, 1.0))

    @cached_property
    def _normal_equations(self) -> tuple[Floats, Floats]:
        """X̃ᵀX̃ / N and TᵀX̃ / N. With them a step costs the same for any number of points."""
        moments, scale = self.problem.moments, self._coordinates.scale
        scale = np.ones(self.problem.width) if scale is None else scale
        mean = np.append(self._coordinates(moments.centre), 1.0)
        gram = np.outer(mean, mean)
        gram[:-1, :-1] += moments.total / np.outer(scale, scale) / moments.size
        class_means = mean + np.pad(moments.offsets / scale, ((0, 0), (0, 1)))
        return gram, self._class_sums @ class_means / moments.size

    @cached_property
    def _rate(self) -> float:
        # Half the largest safe rate: round data would otherwise be solved in one unseen leap.
        gram, _ = self._normal_equations
        return float(self.settings["rate"] or safe_rate(2 * np.linalg.eigvalsh(gram)[-1]))

    def rule(self, state: LeastSquaresState) -> LinearRule:
        return self.problem.linear_rule(self._coordinates.to_data_units(state.coefficients))

    def outputs(self, scores: Floats) -> Floats:
        return np.vstack([1 - scores, 1 + scores]) / 2 if self.problem.is_binary else scores

    def point_loss(self, margins: Floats) -> Floats:
        return 0.5 * (1 - margins) ** 2

    def summed_loss(self, scores: Floats, labels: Integers) -> float:
        if self.problem.is_binary:
            return super().summed_loss(scores, labels)
        targets = labels == np.arange(len(scores))[:, None]
        return float(0.5 * ((scores - targets) ** 2).sum())

    def outcome(self, state: LeastSquaresState) -> str:
        return "Converged: the gradient is zero." if self._descends else "Solved in closed form."

    def notes(self, state: LeastSquaresState) -> list[str]:
        return self.redundancy_notes()

    def explain(self, before: LeastSquaresState | None, state: LeastSquaresState) -> Explanation:
        result = self.describe(self.rule(state).coefficients)
        formula = DESCENT_FORMULA if self._descends else EXACT_FORMULA
        if before is None:
            return Explanation("The start", formula, [*result, "The loss is E = ½ Σ (y − t)²."])
        if self._descends:
            return descent_step(
                self._gradient(before.coefficients), self._rate, self.settings, result
            )
        gram, cross = (part * len(self.problem) for part in self._normal_equations)
        order = np.roll(np.arange(len(gram)), 1)  # x̃ = (1, x), as in the textbook
        lines = [
            f"X̃ᵀX̃ = {matrix(gram[np.ix_(order, order)])}",
            f"X̃ᵀt = {vector(cross[0, order])}"
            if self.problem.is_binary
            else f"X̃ᵀT = {matrix(cross[:, order].T)}",
        ]
        return Explanation("Solve the normal equations", formula, lines + result)
