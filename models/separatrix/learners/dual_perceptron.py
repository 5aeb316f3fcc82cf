"""The perceptron in its dual form, which with a kernel is the kernel perceptron."""

from functools import partial
from typing import NamedTuple

import numpy as np

from separatrix.arrays import Floats, Integers, Mask
from separatrix.cached import cached_property
from separatrix.kernels import KERNEL_PARAMETERS, KERNEL_ROUNDING, Kernel, KernelRule
from separatrix.learners.base import Ability, Explanation, Status
from separatrix.learners.mistake_driven import RATE, MistakeDriven, Plan
from separatrix.learners.shared_settings import STANDARDISE
from separatrix.learners.visiting import ORDER, Points
from separatrix.notation import MINUS, MOST_TERMS, factor, number, vector
from separatrix.rules import ROUNDING, LinearRule, Rule, settle_ties

FORMULA = (
    r"y_i = \sum\nolimits_j \alpha_j t_j G_{ji} + b,\;\;\; \alpha_i \leftarrow \alpha_i + \eta"
)


class DualState(NamedTuple):
    status: Status
    signed_alpha: Floats  # α·t: one row for each function, one column for each point
    sums: Floats  # Σ α·t·G, kept up to date so that a step needs only one row of G
    bias: Floats  # a column
    sizes: Floats  # the largest that each point's terms have been; rounding is relative to it
    plan: Plan
    point: int | None


class DualPerceptron(MistakeDriven[DualState]):
    title = "Dual perceptron"
    summary = "The same updates, kept as a count α for each point. Kernels bend the boundary."
    parameters = (*KERNEL_PARAMETERS, ORDER, RATE, STANDARDISE)
    abilities = (
        Ability.JOINT | Ability.MISTAKE_DRIVEN | Ability.POINT_LOSS | Ability.DUAL | Ability.GRAM
    )

    @cached_property
    def kernel(self) -> Kernel:
        return Kernel.of(self.settings, self.problem.features)

    @property
    def has_weights(self) -> bool:
        return self.kernel.name == "linear"

    def gram(self, rows: Integers | slice, columns: Integers | slice = slice(None)) -> Floats:
        """A part of the Gram matrix. The whole is never stored."""
        return self.kernel(self.problem.features[rows], self.problem.features[columns])

    def start(self) -> DualState:
        zeros = np.zeros((self.problem.function_count, len(self.problem)))
        state = DualState(
            Status.RUNNING, zeros, zeros, zeros[:, :1], zeros[0], Plan(Status.RUNNING), None
        )
        return self._planned(state, None)

    def step(self, state: DualState) -> DualState:
        point, push, rate = state.plan.point, self._push(state), self.settings["rate"]
        signed_alpha = state.signed_alpha.copy()
        signed_alpha[:, point] += push[:, 0]
        row = self.gram(slice(point, point + 1))
        sums, bias = push * row, np.round((state.bias + push) / rate) * rate + 0.0
        sums += state.sums
        sizes = np.maximum(
            state.sizes, rate * self.kernel.term_sizes(row[0], self._largest_product)
        )
        for each in sums:
            np.maximum(sizes, np.abs(each, out=row[0]), out=sizes)
        return self._planned(
            DualState(state.status, signed_alpha, sums, bias, sizes, state.plan, point), state.plan
        )

    def _planned(self, state: DualState, last: Plan | None) -> DualState:
        plan = Plan(Status.DIVERGED)
        if not self.would_overflow(state.sizes.max()):
            plan = self.plan(partial(self._scores, state), 0.0, last)  # its ties are settled
        return state._replace(status=plan.status, plan=plan)

    def _scores(self, state: DualState, points: Points = slice(None)) -> Floats:
        return settle_ties(
            state.sums[:, points] + state.bias, KERNEL_ROUNDING * state.sizes[points]
        )

    def _push(self, state: DualState) -> Floats:
        tie = KERNEL_ROUNDING * state.sizes[state.plan.point]
        return self.push(state.plan.point, partial(self._scores, state), tie)

    @cached_property
    def _largest_product(self) -> float:
        return self.kernel.largest(self.problem.reach[:-1])

    def squared_radius(self) -> float:
        return self._largest_product + 1

    def rule(self, state: DualState) -> Rule:
        support = np.flatnonzero(state.signed_alpha.any(axis=0))
        signed_alpha, features = state.signed_alpha[:, support], self.problem.features[support]
        if self.has_weights:
            rows = np.hstack([signed_alpha @ features, state.bias])
            rows[np.abs(rows) < ROUNDING * self.settings["rate"] * self.problem.reach] = 0
            return LinearRule(rows, KERNEL_ROUNDING * state.sizes.max())
        return KernelRule(self.kernel, features, signed_alpha, state.bias)

    def bias(self, state: DualState) -> Floats:
        return state.bias[:, 0].copy()

    def alpha(self, state: DualState) -> Floats:
        return np.abs(state.signed_alpha) if self.problem.is_binary else state.signed_alpha.copy()

    def training_scores(self, state: DualState, rule: Rule, points: slice) -> Floats:
        if self.has_weights:
            return super().training_scores(state, rule, points)
        return self._scores(state, points)

    def mistakes(self, state: DualState) -> Mask:
        return self.are_mistakes(partial(self._scores, state), 0.0)

    def notes(self, state: DualState) -> list[str]:
        if self.kernel.name == "gaussian" and self.settings["width"] is None:
            return [f"The kernel's width σ = {number(self.kernel.width)} was taken from the data."]
        return []

    def explain(self, before: DualState | None, state: DualState) -> Explanation:
        if before is None or state.point is None:
            lines = ["α = 0,  b = 0", "Each step adds η to the α of one mistake."]
            return Explanation("The start", FORMULA, lines)
        point, push, index = state.point, self._push(before), self.index_of(state.point)
        scores = self._scores(before, slice(point, point + 1))[:, 0]
        lines = self.mistake_lines(point, scores, push)
        if self.problem.is_binary and before.point is not None:
            lines.insert(1, f"y{index} = {self._sum_for(before, point)} = {number(scores[0])}")
        was, now = self.alpha(before)[:, point], self.alpha(state)[:, point]
        rate = number(self.settings["rate"])
        for row in np.flatnonzero(push).tolist():
            name = "" if self.problem.is_binary else f"({self.problem.class_names[row]})"
            alpha_sign = "+" if now[row] > was[row] else MINUS
            lines.append(
                f"α{index}{name} ← {number(was[row])} {alpha_sign} {rate} = {number(now[row])},  "
                f"b{name} ← {number(self.bias(before)[row])} {'+' if push[row] > 0 else MINUS} "
                f"{rate} = {number(self.bias(state)[row])}"
            )
        rows = self.rule(state).linear()
        if rows is not None and self.problem.is_binary:
            lines.append(f"w = Σ α·t·x = {vector(rows[0, :-1])}")
        return Explanation(self.update_title(point), FORMULA, lines)

    def _sum_for(self, state: DualState, point: int) -> str:
        """Σ αⱼtⱼGⱼᵢ + b with its numbers."""
        support = np.flatnonzero(state.signed_alpha[0])
        shown = support[: MOST_TERMS - 2]
        products = self.gram(shown, slice(point, point + 1))[:, 0]
        terms = [
            f"{factor(weight)}·{factor(product)}"
            for weight, product in zip(state.signed_alpha[0, shown], products, strict=True)
        ]
        rest = ["…"] if len(support) > len(shown) else []
        return " + ".join([*terms, *rest, factor(self.bias(state)[0])])
