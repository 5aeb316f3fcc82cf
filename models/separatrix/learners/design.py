"""A problem's features, centred, scaled and with a 1 added, for the iterative solvers."""

from functools import cached_property

import numpy as np

from separatrix.arrays import Floats, even_sample, take_rows
from separatrix.features import FeatureMap, standardisation
from separatrix.problem import Problem

# Any centre and scale give the same answer, so those of a sample will do.
_SAMPLE = 20_000


class Design:
    def __init__(self, problem: Problem, standardise: bool = True) -> None:
        self._features = problem.features
        self.coordinates = FeatureMap(problem.width)
        self.scale = np.ones(problem.width)
        self.centre = np.zeros(problem.width)
        if standardise:
            sample = problem.features
            if len(problem) > _SAMPLE:
                sample = take_rows(sample, even_sample(len(problem), _SAMPLE))
            self.centre, self.scale = standardisation(sample)
            self.coordinates = FeatureMap(problem.width, self.centre, self.scale)

    def block(self, rows: slice) -> Floats:
        """One row for each feature and a last row of ones; one column for each point."""
        part = self._features[rows].T
        block = np.empty((len(part) + 1, part.shape[1]))
        np.subtract(part, self.centre[:, None], out=block[:-1])
        block[:-1] *= 1 / self.scale[:, None]
        block[-1] = 1
        return block

    @cached_property
    def whole(self) -> Floats:
        return self.block(slice(None))

    @cached_property
    def weight_metric(self) -> Floats:
        """The m with ‖w‖² = Σ m·u² for the solver's coefficients u. The bias counts nothing."""
        return np.append(self.scale**-2.0, 0.0)
