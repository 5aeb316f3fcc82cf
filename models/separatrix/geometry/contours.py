"""Level lines and filled bands of a function sampled on a grid."""

from dataclasses import dataclass

import numpy as np
from contourpy import ContourGenerator, contour_generator

from separatrix.arrays import Floats
from separatrix.view import Box


@dataclass(frozen=True, eq=False)
class Grid:
    xs: Floats
    ys: Floats

    @classmethod
    def over(cls, box: Box, side: int) -> "Grid":
        return cls(np.linspace(box[0], box[1], side), np.linspace(box[2], box[3], side))

    @property
    def points(self) -> Floats:
        return np.array([np.tile(self.xs, len(self.ys)), np.repeat(self.ys, len(self.xs))]).T

    def lines(self, values: Floats) -> list[Floats]:
        return list(self._tracer(values).lines(0.0))  # type: ignore[arg-type]

    def band(self, values: Floats, low: float = 0.0, high: float = np.inf) -> list[Floats]:
        """Closed rings that, filled by the even-odd rule, cover low < value ≤ high."""
        (points,), (offsets,) = self._tracer(values).filled(low, high)  # type: ignore[misc]
        return [] if points is None or offsets is None else np.split(points, offsets[1:-1])

    def _tracer(self, values: Floats) -> ContourGenerator:
        heights = np.nan_to_num(values.reshape(len(self.ys), -1), posinf=1e300, neginf=-1e300)
        return contour_generator(
            self.xs, self.ys, heights, fill_type="ChunkCombinedOffset", line_type="Separate"
        )
