"""The training points dropped onto one axis, and Fisher's criterion for it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from separatrix.arrays import Floats
from separatrix.cached import cached_on_argument, cached_property
from separatrix.frame import Frame
from separatrix.geometry.discriminants import discriminants
from separatrix.geometry.plane import Plane
from separatrix.learners.base import Ability
from separatrix.moments import Moments
from separatrix.problem import Problem
from separatrix.view import View


@dataclass(frozen=True, eq=False)
class Axis:
    problem: Problem
    direction: Floats  # of unit length

    @cached_property
    def positions(self) -> Floats:
        return self.problem.features @ self.direction

    @cached_property
    def means(self) -> Floats:
        return self.problem.moments.means @ self.direction

    @cached_property
    def criterion_parts(self) -> tuple[float, float]:
        between, within = _criterion_parts(self.problem.moments, self.direction[None])
        return float(between[0]), float(within[0]) if within[0] > 1e-13 * between[0] else 0.0

    @property
    def criterion(self) -> float:
        between, within = self.criterion_parts
        return between / within if within else np.inf if between else 0.0

    @cached_property
    def histogram(self) -> tuple[Floats, Floats]:
        """Bin edges, and a row of counts for each class."""
        positions, classes = self.positions, self.problem.class_count
        bins = int(np.clip(2.2 * np.sqrt(len(positions)), 12, 70))
        low, high = float(positions.min()), float(positions.max())
        pad = 0.02 * (high - low) or max(0.5, 1e-9 * abs(low))
        low, high = low - pad, high + pad
        cells = ((positions - low) * (bins / (high - low))).astype(np.intp).clip(0, bins - 1)
        cells *= classes
        cells += self.problem.labels
        counts = np.bincount(cells, minlength=bins * classes).reshape(bins, classes)
        return np.linspace(low, high, bins + 1), counts.T.astype(float)


@dataclass(frozen=True, eq=False)
class Projection:
    axis: Axis
    name: str
    threshold: float | None  # for two classes
    sets_threshold: bool  # whether the threshold is the classifier's own

    @cached_property
    def errors(self) -> int | None:
        """Of the threshold, with class +1 on the side where its mean is."""
        if self.threshold is None:
            return None
        positions, (low, high) = self.axis.positions, self.axis.means
        positive = positions >= self.threshold if high >= low else positions <= self.threshold
        return int(np.count_nonzero(positive != self.axis.problem.labels))

    def cut_at(self, position: float) -> float:
        """A position as a cut: 0 at the mean of class −1, and 1 at that of class +1."""
        low, high = self.axis.means
        return round(float((position - low) / (high - low)), 3) if high != low else 0.5


def project(frame: Frame, plane: Plane, view: View) -> Projection | None:
    """Onto Fisher's direction, the classifier's own if it is a projection, or one turned to."""
    setup = frame.setup
    straight = setup.problem.feature_map.is_linear
    problem = setup.plain_problem if straight else setup.problem
    own = problem.is_binary and setup.can(Ability.THRESHOLD)
    direction, name = fisher_axis(problem), "Fisher's direction"
    if own and not setup.can(Ability.SCATTER):
        direction, name = means_axis(problem), "The class-means direction"
    if view.angle is not None and can_turn(frame):
        direction, name, own = axes_at(plane, np.array([view.angle]))[0], "Turned by hand", False
    if not direction.any():
        return None
    axis = _axis(problem, (direction / np.linalg.norm(direction)).tobytes())
    if not problem.is_binary:
        return Projection(axis, name, None, False)
    threshold = axis.means[0] + (0.5 if view.cut is None else view.cut) * np.diff(axis.means)[0]
    rule = frame.classifier.rule.linear() if frame.classifier and frame.step else None
    if own and rule is not None:
        threshold = -rule[0, -1] / np.linalg.norm(rule[0, :-1])
    return Projection(axis, name, float(threshold), own and rule is not None)


def can_turn(frame: Frame) -> bool:
    return frame.setup.problem.feature_map.is_linear and frame.dataset.dimension > 1


@cached_on_argument
def fisher_axis(problem: Problem) -> Floats:
    found = discriminants(problem.moments)
    return found.directions[0] if found.eigenvalues.any() else np.zeros(problem.width)


def means_axis(problem: Problem) -> Floats:
    gap: Floats = problem.moments.offsets[-1] - problem.moments.offsets[0]
    return gap


def axes_at(plane: Plane, degrees: Floats) -> Floats:
    """The directions that project at right angles onto lines at these angles on the screen."""
    turn = np.radians(degrees)
    axes: Floats = np.column_stack([np.cos(turn), np.sin(turn) * plane.stretch]) @ plane.projector
    return axes


def angle_of(plane: Plane, direction: Floats) -> float:
    across, up = plane.lifter @ direction
    return float(np.degrees(np.arctan2(up / plane.stretch, across)))


def criterion_by_angle(problem: Problem, plane: Plane, degrees: Floats) -> Floats:
    between, within = _criterion_parts(problem.moments, axes_at(plane, degrees))
    criterion = between / np.maximum(within, 1e-9 * between.max() or 1)
    # Where the scatter is singular the peak is infinite, and would flatten the rest.
    return (
        np.minimum(criterion, 30 * np.median(criterion))
        if problem.moments.within_root[1]
        else criterion
    )


def best_angle(problem: Problem, plane: Plane) -> float:
    """The angle of the greatest J on the plane: Fisher's direction, if that lies in it."""
    moments, axes = problem.moments, plane.projector
    flat = Moments(
        moments.counts, np.zeros(2), moments.offsets @ axes.T, axes @ moments.scatters @ axes.T
    )
    directions = discriminants(flat).directions
    return angle_of(plane, directions[0] @ axes) if len(directions) else 0.0


@lru_cache(maxsize=1)
def _axis(problem: Problem, direction: bytes) -> Axis:
    """The axis rarely changes between frames, and its histogram takes a pass over the points."""
    return Axis(problem, np.frombuffer(direction))


def _criterion_parts(moments: Moments, directions: Floats) -> tuple[Floats, Floats]:
    """wᵀS_B w and wᵀS_W w for each row w."""
    between, within = (
        np.maximum(((directions @ scatter) * directions).sum(axis=1), 0)
        for scatter in (moments.fisher_between, moments.within)
    )
    return between, within
