"""The stated limits on data."""

from separatrix.errors import LimitError

MOST_ROWS = 2_000_000
MOST_FEATURES = 1_000
MOST_CELLS = 50_000_000
MOST_CLASSES = 32
MOST_BYTES = 512 * 2**20

# Squares and products of coordinates must stay inside double precision.
LARGEST_COORDINATE = 1e100
SMALLEST_COLUMN = 1e-100


def check_size(rows: int, features: int) -> None:
    for count, most, unit in (
        (rows, MOST_ROWS, "rows"),
        (features, MOST_FEATURES, "features"),
        (rows * features, MOST_CELLS, "cells"),
    ):
        if count > most:
            raise LimitError(f"The data has {count:,} {unit}; the limit is {most:,} {unit}.")


def check_classes(count: int) -> None:
    if count > MOST_CLASSES:
        raise LimitError(f"The data has {count:,} classes; the limit is {MOST_CLASSES} classes.")
