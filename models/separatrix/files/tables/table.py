"""Reading a file or pasted text into columns."""

from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from separatrix.arrays import Integers
from separatrix.errors import FileError, LimitError
from separatrix.files.disk import read_bytes
from separatrix.files.tables.body import Body
from separatrix.files.tables.cells import Decimal, is_number
from separatrix.files.tables.columns import Column, ColumnBuilder
from separatrix.files.tables.decimals import conventions
from separatrix.files.tables.delimited import text_source
from separatrix.files.tables.layout import filled, find_layout, remark_note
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
        return _table(workbook_source(content, sheet, progress), decimal)
    encoding = chardet.detect(content, max_bytes=len(content))["encoding"]
    if encoding is None:
        raise FileError(f"{path.name} is not a table: it is neither text nor a workbook.")
    text = content.decode(encoding, errors="replace")
    del content
    return read_text(text, decimal, progress)


def read_text(
    text: str, decimal: Decimal | None = None, progress: Progress = lambda share: None
) -> Table:
    return _table(text_source(text, progress), decimal)


def _table(source: Source, decimal: Decimal | None) -> Table:
    head, head_lines = _head(source)
    layout = find_layout(head, head_lines, source)
    width = len(layout.names)
    _check_size(source.size, width)
    head, head_lines = head[layout.start :], head_lines[layout.start :]
    marks = conventions([row for row in head if len(row) == width][:HEAD_ROWS], width, decimal)
    body = Body([ColumnBuilder(each.mark, each.doubtful) for each in marks], source.ragged)
    for chunk in chain([Chunk(head_lines, head)], source.chunks):
        body.add(chunk)
        _check_size(body.size, width)
    if not body.size:
        raise FileError("The table has a header but no data rows.")
    columns, lines = body.finish(layout.names)
    if not len(lines):
        raise FileError("The table has no data rows with numbers in them.")

    notes = source.notes + layout.notes
    notes += [remark_note(sorted(body.remarks))] if body.remarks else []
    notes += [
        f"In {column.name}, a number such as {each.grouped} was read as thousands."
        for column, each in zip(columns, marks, strict=True)
        if each.grouped
    ]
    return Table(
        tuple(column for column in columns if column.named or not column.is_blank),
        lines,
        body.broken,
        layout.label,
        layout.categorical,
        source.sheets,
        source.sheet,
        notes,
        "comma" if any(each.mark == "comma" for each in marks) else None,
    )


def _head(source: Source) -> tuple[list[Row], list[int]]:
    """Enough rows from the top to get past any title and well into the numbers, and their lines."""
    head: list[Row] = []
    lines: list[int] = []
    cells = 0
    for chunk in source.chunks:
        rows = chunk.rows
        if max(map(filled, rows[:HEAD_ROWS])) > MOST_FEATURES + _SPARE_COLUMNS:
            raise _too_many(MOST_FEATURES, "features")
        head += rows
        lines += chunk.lines
        cells += sum(map(len, rows))
        in_numbers = any(any(map(is_number, row)) for row in rows[-50:])
        enough = len(head) >= HEAD_ROWS or cells > 50_000
        if (enough and in_numbers) or len(head) > 200 * HEAD_ROWS:
            break
    return head, lines


def _check_size(rows: int, width: int) -> None:
    """With some room for titles and a label. The dataset checks the exact limits."""
    if rows > MOST_ROWS + HEAD_ROWS:
        raise _too_many(MOST_ROWS, "rows")
    if (rows - HEAD_ROWS) * (width - 1) > MOST_CELLS:
        raise _too_many(MOST_CELLS, "cells")


def _too_many(most: int, unit: str) -> LimitError:
    return LimitError(f"The table has too many {unit}; the limit is {most:,} {unit}.")
