"""Spreadsheets: xlsx, xls and ods."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

from separatrix.errors import FileError, LimitError, SeparatrixError
from separatrix.files.tables.source import CHUNK_CELLS, Chunk, Source
from separatrix.limits import MOST_BYTES, MOST_CELLS
from separatrix.notation import listing
from separatrix.progress import Progress

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError, IndexError)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def workbook_source(content: bytes, sheet: str | None, progress: Progress) -> Source:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if content.startswith(_ZIP):
            _check_unpacked_size(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = tuple(book.sheet_names)
        if sheet is not None and sheet not in names:
            raise FileError(f"There is no sheet {sheet!r}. The sheets: {listing(names)}.")
        if sheet is None:
            sheet = next((name for name in names if _has_numbers(book, name)), names[0])
        cells = book.get_sheet_by_name(sheet, load_merged_cells=False)
    except SeparatrixError:
        raise
    except (CalamineError, *_DAMAGE) as error:
        raise FileError(f"This is not a readable workbook: {error}") from error
    others = [name for name in names if name != sheet]
    notes = [f"Sheet {sheet} was read, not {listing(others)}."] if others else []
    return Source(_chunks(cells, progress), cells.height, sheets=names, sheet=sheet, notes=notes)


def _has_numbers(book: Any, name: str) -> bool:
    """A cover sheet or an empty one is passed over."""
    if len(book.sheet_names) == 1:
        return True
    top = book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=100)
    return sum(any(isinstance(cell, int | float) for cell in row) for row in top) > 1


def _chunks(sheet: Any, progress: Progress) -> Iterator[Chunk]:
    if sheet.start is None:
        return
    rows, done = sheet.iter_rows(), 0
    while chunk := list(islice(rows, max(CHUNK_CELLS // sheet.width, 32))):
        progress(done / (sheet.end[0] + 1))
        yield Chunk(
            range(done + 1, done + 1 + len(chunk)), [list(map(_text, row)) for row in chunk]
        )
        done += len(chunk)


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = repr(cell).removesuffix(".0")
    return text + "e0" if text[-4:-3] == "." else text  # so that 1.234 cannot count thousands


def _check_unpacked_size(content: bytes) -> None:
    """A few bytes can describe billions of cells, and the reader would allocate them all."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
        if size > MOST_BYTES:
            raise LimitError(
                f"The workbook unpacks to {size >> 20:,} MB; the limit is {MOST_BYTES >> 20} MB."
            )
        for name in archive.namelist():
            if name == "content.xml" or "worksheets/" in name:
                span = _ods_span if name == "content.xml" else _xlsx_span
                rows, columns = span(archive.read(name))
                if rows * columns > MOST_CELLS:
                    raise LimitError(
                        f"A sheet spans {rows:,} rows and {columns:,} columns; "
                        f"the limit is {MOST_CELLS:,} cells."
                    )


def _xlsx_span(xml: bytes) -> tuple[int, int]:
    filled = rb"[^>]*+(?<!/)>"
    letters = set(re.findall(rb' r="([A-Z]{1,9})\d+"' + filled, xml))
    widest = max(letters, key=lambda name: (len(name), name), default=b"")
    columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(widest)))
    rows = (int(found[1]) for found in re.finditer(rb' r="[A-Z]+(\d{1,12})"' + filled, xml))
    return max(rows, default=0), columns


def _ods_span(xml: bytes) -> tuple[int, int]:
    row = column = rows = columns = 0
    for found in re.finditer(rb"<table:(?:covered-)?table(-row|-cell|)([ />][^>]*+)", xml):
        repeated = re.search(rb'-repeated="(\d{1,12})"', found[2])
        times = int(repeated[1]) if repeated else 1
        if found[1] == b"-cell":
            column += times
            if b"value-type" in found[2]:
                rows, columns = max(rows, row), max(columns, column)
        else:
            row, column = (row + times if found[1] else 0), 0
    return rows, columns
