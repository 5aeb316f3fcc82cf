"""Labelled points. A dataset never changes: each edit returns a new one."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field, replace
from functools import cache
from itertools import count
from string import ascii_uppercase
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from separatrix.arrays import Floats, Integers, Mask, take_rows
from separatrix.cached import cached_property
from separatrix.coordinates import Bounds, as_points, column_bounds, stacked, unusable_coordinate
from separatrix.errors import DataError
from separatrix.labels import class_name, encode_labels
from separatrix.limits import LARGEST_COORDINATE, check_classes, check_size
from separatrix.notation import subscript


@dataclass(frozen=True)
class PointClass:
    name: str
    label: Any = field(compare=False)  # what the caller called it
    mark: int  # picks its colour and shape, which stay when classes are reordered


@dataclass(frozen=True, eq=False)
class Dataset:
    points: Floats  # one row a point; stored column by column
    labels: Integers  # indices into `classes`
    held_out: Mask
    classes: tuple[PointClass, ...]
    feature_names: tuple[str, ...]
    measured: InitVar[Bounds | None] = None  # the points' bounds, if the maker knows them
    bounds: Bounds = field(init=False)

    def __post_init__(self, measured: Bounds | None) -> None:
        check_size(*self.points.shape)
        check_classes(len(self.classes))
        for array in (self.points, self.labels, self.held_out):
            array.flags.writeable = False
        object.__setattr__(self, "bounds", measured or column_bounds(self.points))
        if not (self.extent <= LARGEST_COORDINATE).all():
            raise unusable_coordinate(self.points)

    @classmethod
    def from_arrays(
        cls, X: ArrayLike, y: ArrayLike, feature_names: Sequence[str] | None = None
    ) -> Self:
        """Copy array-likes. Column names come from a data frame where it has them."""
        points, bounds = stacked(as_points(X))
        labels, distinct = encode_labels(y)
        if len(labels) != len(points):
            raise DataError(
                f"X and y differ in length: {len(points):,} points but {len(labels):,} labels."
            )
        if feature_names is None:
            columns = list(getattr(X, "columns", ()))
            named = columns and all(isinstance(column, str) for column in columns)
            feature_names = columns if named else default_feature_names(points.shape[1])
        classes = tuple(PointClass(class_name(v), v, k) for k, v in enumerate(distinct))
        return cls(
            points, labels, np.zeros(len(labels), bool), classes, tuple(feature_names), bounds
        )

    @classmethod
    def from_codes(
        cls,
        points: ArrayLike,
        codes: ArrayLike,
        class_names: Sequence[str],
        feature_names: Sequence[str] | None = None,
    ) -> Self:
        """Build from class numbers that index `class_names`, which keep their order."""
        check_classes(len(class_names))
        (table, bounds), labels = stacked(as_points(points)), np.array(codes, np.int8)
        classes = tuple(PointClass(name, name, k) for k, name in enumerate(class_names))
        names = tuple(feature_names or default_feature_names(table.shape[1]))
        return cls(table, labels, np.zeros(len(labels), bool), classes, names, bounds)

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def dimension(self) -> int:
        return len(self.feature_names)

    @property
    def class_names(self) -> tuple[str, ...]:
        return tuple(kind.name for kind in self.classes)

    @cached_property
    def class_counts(self) -> list[int]:
        return count_classes(self.labels, len(self.classes))

    @cached_property
    def held_out_count(self) -> int:
        return int(np.count_nonzero(self.held_out))

    @cached_property
    def extent(self) -> Floats:
        """Each column's largest magnitude."""
        low, high = self.bounds
        extent: Floats = np.maximum(-low, high)
        return extent

    def matches(self, other: "Dataset") -> bool:
        return (
            self.classes == other.classes
            and self.feature_names == other.feature_names
            and np.array_equal(self.labels, other.labels)
            and np.array_equal(self.held_out, other.held_out)
            and np.array_equal(self.points, other.points)
        )

    def with_points(self, points: ArrayLike, labels: ArrayLike, held_out: bool = False) -> Self:
        added = np.asarray(points, float).reshape(-1, self.dimension)
        check_size(len(self) + len(added), self.dimension)
        table, bounds = stacked(self.points, added)
        return replace(
            self,
            points=table,
            measured=bounds,
            labels=np.concatenate([self.labels, np.full(len(added), labels, np.int8)]),
            held_out=np.concatenate([self.held_out, np.full(len(added), held_out)]),
        )

    def with_point_moved(self, row: int, point: ArrayLike) -> Self:
        moved = np.asarray(point, float).reshape(1, self.dimension)
        points, bounds = stacked(self.points[:row], moved, self.points[row + 1 :])
        return replace(self, points=points, measured=bounds)

    def with_point_relabelled(self, row: int, label: int) -> Self:
        labels = self.labels.copy()
        labels[row] = label
        return self._with_same_points(labels=labels)

    def keeping(self, keep: Mask) -> Self:
        rows = np.flatnonzero(keep)
        if len(rows) == len(self):
            return self
        return replace(
            self,
            points=take_rows(self.points, rows),
            labels=self.labels[rows],
            held_out=self.held_out[rows],
        )

    def with_features(self, columns: Sequence[int]) -> Self:
        return replace(
            self,
            points=np.asfortranarray(self.points[:, columns]),
            feature_names=tuple(self.feature_names[column] for column in columns),
        )

    def with_new_class(self) -> Self:
        candidates = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]
        name = next(name for name in candidates if name not in self.class_names)
        mark = next(mark for mark in count() if all(mark != kind.mark for kind in self.classes))
        return self._with_same_points(classes=(*self.classes, PointClass(name, name, mark)))

    def with_class_renamed(self, index: int, name: str) -> Self:
        name = " ".join(name.split())
        if not name:
            raise DataError("A class needs a name.")
        if name in self.class_names[:index] + self.class_names[index + 1 :]:
            raise DataError(f"There is already a class called {name}.")
        classes = list(self.classes)
        classes[index] = PointClass(name, name, classes[index].mark)
        return self._with_same_points(classes=tuple(classes))

    def with_classes(self, order: Sequence[int]) -> Self:
        """Keep these classes, in this order, and drop the points of the others."""
        renumber = np.full(len(self.classes), -1, np.int8)
        renumber[list(order)] = range(len(order))
        kept = self.keeping(renumber[self.labels] >= 0)
        classes = tuple(self.classes[index] for index in order)
        return kept._with_same_points(labels=renumber[kept.labels], classes=classes)

    def with_split(self, share: float, seed: int) -> Self:
        """Hold out a seeded share of each class, leaving every class a training point."""
        if not 0 <= share < 1:
            raise DataError(f"The held-out share must be from 0 to below 1, not {share:g}.")
        generator = np.random.default_rng(seed)
        held_out = np.zeros(len(self), bool)
        for label in range(len(self.classes)):
            rows = generator.permutation(np.flatnonzero(self.labels == label))
            held_out[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
        return self._with_same_points(held_out=held_out)

    def _with_same_points(self, **changes: Any) -> Self:
        return replace(self, measured=self.bounds, **changes)


@cache
def default_feature_names(dimension: int) -> tuple[str, ...]:
    return tuple(f"x{subscript(column + 1)}" for column in range(dimension))


def count_classes(labels: Integers, classes: int) -> list[int]:
    return [int(np.count_nonzero(labels == label)) for label in range(classes)]
