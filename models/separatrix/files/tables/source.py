"""Rows of text cells, whatever kind of file they came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

Row = list[str]

CHUNK_CELLS = 30_000
# The layout is worked out from about this many rows at the top.
HEAD_ROWS = 500


@dataclass
class Chunk:
    """Some rows, given as rows or, where all are as wide, straight as columns."""

    lines: Sequence[int]  # the file's line number for each row
    given_rows: list[Row] | None = None
    given_columns: Sequence[Sequence[str]] = ()

    @property
    def rows(self) -> list[Row]:
        if self.given_rows is None:
            return list(map(list, zip(*self.given_columns, strict=True)))
        return self.given_rows

    def columns(self, width: int) -> Sequence[Sequence[str]] | None:
        """None unless every row has this width."""
        if self.given_rows is None:
            return self.given_columns if len(self.given_columns) == width else None
        return (
            list(zip(*self.given_rows, strict=True))
            if set(map(len, self.given_rows)) == {width}
            else None
        )


@dataclass
class Source:
    chunks: Iterator[Chunk]
    size: int = 0  # about how many rows there are, so that too many are refused unread
    ragged: bool = False  # cells are parted by spaces, so a short row has shifted
    header: Row | None = None  # where the format declares the columns
    label: str | None = None
    categorical: set[str] = field(default_factory=set)
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    notes: list[str] = field(default_factory=list)
