"""Array types, and the block size that keeps long passes in the processor's cache."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]

BLOCK_CELLS = 1 << 15


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Cut `rows` rows of `width` numbers into slices of about BLOCK_CELLS numbers."""
    size = max(BLOCK_CELLS // max(width, 1), 1024)
    return (slice(start, start + size) for start in range(0, rows, size))


def even_sample(count: int, most: int) -> Integers:
    """Return at most `most` rising indices below `count`, spread evenly but with no period."""
    if count <= most:
        return np.arange(count)
    edges = np.arange(most + 1) * count // most
    jitter = np.arange(most) * 0.6180339887498949 % 1
    chosen: Integers = edges[:-1] + (jitter * np.diff(edges)).astype(np.intp)
    return chosen


def take_rows(table: Floats, rows: Integers) -> Floats:
    """Return the chosen rows, keeping each column contiguous."""
    return table.T.take(rows, axis=1).T
