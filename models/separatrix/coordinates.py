"""Checking, copying and measuring a table of coordinates."""

from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from separatrix.arrays import Floats
from separatrix.errors import DataError
from separatrix.limits import LARGEST_COORDINATE, check_size
from separatrix.threads import over_blocks

Bounds = tuple[Floats, Floats]  # each column's least and greatest value


def as_points(X: ArrayLike) -> Floats:
    """X as a table of numbers, not copied if it is one. A flat list is one feature."""
    try:
        table = np.asarray(X)
        if table.dtype.kind == "c":
            raise TypeError("they are complex")
        table = table.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise DataError(f"X must be a table of real numbers, one row a point: {error}") from error
    if table.ndim == 1:
        table = table[:, None]
    if table.ndim != 2 or not table.shape[1]:
        raise DataError(f"X must have one row a point and at least one column, not {table.shape}.")
    check_size(*table.shape)
    return table


def column_bounds(table: Floats, copy_to: Floats | None = None) -> Bounds:
    """Measuring a block while it is being copied saves fetching it from memory twice."""

    def bounds_of(rows: slice) -> Bounds:
        block = table[rows]
        if copy_to is not None:
            copy_to[rows] = block
            block = copy_to[rows]
        return block.min(axis=0), block.max(axis=0)

    if not len(table):
        return np.zeros(table.shape[1]), np.zeros(table.shape[1])
    return over_blocks(bounds_of, _widest, *table.shape)


def stacked(*tables: Floats) -> tuple[Floats, Bounds]:
    """A column-major copy of these tables, one under another, and its bounds."""
    whole = np.empty((sum(map(len, tables)), tables[0].shape[1]), order="F")
    bounds, start = [], 0
    for table in filter(len, tables):
        bounds.append(column_bounds(table, copy_to=whole[start : start + len(table)]))
        start += len(table)
    return whole, reduce(_widest, bounds) if bounds else column_bounds(whole)


def unusable_coordinate(points: Floats) -> DataError:
    """Name the first coordinate that is NaN, infinite or too large."""
    row, column = np.argwhere(~(np.abs(points) <= LARGEST_COORDINATE))[0]
    value = points[row, column]
    fault = "NaN" if np.isnan(value) else "infinity" if np.isinf(value) else f"{value:g}"
    return DataError(
        f"Point {row + 1} has {fault} in column {column + 1}. "
        "Coordinates must be finite numbers no larger than 1e100."
    )


def _widest(left: Bounds, right: Bounds) -> Bounds:
    return np.minimum(left[0], right[0]), np.maximum(left[1], right[1])
