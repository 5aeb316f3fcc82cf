"""The loss over (w₁, w₂) at a fixed bias: a slice through weight space."""

from dataclasses import dataclass

import numpy as np

from separatrix.arrays import Floats, Integers, blocks, even_sample
from separatrix.cached import cached_property
from separatrix.frame import Frame, Setup
from separatrix.geometry.contours import Grid
from separatrix.geometry.polygons import Polygon, clip, corners
from separatrix.learners.base import Ability
from separatrix.view import Box

MOST_POINTS = 300


def has_landscape(frame: Frame) -> bool:
    problem, learner = frame.setup.problem, frame.learner
    flat = problem.is_binary and problem.width == 2 and problem.feature_map.is_linear
    return (
        flat
        and learner.has_weights
        and frame.setup.can(Ability.POINT_LOSS)
        and frame.classifier is not None
    )


@dataclass(frozen=True, eq=False)
class Landscape:
    setup: Setup
    bias: float
    box: Box

    @cached_property
    def constraints(self) -> Floats:
        """For each point drawn, the line t·(w·x + b) = 0 in the plane of w."""
        return self.constraints_of(even_sample(len(self.setup.problem), MOST_POINTS))

    def constraints_of(self, points: Integers | slice) -> Floats:
        problem = self.setup.plain_problem
        features = problem.features[points]
        lines = np.column_stack([features, np.full(len(features), self.bias)])
        signed: Floats = lines * problem.targets[points, None]
        return signed

    def losses(self, weights: Floats, count_errors: bool = False) -> Floats:
        """The loss, or the number of mistakes, at each row w; from a sample if points are many."""
        lines, learner = self.constraints, self.setup.learner
        totals = np.empty(len(weights))
        for rows in blocks(len(weights), len(lines)):
            margins = lines[:, :2] @ weights[rows].T + lines[:, 2:]
            totals[rows] = (margins <= 0 if count_errors else learner.point_loss(margins)).sum(
                axis=0
            )
        totals *= len(self.setup.problem) / len(lines)
        if count_errors:
            return totals
        scale = self.setup.problem.feature_map.scale
        return totals + learner.penalty(weights if scale is None else weights * scale)

    def surface(self, count_errors: bool) -> tuple[Grid, Floats]:
        grid = Grid.over(self.box, 110 if count_errors else 44)
        with np.errstate(all="ignore"):
            return grid, np.nan_to_num(self.losses(grid.points, count_errors))

    @cached_property
    def solutions(self) -> Polygon:
        """The weights in the box that leave no mistake. Every point counts here."""
        polygon = self._cut(corners(self.box), self.constraints)
        if polygon and len(self.setup.problem) > MOST_POINTS:
            return self._cut(polygon, self.constraints_of(slice(None)))
        return polygon

    def _cut(self, polygon: Polygon, lines: Floats) -> Polygon:
        """Cut by the line that each corner is furthest behind, until no corner is behind any."""
        reach = self.setup.plain_problem.reach[:-1].max() * max(map(abs, self.box))
        tolerance = 1e-9 * max(reach, abs(self.bias))
        while polygon and len(lines):
            values = np.array(polygon) @ lines[:, :2].T + lines[:, 2]
            worst = values.argmin(axis=1)
            cutting = set(worst[values[range(len(worst)), worst] < -tolerance].tolist())
            lines, cuts = lines[values.min(axis=0) < -tolerance], lines[list(cutting)]
            for line in cuts.tolist():
                polygon = clip(polygon, line)
        return polygon
