"""What class means and Fisher share: given a direction, choose a threshold along it."""

import math
from abc import abstractmethod

import numpy as np

from separatrix.arrays import Floats
from separatrix.cached import cached_property
from separatrix.geometry.discriminants import nearest_mean
from separatrix.geometry.thresholds import fewest_errors, gaussian_crossing
from separatrix.learners.base import Explanation
from separatrix.learners.staged import Stage, Staged
from separatrix.notation import number, vector
from separatrix.parameters import Choice, Real
from separatrix.rules import Rule

_WHERE = {
    "midway": "midway between the projected means",
    "gaussian": "where the fitted Gaussians cross",
    "fewest-errors": "where it makes the fewest errors",
    "by-hand": "set by hand",
}
THRESHOLD_PARAMETERS = (
    Choice(
        name="threshold",
        label="Threshold",
        help="Where to cut the line that two classes are projected onto.",
        default="midway",
        options={
            "midway": "Midway",
            "gaussian": "Gaussians cross",
            "fewest-errors": "Fewest errors",
            "by-hand": "By hand",
        },
        two_sided_only=True,
    ),
    Real(
        name="cut",
        label="Cut at",
        help="The threshold: 0 is at the projected mean of class −1, and 1 at that of class +1.",
        default=0.5,
        allowed=math.isfinite,
        described="a finite number",
        needs=("threshold", "by-hand"),
        two_sided_only=True,
    ),
)


class Projecting(Staged):
    @property
    @abstractmethod
    def direction(self) -> Floats:
        """w, for two classes."""

    @property
    @abstractmethod
    def axes(self) -> Floats:
        """For more classes, the columns along which the nearest mean is found."""

    @property
    def mean_gap(self) -> Floats:
        gap: Floats = self.moments.offsets[1] - self.moments.offsets[0]
        return gap

    def solve(self) -> Rule:
        if not self.problem.is_binary:
            return self.problem.linear_rule(nearest_mean(self.moments, self.axes))
        bias = -self._cut[0] - self.direction @ self.moments.centre
        return self.problem.linear_rule(np.append(self.direction, bias)[None])

    @cached_property
    def _cut(self) -> tuple[float, str]:
        """The threshold on w·(x − centre), and the way it was really chosen."""
        way = self.settings["threshold"]
        low, high = self.moments.offsets @ self.direction
        cut: float | None = None
        if way == "by-hand":
            cut = low + self.settings["cut"] * (high - low)
        elif way != "midway":
            positions = (self.problem.features - self.moments.centre) @ self.direction
            if way == "gaussian":
                cut = gaussian_crossing(positions, self.problem.labels)
            else:
                cut = fewest_errors(positions, self.problem.labels, (low + high) / 2)
        return ((low + high) / 2, "midway") if cut is None else (cut, way)

    def notes(self, state: Stage) -> list[str]:
        if not self.problem.is_binary:
            ignored = self.settings["threshold"] != "midway"
            return ["A threshold needs two classes; the nearest mean decides."] if ignored else []
        if not self.direction.any():
            return ["The class means coincide, so w = 0 and there is no boundary."]
        if self._cut[1] != self.settings["threshold"]:
            return ["The fitted Gaussians do not cross, so the threshold is midway."]
        return []

    def explain_threshold(self) -> Explanation:
        rows = self.solution.linear()
        assert rows is not None
        if not self.problem.is_binary:
            formula = r"\mathrm{class} = \arg\min_k \| \mathbf{W}^T (\mathbf{x} - \mathbf{m}_k) \|"
            return Explanation("The nearest mean wins", formula, self.describe(rows))
        low, high = self.moments.means @ self.direction
        lines = [
            f"The projected means are {number(low)} and {number(high)}.",
            f"The threshold is y₀ = {number(-rows[0, -1])}, {_WHERE[self._cut[1]]}.",
        ]
        if length := float(np.linalg.norm(self.direction)):
            lines.append(f"Along the axis, that is y₀ / ‖w‖ = {number(-rows[0, -1] / length)}.")
        lines += self.describe(rows)
        formula = r"y(\mathbf{x}) = \mathbf{w} \cdot \mathbf{x} - y_0"
        return Explanation("The threshold", formula, lines)

    def explain_projection(self) -> Explanation:
        formula = r"J(\mathbf{w}) = \frac{(\mathbf{w} \cdot (\mathbf{m}_+ - \mathbf{m}_-))^2}"
        formula += r"{s_+^2 + s_-^2}"
        if not self.problem.is_binary:
            means = [f"projected mean {vector(mean)}" for mean in self.moments.means @ self.axes]
            formula = r"\mathbf{y} = \mathbf{W}^T \mathbf{x}"
            return Explanation("The projection", formula, self.per_class(means))
        gap = float(self.direction @ self.mean_gap) ** 2
        spread = max(float(self.direction @ self.moments.within @ self.direction), 0.0)
        ratio = f" = {number(gap / spread)}" if spread else ""
        lines = [
            "Each point drops onto the line along w.",
            f"(w·(m₊ − m₋))² = {number(gap)}",
            f"s₊² + s₋² = {number(spread)}",
            f"J(w) = {number(gap)} / {number(spread)}{ratio}",
        ]
        return Explanation("The projection", formula, lines)
