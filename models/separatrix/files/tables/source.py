"""Rows of text cells, whatever kind of file they came from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

Row = list[str]
Chunk = tuple[list[Row], Sequence[int]]  # rows, and the file's line number for each
Progress = Callable[[float], None]  # takes the share done; may raise Cancelled

CHUNK_CELLS = 30_000
# The layout is worked out from about this many rows at the top.
HEAD_ROWS = 500


@dataclass
class Source:
    chunks: Iterator[Chunk]
    ragged: bool = False  # cells are parted by spaces, so a short row has shifted
    header: Row | None = None  # where the format declares the columns
    label: str | None = None
    categorical: set[str] = field(default_factory=set)
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    notes: list[str] = field(default_factory=list)
