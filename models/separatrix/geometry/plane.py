"""The plane on which points with any number of features are drawn."""

from dataclasses import dataclass, replace

import numpy as np

from separatrix.arrays import Floats, even_sample
from separatrix.cached import cached_on_argument
from separatrix.dataset import Dataset
from separatrix.geometry.discriminants import discriminants
from separatrix.moments import Moments
from separatrix.view import Box

# Columns whose spreads differ by more than this factor are not drawn to one scale.
UNLIKE_UNITS = 12
# The widest direction across w is sought among this many principal axes.
MOST_PRINCIPAL = 32
_FOR_CAPTIONS = np.array([1, 1.6])  # more air below the points than on the other sides


@dataclass(frozen=True, eq=False)
class Plane:
    base: Floats  # the point drawn at (0, 0)
    projector: Floats  # two rows: coordinates = projector · (x − base)
    lifter: Floats  # two rows: x = base + coordinates · lifter
    axis_names: tuple[str, str]
    columns: tuple[int, ...] = ()  # the features that the axes are, if they are features
    stretch: float = 1.0  # screen length of a unit up, over that of a unit across
    standardised: bool = False  # whether the picture's angles are those of standardised data

    @property
    def dimension(self) -> int:
        return len(self.base)

    @property
    def is_whole_space(self) -> bool:
        """Whether lengths and angles on the plane are the data's own."""
        return self.dimension <= 2 and not self.standardised

    def matches(self, other: "Plane") -> bool:
        """Whether both put every point in the same place."""
        return np.array_equal(self.projector, other.projector) and (
            bool(self.columns) or np.array_equal(self.base, other.base)
        )

    def project(self, points: Floats) -> Floats:
        if self.columns == (0, 1):
            return points[..., :2]
        if len(self.columns) == 2:
            return points[..., list(self.columns)]
        return (self.projector @ points.T).T - self.projector @ self.base

    def lift(self, coordinates: Floats) -> Floats:
        return self.base + coordinates @ self.lifter

    def shadow(self, dataset: Dataset) -> Floats:
        """Where the points are drawn. With one feature, each class has a lane of its own."""
        coordinates = self.project(dataset.points)
        if self.dimension == 1:
            coordinates[:, 1] = dataset.labels
        return coordinates

    def restrict(self, rows: Floats) -> Floats:
        """Rows (w, b) as lines (a, b, c) on the plane."""
        weights = rows[:, :-1]
        return np.column_stack([weights @ self.lifter.T, weights @ self.base + rows[:, -1]])

    def extend(self, line: Floats) -> Floats:
        """The (w, b) that is this line on the plane and constant across it."""
        weights = line[:2] @ self.projector
        return np.append(weights, line[2] - weights @ self.base)

    def contains(self, weights: Floats) -> bool:
        """Whether these linear functions depend only on a point's place on the plane."""
        kept = weights @ self.lifter.T @ self.projector
        size = np.abs(weights @ self.lifter.T) @ np.abs(self.projector) + np.abs(weights)
        return bool((np.abs(weights - kept) <= 1e-6 * size + 1e-9 * size.max(initial=0)).all())


def column_plane(dataset: Dataset, columns: tuple[int, int]) -> Plane:
    """Two features as they are, with any others held at their means."""
    chosen = columns[: dataset.dimension]
    axes = np.zeros((2, dataset.dimension))
    axes[range(len(chosen)), chosen] = 1
    others = dataset.dimension > 2 and len(dataset)
    base = dataset.points.mean(axis=0) if others else np.zeros(dataset.dimension)
    base[list(chosen)] = 0
    names = [dataset.feature_names[column] for column in chosen] + [""]
    return Plane(base, axes, axes, (names[0], names[1]), chosen)


def spread_ratio(dataset: Dataset, columns: tuple[int, ...]) -> float:
    """The stretch that gives two columns the same spread on screen."""
    if len(columns) < 2 or len(dataset) < 3:
        return 1.0
    across, up = dataset.points[even_sample(len(dataset), 5000)][:, columns].std(axis=0)
    flat = (np.array([across, up]) <= 1e-14 * dataset.extent[list(columns)]).any()
    return 1.0 if flat else float(across / up)


