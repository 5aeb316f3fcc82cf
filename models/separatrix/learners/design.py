"""A problem's features, centred, scaled and with a 1 added, for the iterative solvers."""

from functools import cached_property

import numpy as np

from separatrix.arrays import Floats
from separatrix.features import FeatureMap, standardisation
from separatrix.problem import Problem

# Any centre and scale give the same answer, so those of this many points will do.
_SAMPLE = 2000
# Features centred within this many spreads of zero lose no digits that matter.
_NEAR = 16


class Design:
    def __init__(self, problem: Problem, standardise: bool = True) -> None:
        self._columns = problem.features.T
        self.coordinates = FeatureMap(problem.width)
        self.centre: Floats = np.zeros(problem.width)
        self.scale: Floats = np.ones(problem.width)
        if standardise:
            sample = problem.features[:: len(problem) // _SAMPLE + 1]
            self.centre, self.scale = standardisation(sample)
            span = problem.bounds[1] - problem.bounds[0]
            unseen = (sample == sample[0]).all(axis=0) & (span > 0)  # it varies, but not here
            self.scale[unseen] = span[unseen]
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
