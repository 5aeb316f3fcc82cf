"""Logistic and softmax regression."""

import math

from separatrix.arrays import Floats
from separatrix.cached import cached_property
from separatrix.learners.base import Ability, Explanation, Family, Scored, Status, UnitFreeLearner
from separatrix.learners.descent import (
    DESCENT_FORMULA,
    DESCENT_PARAMETERS,
    GRADIENT_DESCENT,
    descent_step,
)
from separatrix.learners.likelihood import Fit
from separatrix.learners.logistic_descent import Descent
from separatrix.learners.logistic_newton import THINNING, Newton
from separatrix.notation import number, vector
from separatrix.parameters import Choice, Real, Settings
from separatrix.rules import LinearRule, Rule, softmax, softplus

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


class Logistic(UnitFreeLearner[Fit]):
    title = "Logistic regression"
    summary = "Models p(class | x) with a sigmoid. Far points that are right hardly count."
    family = Family.DISCRIMINATIVE
    parameters = (SOLVER, *DESCENT_PARAMETERS, PENALTY)
    abilities = Ability.JOINT | Ability.POINT_LOSS | Ability.START | Ability.PROBABILITIES
    loss_name = "Cross-entropy"

    @classmethod
    def standardises(cls, settings: Settings) -> bool:
        return super().standardises(settings) and settings["C"] == math.inf

    @cached_property
    def _solver(self) -> Newton | Descent:
        if self.settings["solver"] == GRADIENT_DESCENT:
            return Descent(self.problem, self.settings)
        return Newton(self.problem, self.settings["C"])

    def start(self) -> Fit:
        return self._solver.start(self._solver.design.coordinates.from_data_units(self.guess()))

    def step(self, state: Fit) -> Fit:
        return self._solver.step(state)

    def rule(self, state: Fit) -> LinearRule:
        coordinates = self._solver.design.coordinates
        return self.problem.linear_rule(coordinates.to_data_units(state.coefficients))

    def outputs(self, scores: Floats) -> Floats:
        return softmax(scores)

    def point_loss(self, margins: Floats) -> Floats:
        return softplus(-margins)

    def penalty(self, weights: Floats) -> Floats:
        penalty: Floats = 0.5 * (weights**2).sum(axis=1) / self.settings["C"]
        return penalty

    def loss(self, state: Fit, rule: Rule, scored: Scored) -> float | None:
        return state.evaluation.loss if state.evaluation else super().loss(state, rule, scored)

    def outcome(self, state: Fit) -> str:
        if state.status is Status.CONVERGED:
            return "Converged: the gradient is zero."
        which = "the" if state.evaluation and state.evaluation.separates else "some"
        return f"No optimum: {which} points are separable, so longer weights always fit better."

    def explain(self, before: Fit | None, state: Fit) -> Explanation:
        solver, rows = self._solver, self.rule(state).coefficients
        formula = NEWTON_FORMULA if isinstance(solver, Newton) else DESCENT_FORMULA
        result = self.describe(rows)
        if before is None or state.evaluation is None:
            model = "p = 1 / (1 + exp(−y))" if self.problem.is_binary else "p = softmax(y)"
            result += [f"{model}, and c is the label as 0 or 1."]
            return Explanation(
                "The start", formula, [*result, "The loss is E = −Σ ln p(own class)."]
            )
        if before.evaluation is None:
            sampled = isinstance(solver, Newton) and solver.samples
            source = f"a fit to one point in {THINNING}" if sampled else "LDA"
            leap = f"With so many points, {source} gives the first guess."
            return Explanation("Leap to a close guess", formula, [leap, *result])
        result.append(f"E: {number(before.evaluation.loss)} → {number(state.evaluation.loss)}")
        if isinstance(solver, Descent):
            gradient = before.evaluation.gradient / len(self.problem)
            return descent_step(gradient, solver.rate, self.settings, result)
        move = self.problem.feature_map.to_data_units(rows - self.rule(before).coefficients)
        return Explanation(
            "Newton step", formula, [f"Δ(w, b) = {vector(move.ravel(), 4)}", *result]
        )
