"""Reading a file or pasted text into columns."""

from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from separatrix.arrays import Integers
from separatrix.errors import FileError, LimitError
from separatrix.files.disk import read_bytes
from separatrix.files.tables.cells import Decimal, is_number
from separatrix.files.tables.columns import Column, ColumnBuilder
from separatrix.files.tables.decimals import conventions
from separatrix.files.tables.delimited import text_source
from separatrix.files.tables.layout import filled, find_layout, fitted, remark_note
from separatrix.files.tables.source import HEAD_ROWS, Chunk, Row, Source
from separatrix.files.tables.workbook import is_workbook, workbook_source
from separatrix.limits import MOST_BYTES, MOST_CELLS, MOST_FEATURES, MOST_ROWS
from separatrix.progress import Progress

# Room for a label, an id and a few columns of text beside the features.
_SPARE_COLUMNS = 50


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Integers  # each row's line in the file
    broken_lines: list[int]  # data rows whose cells do not match the columns
    label: str | None  # where the format declares it
    categorical: set[str]
    sheets: tuple[str, ...]
    sheet: str | None
    notes: list[str]
    decimal: Decimal | None  # "comma" where the table has decimal commas


def read_table(
    path: Path,
    sheet: str | None = None,
    decimal: Decimal | None = None,
    progress: Progress = lambda share: None,
) -> Table:
    import chardet

    content = read_bytes(path, MOST_BYTES)
    if is_workbook(content):
        return _gather(workbook_source(content, sheet, progress), decimal)
    encoding = chardet.detect(content, max_bytes=len(content))["encoding"]
    if encoding is None:
        raise FileError(f"{path.name} is not a table: it is neither text nor a workbook.")
    text = content.decode(encoding, errors="replace")
    del content
    return read_text(text, decimal, progress)


def read_text(
    text: str, decimal: Decimal | None = None, progress: Progress = lambda share: None
) -> Table:
    return _gather(text_source(text, progress), decimal)


def _gather(source: Source, decimal: Decimal | None) -> Table:
    head: list[Row] = []
    head_lines: list[int] = []
    cells = 0
    for chunk in source.chunks:
        rows = chunk.rows
        if max(map(filled, rows[:HEAD_ROWS])) > MOST_FEATURES + _SPARE_COLUMNS:
            raise _too_many(MOST_FEATURES, "features")
        head += rows
        head_lines += chunk.lines
        cells += sum(map(len, rows))
        if len(head) > 200 * HEAD_ROWS:
            break
        if (len(head) >= HEAD_ROWS or cells > 50_000) and any(
            any(map(is_number, row)) for row in rows[-50:]
        ):
            break
    layout = find_layout(head, head_lines, source)
    width = len(layout.names)
    _check_size(source.size, width)
    head, head_lines = head[layout.start :], head_lines[layout.start :]
    marks = conventions([row for row in head if len(row) == width][:HEAD_ROWS], width, decimal)
    builders = [ColumnBuilder(each.mark, each.doubtful) for each in marks]

    kept: list[Integers] = []
    broken: list[int] = []
    remarks: list[int] = []
    total = 0
    for chunk in chain([Chunk(head_lines, head)], source.chunks):
        cell_columns = chunk.columns(width)
        if cell_columns is None:
            chunk = _squared(chunk, width, source.ragged, broken, remarks)
            cell_columns = chunk.columns(width)
        if cell_columns is None:
            continue
        lines = chunk.lines
        total += len(lines)
        _check_size(total, width)
        for builder, column_cells in zip(builders, cell_columns, strict=True):
            builder.add(column_cells)
        kept.append(
            np.arange(lines.start, lines.stop) if isinstance(lines, range) else np.array(lines)
        )
    if not kept or not width:
        raise FileError("The table has a header but no data rows.")

    names = _distinct_names(layout.names)
    columns = [
        builder.finish(name, bool(given))
        for builder, name, given in zip(builders, names, layout.names, strict=True)
    ]
    row_lines = np.concatenate(kept)
    # A row with no number is a remark if it has a single cell, or if it repeats the header.
    empty = ~np.any([column.has_number for column in columns], axis=0)
    if empty.any():
        written = np.sum([column.where(bool) for column in columns], axis=0)
        repeats = np.sum([column.where(column.name.__eq__) for column in columns], axis=0)
        dropped = empty & ((written < 2) | (repeats >= 2))
        remarks += row_lines[dropped & (written > 0)].tolist()
        columns, row_lines = [column.rows(~dropped) for column in columns], row_lines[~dropped]
    notes = source.notes + layout.notes + ([remark_note(sorted(remarks))] if remarks else [])
    notes += [
        f"In {name}, a number such as {each.grouped} was read as thousands."
        for name, each in zip(names, marks, strict=True)
        if each.grouped
    ]
    columns = [column for column in columns if column.named or not column.is_blank]
    if not len(row_lines):
        raise FileError("The table has no data rows with numbers in them.")
    return Table(
        tuple(columns),
        row_lines,
        broken,
        layout.label,
        layout.categorical,
        source.sheets,
        source.sheet,
        notes,
        "comma" if any(each.mark == "comma" for each in marks) else None,
    )


def _squared(
    chunk: Chunk, width: int, ragged: bool, broken: list[int], remarks: list[int]
) -> Chunk:
    """The rows that fit the columns. The lines of the others go to `broken` or `remarks`."""
    good, good_lines = [], []
    for row, line in zip(chunk.rows, chunk.lines, strict=True):
        if len(row) != width and not filled(row):
            continue
        fit = row if len(row) == width else fitted(row, width, ragged)
        if fit is None:
            is_data = 2 * sum(map(is_number, row)) >= min(len(row), width) and "#" not in row[0]
            (broken if is_data else remarks).append(line)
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


def _check_size(rows: int, width: int) -> None:
    """With some room for titles and a label. The dataset checks the exact limits."""
    if rows > MOST_ROWS + HEAD_ROWS:
        raise _too_many(MOST_ROWS, "rows")
    if (rows - HEAD_ROWS) * (width - 1) > MOST_CELLS:
        raise _too_many(MOST_CELLS, "cells")


def _too_many(most: int, unit: str) -> LimitError:
    return LimitError(f"The table has too many {unit}; the limit is {most:,} {unit}.")
