"""A problem's features, centred, scaled and with a 1 added, for the iterative solvers."""

from collections.abc import Callable

import numpy as np

from separatrix.arrays import Floats
from separatrix.cached import cached_property
from separatrix.features import FeatureMap, standardisation
from separatrix.limits import SMALLEST_COLUMN
from separatrix.problem import Problem

Scaling = Callable[[Problem], tuple[Floats, Floats]]  # gives each feature's centre and scale

# Features centred within this many spreads of zero lose no digits that matter.
_NEAR = 16


def by_moments(problem: Problem) -> tuple[Floats, Floats]:
    return standardisation(problem.features)


def by_quartiles(problem: Problem) -> tuple[Floats, Floats]:
    """For solvers whose answer any scaling leaves alone. One far point cannot upset this one."""
    sample = np.sort(problem.features[:: len(problem) // 256 + 1], axis=0)
    quarter, span = len(sample) // 4, problem.bounds[1] - problem.bounds[0]
    spread = sample[-1 - quarter] - sample[quarter]
    return sample[len(sample) // 2], np.where(
        spread > 1e-10 * span, spread, np.where(span > 0, span, 1.0)
    )


class Design:
    def __init__(self, problem: Problem, scaling: Scaling | None) -> None:
        self._columns = problem.features.T
        self.coordinates = FeatureMap(problem.width)
        self.centre: Floats = np.zeros(problem.width)
        self.scale: Floats = np.ones(problem.width)
        if scaling is not None:
            self.centre, spread = scaling(problem)
            # A bump's far tail, or a column within one duel, can be too small to square.
            self.scale = np.maximum(spread, SMALLEST_COLUMN)
            self.coordinates = FeatureMap(problem.width, self.centre, self.scale)
        far = (np.abs(self.centre) > _NEAR * self.scale) | (problem.bounds[0] == problem.bounds[1])
        self._shift = self.centre[:, None] if far.any() else None

    def block(self, rows: slice) -> Floats:
        """Some points, one a column: shifted if far from zero, and otherwise not even copied."""
        return (
            self._columns[:, rows] if self._shift is None else self._columns[:, rows] - self._shift
        )

    @cached_property
    def transform(self) -> Floats:
        """The matrix that turns a block's column, with a 1 added, into the solver's coordinates."""
        transform = np.diag(np.append(1 / self.scale, 1))
        if self._shift is None:
            transform[:-1, -1] = -self.centre / self.scale
        return transform

    def whole(self) -> Floats:
        """All the points in the solver's coordinates, one a column, over a row of ones."""
        whole = np.ones((len(self._columns) + 1, self._columns.shape[1]))
        np.subtract(self._columns, self.centre[:, None], out=whole[:-1])
        whole[:-1] /= self.scale[:, None]
        return whole

    @cached_property
    def weight_metric(self) -> Floats:
        """The m with ‖w‖² = Σ m·u² for the solver's coefficients u. The bias counts nothing."""
        return np.append(self.scale**-2.0, 0.0)
