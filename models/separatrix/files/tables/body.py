"""A table's data rows, gathered into columns, with the lines that turned out not to be data."""

from dataclasses import dataclass, field

import numpy as np

from separatrix.arrays import Integers
from separatrix.files.tables.cells import is_number
from separatrix.files.tables.columns import Column, ColumnBuilder
from separatrix.files.tables.layout import filled, fitted
from separatrix.files.tables.source import Chunk


@dataclass
class Body:
    builders: list[ColumnBuilder]
    ragged: bool
    size: int = 0
    broken: list[int] = field(default_factory=list)  # rows whose cells do not match the columns
    remarks: list[int] = field(default_factory=list)
    _lines: list[Integers] = field(default_factory=list)

    def add(self, chunk: Chunk) -> None:
        width = len(self.builders)
        if (columns := chunk.columns(width)) is None:
            chunk = self._squared(chunk, width)
            columns = chunk.columns(width)
        if not columns:
            return
        for builder, cells in zip(self.builders, columns, strict=True):
            builder.add(cells)
        lines = chunk.lines
        self.size += len(lines)
        self._lines.append(
            np.arange(lines.start, lines.stop) if isinstance(lines, range) else np.array(lines)
        )

    def finish(self, given_names: list[str]) -> tuple[list[Column], Integers]:
        """The columns, and each row's line in the file."""
        names = zip(_distinct_names(given_names), map(bool, given_names), strict=True)
        columns = [
            builder.finish(*name) for builder, name in zip(self.builders, names, strict=True)
        ]
        lines = np.concatenate(self._lines)
        # A row with no number is a remark if it has a single cell, or if it repeats the header.
        empty = ~np.any([column.has_number for column in columns], axis=0)
        if not empty.any():
            return columns, lines
        written = np.sum([column.where(bool) for column in columns], axis=0)
        repeats = np.sum([column.where(column.name.__eq__) for column in columns], axis=0)
        dropped = empty & ((written < 2) | (repeats >= 2))
        self.remarks += lines[dropped & (written > 0)].tolist()
        return [column.rows(~dropped) for column in columns], lines[~dropped]

    def _squared(self, chunk: Chunk, width: int) -> Chunk:
        """The rows that fit the columns."""
        good, good_lines = [], []
        for row, line in zip(chunk.rows, chunk.lines, strict=True):
            if len(row) != width and not filled(row):
                continue
            fit = row if len(row) == width else fitted(row, width, self.ragged)
            if fit is None:
                is_data = 2 * sum(map(is_number, row)) >= min(len(row), width) and "#" not in row[0]
                (self.broken if is_data else self.remarks).append(line)
            else:
                good.append(fit)
                good_lines.append(line)
        return Chunk(good_lines, good)


def _distinct_names(names: list[str]) -> list[str]:
    distinct: list[str] = []
    for place, given in enumerate(names, start=1):
        name = given or f"column {place}"
        while name in distinct:
            name += f" ({place})"
        distinct.append(name)
    return distinct
