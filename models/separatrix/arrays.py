"""Array types, and the block size that keeps long passes in the processor's cache."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from separatrix.progress import stop_if_asked

Floats = NDArray[np.float64]
Integers = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]

BLOCK_CELLS = 1 << 16


def blocks(rows: int, width: int, first: int = 0) -> Iterator[slice]:
    """Cut rows of `width` numbers into slices of about BLOCK_CELLS. Work can stop between them."""
    # numpy copies runs shorter than 4,096 through a buffer, which triples the cost.
    size = max(BLOCK_CELLS // max(width, 1), 4096 if width < 256 else 1024)
    for start in range(first, rows, size):
        stop_if_asked()
        yield slice(start, min(start + size, rows))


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
