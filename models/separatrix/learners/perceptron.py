"""Rosenblatt's perceptron, with Gallant's pocket."""

from functools import partial
from typing import NamedTuple

import numpy as np

from separatrix.arrays import Floats, Mask
from separatrix.cached import cached_property
from separatrix.learners.base import Ability, Explanation, Status
from separatrix.learners.mistake_driven import RATE, MistakeDriven, Plan
from separatrix.learners.shared_settings import STANDARDISE
from separatrix.learners.visiting import ORDER, Points
from separatrix.notation import MINUS, count, number, vector
from separatrix.parameters import Switch
from separatrix.rules import ROUNDING, LinearRule

TWO_CLASS_RULE = (
    r"t\,y \le 0:\;\; \mathbf{w} \leftarrow \mathbf{w} + \eta\, t\, \mathbf{x},"
    r"\;\; b \leftarrow b + \eta\, t"
)
MANY_CLASS_RULE = (
    r"\mathbf{w}_k \leftarrow \mathbf{w}_k + \eta\, \mathbf{x},\;\;"
    r"\mathbf{w}_{\mathrm{rival}} \leftarrow \mathbf{w}_{\mathrm{rival}} - \eta\, \mathbf{x}"
)
_ONE = np.ones(1)
POCKET = Switch(
    name="pocket",
    label="Pocket",
    help="Keep, and report, the weights with the fewest errors so far.",
    default=False,
)


class Pocket(NamedTuple):
    rule: LinearRule
    errors: int


class PerceptronState(NamedTuple):
    status: Status
    coefficients: Floats  # one row (w, b) for each function
    peaks: Floats  # the largest that each coefficient has been since it was last zero
    tie: float  # the rounding error that those leave in a score
    plan: Plan
    point: int | None
    pocket: Pocket | None


class Perceptron(MistakeDriven[PerceptronState]):
    title = "Perceptron"
    summary = "Adds each misclassified point to the weights until none is left."
    parameters = (ORDER, RATE, POCKET, STANDARDISE)
    abilities = Ability.JOINT | Ability.MISTAKE_DRIVEN | Ability.POINT_LOSS | Ability.START

    def start(self) -> PerceptronState:
        return self._arrive(self.guess(), None)

    def step(self, state: PerceptronState) -> PerceptronState:
        augmented = np.concatenate([self.problem.features[state.plan.point], _ONE])
        return self._arrive(state.coefficients + self._push(state) * augmented, state)

    def _arrive(self, coefficients: Floats, last: PerceptronState | None) -> PerceptronState:
        peaks = sizes = np.abs(coefficients)
        if last:
            peaks = np.maximum(sizes, last.peaks)
            cancelled = sizes < ROUNDING * peaks  # 0.1 + 0.2 − 0.3 leaves exactly zero
            if np.count_nonzero(cancelled):
                coefficients[cancelled] = peaks[cancelled] = 0
        largest_term = max(peaks.dot(self.problem.reach).tolist())
        tie = ROUNDING * largest_term
        if self.would_overflow(largest_term):
            plan = Plan(Status.DIVERGED)
        else:
            plan = self.plan(partial(self._scores, coefficients), tie, last.plan if last else None)
        pocket = last.pocket if last else None
        if self.settings["pocket"]:
            rule = LinearRule(coefficients, tie)
            decisions = rule.decide(rule.scores(self.problem.features))
            errors = int(np.count_nonzero(decisions != self.problem.labels))
            if pocket is None or errors < pocket.errors or plan.status is Status.CONVERGED:
                pocket = Pocket(rule, errors)
        point = last.plan.point if last else None
        return PerceptronState(plan.status, coefficients, peaks, tie, plan, point, pocket)

    def _scores(self, coefficients: Floats, points: Points) -> Floats:
        scores: Floats = coefficients[:, :-1] @ self._columns[:, points]
        scores += coefficients[:, -1:]
        return scores

    @cached_property
    def _columns(self) -> Floats:
        return self.problem.features.T

    def _push(self, state: PerceptronState) -> Floats:
        return self.push(state.plan.point, partial(self._scores, state.coefficients), state.tie)

    def _current(self, state: PerceptronState) -> LinearRule:
        return LinearRule(state.coefficients, state.tie)

    def rule(self, state: PerceptronState) -> LinearRule:
        return state.pocket.rule if state.pocket else self._current(state)

    def working_rule(self, state: PerceptronState) -> LinearRule | None:
        return self._current(state) if state.pocket else None

    def mistakes(self, state: PerceptronState) -> Mask:
        return self.are_mistakes(partial(self._scores, state.coefficients), state.tie)

    def explain(self, before: PerceptronState | None, state: PerceptronState) -> Explanation:
        formula = TWO_CLASS_RULE if self.problem.is_binary else MANY_CLASS_RULE
        if not self.problem.feature_map.is_identity:
            formula = formula.replace(r"\mathbf{x}", r"\phi")
        if before is None or state.point is None:
            lines = [*self.describe(state.coefficients), "Each step learns from one mistake."]
            return Explanation("The start", formula, lines)

        old, new, push = self._current(before), self._current(state), self._push(before)
        features = self.problem.features[state.point]
        lines = self.mistake_lines(state.point, old.scores(features[None])[:, 0], push)
        for row in np.flatnonzero(push).tolist():
            was, now, size = old.coefficients[row], new.coefficients[row], abs(push[row, 0])
            name = "" if self.problem.is_binary else f"({self.problem.class_names[row]})"
            sign, times = "+" if push[row] > 0 else MINUS, "" if size == 1 else f"{number(size)}·"
            lines += [
                f"w{name} ← {vector(was[:-1])} {sign} {times}{vector(features)}"
                f" = {vector(now[:-1])}",
                f"b{name} ← {number(was[-1])} {sign} {number(size)} = {number(now[-1])}",
            ]
        if state.pocket:
            verb = "keeps" if state.pocket is before.pocket else "takes these"
            lines.append(f"The pocket {verb} weights with {count(state.pocket.errors, 'error')}.")
        return Explanation(self.update_title(state.point), formula, lines)
