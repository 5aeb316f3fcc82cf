"""A column of a table: its numbers, and its other cells as codes into a list of texts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import msgspec
import numpy as np

from separatrix.arrays import Floats, Integers, Mask
from separatrix.cached import cached_property
from separatrix.files.tables.cells import Decimal, is_missing, is_number, read_number, tidy
from separatrix.labels import class_name

NUMBER = -1
# A column with more different texts than this cannot be a label, so the rest share one code.
MOST_TEXTS = 20_000
_JSON_NUMBERS = msgspec.json.Decoder(list[float])


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    named: bool  # by the file, not by its place
    numbers: Floats  # NaN where the cell is not a number
    codes: Integers  # into `texts`, or NUMBER
    texts: tuple[str, ...]
    doubtful: str | None  # a cell whose decimal mark is unclear

    @cached_property
    def has_number(self) -> Mask:
        return np.isfinite(self.numbers)

    def where(self, test: Callable[[str], bool]) -> Mask:
        """The rows that hold a text which passes the test."""
        return np.array([*map(test, self.texts), False])[self.codes]

    @cached_property
    def has_words(self) -> Mask:
        return self.where(lambda text: not is_missing(text))

    @cached_property
    def is_numeric(self) -> bool:
        return int(self.has_number.sum()) > int(self.has_words.sum())

    @property
    def is_blank(self) -> bool:
        return not self.has_number.any() and not self.where(bool).any()

    def cell(self, row: int) -> str:
        code = self.codes[row]
        return class_name(float(self.numbers[row])) if code == NUMBER else self.texts[code]

    def rows(self, keep: Mask) -> "Column":
        return Column(
            self.name, self.named, self.numbers[keep], self.codes[keep], self.texts, self.doubtful
        )


class ColumnBuilder:
    def __init__(self, decimal: Decimal, doubtful: str | None) -> None:
        self._decimal, self._doubtful = decimal, doubtful
        self._numbers: list[Floats] = []
        self._codes: list[Integers] = []
        self._texts: dict[str, int] = {}

    def add(self, cells: Sequence[str]) -> None:
        numbers = self._all_numbers(cells)
        codes = np.full(len(cells), NUMBER, np.int16)
        if numbers is None:
            distinct = {cell: index for index, cell in enumerate(dict.fromkeys(cells))}
            which = np.fromiter(map(distinct.__getitem__, cells), np.intp, len(cells))
            values, text_codes = zip(*map(self._read, distinct), strict=True)
            numbers, codes = np.array(values)[which], np.array(text_codes, np.int16)[which]
        self._numbers.append(numbers)
        self._codes.append(codes)

    def finish(self, name: str, named: bool) -> Column:
        numbers, codes = np.concatenate(self._numbers), np.concatenate(self._codes)
        self._numbers, self._codes = [], []
        return Column(name, named, numbers, codes, tuple(self._texts), self._doubtful)

    def _all_numbers(self, cells: Sequence[str]) -> Floats | None:
        """Most chunks are nothing but plain numbers, which convert in one call."""
        if not is_number(cells[0]):
            return None
        joined = "\0".join(cells)
        if "_" in joined or (self._decimal == "comma" and "." in joined):
            return None
        joined = joined.replace(",", "." if self._decimal == "comma" else "?")
        try:  # JSON's grammar covers most numbers, and its parser is five times as fast as float()
            values = _JSON_NUMBERS.decode(f"[{joined.replace(chr(0), ',')}]")
        except msgspec.DecodeError:
            try:
                values = list(map(float, joined.split("\0")))
            except ValueError:
                return None
        numbers = np.fromiter(values, float, len(cells))
        return numbers if np.isfinite(numbers).all() else None

    def _read(self, cell: str) -> tuple[float, int]:
        value = read_number(cell, self._decimal)
        if value is not None and math.isfinite(value):
            return value, NUMBER
        text = tidy(cell)
        if len(self._texts) >= MOST_TEXTS and text not in self._texts and not is_missing(text):
            text = "…"
        return np.nan, self._texts.setdefault(text, len(self._texts))
