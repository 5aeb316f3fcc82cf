"""Turning any labels into sorted classes."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from separatrix.arrays import Integers, even_sample
from separatrix.errors import DataError
from separatrix.limits import MOST_CLASSES, check_classes


def class_name(label: object) -> str:
    """The label as text; a whole number loses its ".0"."""
    if isinstance(label, float) and label.is_integer():
        return str(int(label))
    return label.decode(errors="replace") if isinstance(label, bytes) else str(label)


def class_order(labels: Sequence[Any]) -> list[int]:
    """The order that sorts distinct labels: as numbers where all are numbers, else as text."""
    keys: list[Any]
    try:
        keys = [(float(label), class_name(label)) for label in labels]
    except (TypeError, ValueError, OverflowError):
        keys = [class_name(label) for label in labels]
    return sorted(range(len(labels)), key=keys.__getitem__)


def encode_labels(labels: ArrayLike) -> tuple[Integers, tuple[Any, ...]]:
    """Return each point's class number and the sorted distinct labels."""
    column = _as_column(labels)
    if column.dtype.kind == "f" and not np.isfinite(column).all():
        raise _missing(int(np.argmin(np.isfinite(column))))
    distinct = _distinct(column[:64], column)
    while True:
        distinct = [distinct[index] for index in class_order(distinct)]
        # One comparison for each class is far quicker than sorting a million labels.
        codes = np.full(len(column), -1, np.int8)
        for code, label in enumerate(distinct):
            codes += np.asarray(column == label).view(np.int8) * np.int8(code + 1)
        if not len(codes) or codes.min() >= 0:
            return codes, tuple(distinct)
        unknown = np.flatnonzero(codes < 0)
        distinct += _distinct(column[unknown[even_sample(len(unknown), 512)]], column)
        check_classes(len(distinct))


def label_array(values: Sequence[Any]) -> NDArray[Any]:
    """The labels as an array that converts none of them."""
    return np.array(values, dtype=None if len(set(map(type, values))) == 1 else object)


def _as_column(labels: ArrayLike) -> NDArray[Any]:
    try:
        column = np.asarray(labels)
    except ValueError as error:
        raise DataError("y must hold one label for each point.") from error
    if isinstance(labels, list | tuple) and column.dtype.kind == "U" and column.ndim == 1:
        column = label_array(labels)  # numpy would turn a NaN among strings into "nan"
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        raise DataError(f"y must hold one label for each point, but has shape {column.shape}.")
    return column.astype(str) if column.dtype.kind in "mM" else column


def _distinct(part: NDArray[Any], column: NDArray[Any]) -> list[Any]:
    try:
        distinct = list(dict.fromkeys(part.tolist()))
    except TypeError as error:
        raise DataError("Labels must be numbers or text.") from error
    if any(map(_is_missing, distinct)):
        raise _missing(next(row for row, label in enumerate(column) if _is_missing(label)))
    if len(distinct) > MOST_CLASSES:
        check_classes(len(set(column.tolist())))
    return distinct


def _is_missing(label: object) -> bool:
    if isinstance(label, float | np.floating):
        return not math.isfinite(label)
    return label is None or type(label).__name__ in ("NAType", "NaTType")


def _missing(row: int) -> DataError:
    return DataError(f"The label of point {row + 1} is missing (None, NaN or infinite).")
