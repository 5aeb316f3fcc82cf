"""What a learner is given: the training points' features and classes."""

from dataclasses import dataclass, replace

import numpy as np

from separatrix.arrays import Floats, Integers, Mask, take_rows
from separatrix.cached import cached_property
from separatrix.coordinates import Bounds, column_bounds
from separatrix.dataset import Dataset, count_classes
from separatrix.errors import DataError
from separatrix.features import FeatureMap, Polynomial, build_feature_map
from separatrix.limits import LARGEST_COORDINATE, SMALLEST_COLUMN
from separatrix.moments import Moments
from separatrix.parameters import Settings
from separatrix.rules import ROUNDING, LinearRule, margins

LOST_DIGITS = "Inputs that vary so little, so far from zero, lose their digits. Centre them first."


@dataclass(frozen=True, eq=False)
class Problem:
    features: Floats  # φ(x), one row a point
    labels: Integers  # from 0; no class is empty
    class_names: tuple[str, ...]
    feature_map: FeatureMap
    bounds: Bounds
    rows: Integers | None = None  # where the points stand in the dataset; None if it is all

    @classmethod
    def of(
        cls, dataset: Dataset, settings: Settings, standardise: bool
    ) -> tuple["Problem", Integers]:
        """The dataset's training points, and which of its classes they belong to."""
        points, labels, rows = dataset.points, dataset.labels, None
        counts = dataset.class_counts
        if dataset.held_out_count:
            rows = np.flatnonzero(~dataset.held_out)
            points, labels = take_rows(points, rows), labels[rows]
            counts = count_classes(labels, len(counts))
        classes = np.flatnonzero(counts).astype(np.int8)
        names = tuple(dataset.classes[index].name for index in classes.tolist())
        if not names:
            raise DataError("There are no points to train on. Two classes are needed.")
        if len(names) == 1:
            raise DataError(f"All training points are in class {names[0]}. Two classes are needed.")
        if len(names) < len(counts):
            labels = np.searchsorted(classes, labels).astype(np.int8)
        for name, size in zip(dataset.feature_names, dataset.extent.tolist(), strict=True):
            if 0 < size < SMALLEST_COLUMN:
                raise DataError(f"{name} is too small to square: all of it is below 1e-100.")
        feature_map = build_feature_map(points, settings, standardise)
        features = feature_map(points)
        if features is dataset.points:
            return cls(features, labels, names, feature_map, dataset.bounds), classes
        bounds = column_bounds(features)
        if not (np.abs(bounds) <= LARGEST_COORDINATE).all():
            raise DataError("The features of this basis exceed 1e100. Standardise the inputs.")
        return cls(features, labels, names, feature_map, bounds, rows), classes

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def width(self) -> int:
        return int(self.features.shape[1])

    @property
    def class_count(self) -> int:
        return len(self.class_names)

    @property
    def is_binary(self) -> bool:
        return len(self.class_names) == 2

    @property
    def function_count(self) -> int:
        return 1 if self.is_binary else self.class_count

    @property
    def has_lost_digits(self) -> bool:
        """Whether inputs far from zero, or their powers, have rounded their differences away."""
        basis = self.feature_map
        if basis.centre is not None:
            return False
        span = (self.bounds[1] - self.bounds[0])[: basis.dimension]
        closeness = span[span > 0] / self.reach[: basis.dimension][span > 0]
        degree = basis.degree if isinstance(basis, Polynomial) else 1
        return bool(closeness.min(initial=1) ** degree < 1e-12)

    @cached_property
    def targets(self) -> Floats:
        """t = ±1, for two classes."""
        targets = self.labels.astype(float)
        targets *= 2
        targets -= 1
        return targets

    @cached_property
    def moments(self) -> Moments:
        return Moments.of(self.features, self.labels, self.class_count)

    def margins(self, scores: Floats, points: Integers | slice) -> Floats:
        """t·y for these points, or with K functions the lead of each one's own class."""
        if len(scores) == 1:  # the commonest line of all, so it skips the labels' conversion
            signed: Floats = scores[0] * self.targets[points]
            return signed
        return margins(scores, self.labels[points])

    def dataset_row(self, point: int) -> int:
        return point if self.rows is None else int(self.rows[point])

    def point_at(self, dataset_row: int) -> int | None:
        """The training point that a dataset row is, if it is one."""
        point = dataset_row if self.rows is None else int(self.rows.searchsorted(dataset_row))
        return point if 0 <= point < len(self) and self.dataset_row(point) == dataset_row else None

    def subset(self, points: Integers) -> "Problem":
        rows = points if self.rows is None else self.rows[points]
        features = take_rows(self.features, points)
        labels, bounds = self.labels[points], column_bounds(features)
        return replace(self, features=features, labels=labels, bounds=bounds, rows=rows)

    def two_sided(self, positive: Mask, names: tuple[str, str]) -> "Problem":
        return replace(self, labels=positive.view(np.int8), class_names=names)

    @cached_property
    def reach(self) -> Floats:
        """The largest magnitude of each entry of φ̃ = (φ, 1)."""
        return np.append(np.maximum(-self.bounds[0], self.bounds[1]), 1.0)

    def linear_rule(self, coefficients: Floats) -> LinearRule:
        """The rule with solved rows (w, b), less the entries that are only rounding error."""
        sizes = np.abs(coefficients)
        swing = sizes[:, :-1] @ (self.bounds[1] - self.bounds[0])
        residue = sizes * self.reach < 1e-13 * swing[:, None]
        cleaned = np.where(residue & (self.reach > 0), 0.0, coefficients) + 0.0
        # However far the points are from zero, a tie must not swallow a real difference.
        tie = min(ROUNDING * (sizes @ self.reach).max(), 1e-6 * swing.max())
        return LinearRule(cleaned, float(tie))
