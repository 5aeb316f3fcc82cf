"""The support vector machine, with a hard or a soft margin and a free bias."""

import math
from typing import NamedTuple

import numpy as np

from separatrix.arrays import Floats
from separatrix.cached import cached_property
from separatrix.errors import DataError
from separatrix.geometry.separability import separating_plane
from separatrix.learners.base import Ability, Explanation, Learner, Status
from separatrix.learners.design import Design, by_quartiles
from separatrix.learners.interior_point import Iterate, Program
from separatrix.learners.shared_settings import STANDARDISE
from separatrix.notation import count, number
from separatrix.parameters import Real
from separatrix.problem import LOST_DIGITS
from separatrix.rules import LinearRule

COST = Real(
    name="C",
    label="C",
    help="The price of a point inside the margin. With inf, none is allowed: a hard margin.",
    default=1.0,
    allowed=lambda amount: 1e-30 <= amount <= 1e30 or amount == math.inf,
    described="a number from 1e-30 to 1e30, or inf",
)
HARD_FORMULA = r"\min\; \frac{1}{2}\|\mathbf{w}\|^2 \;\;\mathrm{with}\;\; t_n\, y_n \ge 1"
SOFT_FORMULA = r"\min\; \frac{1}{2}\|\mathbf{w}\|^2 + C \sum\nolimits_n \max(0,\, 1 - t_n\, y_n)"
CLOSED_GAP = 1e-10


class SvmState(NamedTuple):
    status: Status
    iterate: Iterate | None  # None where a hard margin is impossible
    exact_alpha: Floats | None = None


class SupportVectorMachine(Learner[SvmState]):
    title = "Support vector machine"
    summary = "Of all boundaries, takes the one with the widest margin."
    parameters = (COST, STANDARDISE)
    abilities = Ability.POINT_LOSS | Ability.START | Ability.DUAL | Ability.MARGIN
    loss_name = "Objective"

    def start(self) -> SvmState:
        guess = self._design.coordinates.from_data_units(self.guess())[0]
        if self._unit is None:
            if self.problem.has_lost_digits:
                raise DataError(LOST_DIGITS)
            return SvmState(Status.NO_OPTIMUM, None)
        return SvmState(Status.RUNNING, self._program.start(guess))

    def step(self, state: SvmState) -> SvmState:
        assert state.iterate is not None
        before = state.iterate
        if before.infeasibility == 1 and before.slacks.max() > 1e3:  # a wild guess is no help
            before = self._program.start(0 * before.u)
        iterate = self._program.step(before)
        if not np.isfinite(iterate.u).all():
            iterate = before  # double precision can get no nearer
        elif self._program.relative_gap(iterate) > CLOSED_GAP:
            return SvmState(Status.RUNNING, iterate)
        u, alpha = self._program.polish(iterate)
        return SvmState(Status.CONVERGED, iterate._replace(u=self._centred(u, alpha)), alpha)

    def _centred(self, u: Floats, alpha: Floats) -> Floats:
        """With every α at 0 or C, a range of biases is optimal: take its middle."""
        if self._hard or ((alpha > 0) & (alpha < 1 - 1e-9)).any():
            return u
        targets = self.problem.targets
        room = targets * (1 - u @ self._program.signed)  # the shift that puts a point on the margin
        from_above = (alpha > 0) == (targets > 0)
        if from_above.all() or not from_above.any():
            return u
        return np.append(u[:-1], u[-1] + (room[from_above].min() + room[~from_above].max()) / 2)

    @property
    def _hard(self) -> bool:
        return bool(self.settings["C"] == math.inf)

    @cached_property
    def _design(self) -> Design:
        return Design(self.problem, by_quartiles)

    @cached_property
    def _unit(self) -> float | None:
        """The unit that brings the objective and α near 1; None if there is no optimum."""
        if not self._hard:
            return float(self.settings["C"])
        plane = separating_plane(self.problem.features, self.problem.labels)
        return None if plane is None else float(plane[:-1] @ plane[:-1])

    @cached_property
    def _program(self) -> Program:
        assert self._unit is not None
        signed = self._design.whole()
        signed *= self.problem.targets
        return Program(signed, self._design.weight_metric / self._unit, soft=not self._hard)

    def rule(self, state: SvmState) -> LinearRule | None:
        if state.iterate is None:
            return None
        u, typical = state.iterate.u, 1 / np.maximum(self._program.metric, 1)
        u = np.where(np.abs(u) < 1e-12 * typical, 0.0, u)  # rounding error is not a direction
        return self.problem.linear_rule(self._design.coordinates.to_data_units(u[None]))

    def alpha(self, state: SvmState) -> Floats | None:
        if state.iterate is None or self._unit is None:
            return None
        alpha = state.iterate.prices[0] if state.exact_alpha is None else state.exact_alpha
        return self._unit * alpha[None]

    def point_loss(self, margins: Floats) -> Floats:
        hinge: Floats = np.maximum(1 - margins, 0)
        return np.zeros_like(hinge) if self._hard else self.settings["C"] * hinge

    def penalty(self, weights: Floats) -> Floats:
        penalty: Floats = 0.5 * (weights**2).sum(axis=1)
        return penalty

    def outcome(self, state: SvmState) -> str:
        if state.iterate is None:
            return "No optimum: the classes overlap, so no hard margin exists. Give C a value."
        return "Converged: no margin is better."

    def explain(self, before: SvmState | None, state: SvmState) -> Explanation:
        formula, rule = HARD_FORMULA if self._hard else SOFT_FORMULA, self.rule(state)
        if rule is None or state.iterate is None:
            return Explanation("No hard margin", formula, ["No w and b give every point t·y ≥ 1."])
        lines = self.describe(rule.coefficients)
        if length := float(np.linalg.norm(rule.coefficients[0, :-1])):
            lines.append(f"The margin is 1 / ‖w‖ = {number(1 / length)} on each side.")
        if state.exact_alpha is not None:
            support = count(int(np.count_nonzero(state.exact_alpha)), "support vector")
            return Explanation(
                "The widest margin", formula, [*lines, f"w = Σ α·t·x over {support}."]
            )
        if before is None:
            return Explanation("The start", formula, lines)
        gap = number(self._program.relative_gap(state.iterate), 2)
        return Explanation("Interior-point step", formula, [*lines, f"Relative duality gap: {gap}"])