def readable_stretch(dataset: Dataset, columns: tuple[int, ...]) -> float:
    """1, unless two columns are in such different units that they need a scale each."""
    ratio = spread_ratio(dataset, columns)
    return 1.0 if 1 / UNLIKE_UNITS < ratio < UNLIKE_UNITS else ratio


def decision_plane(moments: Moments, normals: Floats) -> Plane | None:
    """The plane that contains these weight vectors; None if they span more than a plane."""
    scale, standardised = _common_scale(moments)
    axes: list[Floats] = []
    for normal in normals * scale:
        rest = normal - sum((normal @ axis) * axis for axis in axes)
        if np.linalg.norm(rest) > 1e-9 * np.linalg.norm(normal):
            axes.append(rest / np.linalg.norm(rest))
    if len(axes) > 2:
        return None
    names = (
        ("widest direction", "next widest direction"),
        ("along w", "widest direction across w"),
        ("first direction of the weights", "second direction of the weights"),
    )[len(axes)]
    while len(axes) < 2:
        axes.append(_widest_across(moments, axes))
    basis = np.array(axes)
    return Plane(moments.centre, basis / scale, basis * scale, names, standardised=standardised)


def fisher_plane(moments: Moments) -> Plane | None:
    """The two leading discriminants. With two classes, the second axis is the widest left."""
    directions = discriminants(moments).directions[:2]
    if len(directions) < 2:
        plane = decision_plane(moments, directions)
        names = ("Fisher's direction", "widest direction across it")
        return plane and replace(plane, axis_names=names)
    # Lifting gives the typical point for each place on the plane.
    spread = directions @ moments.total
    lifter = np.asarray(np.linalg.lstsq(spread @ directions.T, spread)[0], float)
    names = ("first discriminant", "second discriminant")
    return Plane(moments.centre, directions, lifter, names)


def fitting_box(coordinates: Floats, plane: Plane, lanes: int = 0) -> Box:
    """A box with all the points and some air. The origin is taken in when it is near."""
    if not len(coordinates):
        return -5.0, 5.0, -4.0, 4.0
    low, high = coordinates.min(axis=0), coordinates.max(axis=0)
    screen = np.array([1, plane.stretch])
    size = float(((high - low) * screen).max()) or max(1e-6 * float(np.abs(high).max()), 4.0)
    if plane.dimension == 1:
        size = float(high[0] - low[0]) or size
        return low[0] - 0.12 * size, high[0] + 0.12 * size, -1.5, max(lanes, 2) + 0.5
    if plane.is_whole_space and (np.maximum(low, -high) < 0.5 * size).all():
        low, high = np.minimum(low, 0), np.maximum(high, 0)
    air = (0.3 if len(coordinates) < 8 else 0.1) * size / screen
    left, bottom, right, top = np.append(low - air * _FOR_CAPTIONS, high + air).tolist()
    return left, right, bottom, top


def _common_scale(moments: Moments) -> tuple[Floats, bool]:
    spread = np.sqrt(np.diagonal(moments.total) / moments.size)
    varying = spread[spread > 0]
    if len(varying) and varying.max() > UNLIKE_UNITS * varying.min():
        return np.where(spread > 0, spread, 1.0), True
    return np.ones(len(spread)), False


@cached_on_argument
def principal_axes(moments: Moments) -> tuple[Floats, Floats]:
    """The few directions (columns) in which the scaled points spread most, and those spreads."""
    scale, _ = _common_scale(moments)
    values, vectors = np.linalg.eigh(moments.total / np.outer(scale, scale))
    # The small addition gives an answer even where the points have no spread left.
    spreads = np.sqrt(np.abs(values) + (1e-9 * values.sum() or 1))
    return vectors[:, -MOST_PRINCIPAL:], spreads[-MOST_PRINCIPAL:]


def _widest_across(moments: Moments, axes: list[Floats]) -> Floats:
    """The unit direction at right angles to `axes` in which the points spread most."""
    vectors, spreads = principal_axes(moments)
    across = (vectors - sum(np.outer(axis, axis @ vectors) for axis in axes)) * spreads
    widest: Floats = across @ np.linalg.eigh(across.T @ across)[1][:, -1]
    widest /= np.linalg.norm(widest)
    return widest if widest[np.abs(widest).argmax()] > 0 else -widest
