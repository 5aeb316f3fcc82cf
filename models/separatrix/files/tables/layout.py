"""Finding the table among a file's first rows: its width, its header and where the data starts."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from separatrix.errors import FileError
from separatrix.files.tables.cells import is_missing, is_number, read_number, tidy
from separatrix.files.tables.source import Row, Source
from separatrix.notation import listing

LABEL_NAMES = frozenset(
    {"class", "classes", "label", "labels", "target", "species", "category", "outcome", "diagnosis"}
    | {"variety", "cultivar", "class label", "class name", "output", "result"}
)
_UNIT = re.compile(r"[(\[].*[)\]]|.*[/%°²³].*|[µmck]?[gmls]|[hKN-]?|min|sec|years?|days?|inch|lbs?")
_ORANGE_TYPES = {"c", "d", "s", "t", "continuous", "discrete", "string", "text", "time", ""}
_ORANGE_FLAGS = {"", "class", "c", "meta", "m", "ignore", "i", "weight", "w"}


@dataclass
class Layout:
    names: list[str]  # empty where a column has none
    start: int  # the index of the first data row
    label: str | None = None
    categorical: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def fitted(row: Row, width: int, ragged: bool) -> Row | None:
    """The row with exactly `width` cells; None if its cells cannot be matched to the columns."""
    if len(row) <= width:
        return None if ragged and len(row) < width else row + [""] * (width - len(row))
    if filled(row) == width:  # doubled separators
        return [cell for cell in row if cell.strip()]
    return None if filled(row[width:]) else row[:width]


def find_layout(rows: list[Row], lines: Sequence[int], source: Source) -> Layout:
    if not any(map(filled, rows)):
        raise FileError("The table is empty.")
    if source.header is not None:
        return Layout([tidy(name) for name in source.header], 0, source.label, source.categorical)
    numbered = [row for row in rows if any(map(is_number, row)) and filled(row) > 1]
    if not numbered:
        raise FileError(
            "No data rows were found. A table needs a row for each point, with at least one "
            "number and a label."
        )
    body = numbered[len(numbered) // 4 :]
    width = Counter(map(len, reversed(body))).most_common(1)[0][0]
    body = [row for row in body if len(row) == width][:100]
    numeric = [
        column
        for column in range(width)
        if 2 * sum(is_number(row[column]) for row in body)
        > sum(not is_missing(row[column]) for row in body)
    ]
    usual = Counter(map(filled, body)).most_common(1)[0][0]

    def numbers_in(row: Row) -> int:
        return sum(is_number(row[column]) for column in numeric if column < len(row))

    def is_data(row: Row) -> bool:
        cut = fitted(row, width, source.ragged)
        if cut is None or 2 * filled(row) <= usual or row[0].startswith("#"):
            return False
        words = sum(not is_number(cut[c]) and not is_missing(cut[c]) for c in numeric)
        return numbers_in(cut) > words

    first = next((index for index, row in enumerate(rows) if is_data(row)), len(rows))
    if first == len(rows):
        first = rows.index(numbered[0])
    header = _best_header(rows[:first], width, usual, numeric)
    if header is None and _names_are_numbers(rows[first], numbered[1:], numeric):
        header, first = first, first + 1
        source.notes.append(f"Line {lines[header]} was taken to be the header.")
    if header is None:
        return Layout([""] * width, first, notes=_passed_over(rows, lines, range(first)))

    layout = Layout(_names(rows[header], width, body), header + 1)
    if _read_orange_rows(layout, rows[header + 1 : header + 3]):
        layout.start += 2
    # Between the header and the first sound row stand units, and data rows with gaps.
    units = layout.start
    while layout.start < first and _is_units_row(rows[layout.start], numeric):
        layout.start += 1
    layout.notes = _passed_over(rows, lines, [*range(header), *range(units, layout.start)])
    return layout


def _best_header(rows: list[Row], width: int, usual: int, numeric: list[int]) -> int | None:
    """Of the rows above the data, the one with the most different names."""
    best, most = None, 0.0
    for index, row in enumerate(rows):
        names = [cell for cell in _uncommented(row) if cell.strip() not in ("", "#")]
        over_numbers = [row[column] for column in numeric if column < len(row)]
        if not filled(row):
            most -= 0.01  # a row beyond a gap is more likely a title
        elif 2 * len(names) > usual - (usual > 2) and len(names) <= max(width, len(row) - 1):
            if all(map(is_missing, over_numbers)):
                continue
            score = len(set(names)) - sum(map(is_number, names)) / 2 - names[0].endswith(":")
            score -= (
                1.5
                * all(_UNIT.fullmatch(cell.strip()) for cell in over_numbers)
                * (best is not None)
            )
            score -= 0.01 * max(name.count(" ") for name in names)  # a title is wordier
            if score > most:
                best, most = index, score
    return best


def _names_are_numbers(row: Row, others: list[Row], numeric: list[int]) -> bool:
    """Whether this is a header such as "0,1,2", or "2019,2020,class", not a first point."""
    words = [cell for cell in row if cell.strip() and not is_number(cell)]
    others = [other for other in others if len(other) == len(row)]
    if any(word in other for word in words for other in others):
        return False
    if any(tidy(word).lower() in LABEL_NAMES for word in words):
        return True
    cells = [
        (row[c].strip(), [other[c] for other in others])
        for c in numeric
        if c < len(row) and row[c].strip()
    ]
    if len(others) < 4 or len(cells) < 2 or not all(cell.isdecimal() for cell, _ in cells):
        return False
    names = [int(cell) for cell, _ in cells]
    fractional = all("." in cell for cell in cells[0][1])
    if names == list(range(len(names))):
        return fractional or (len(others) > 5 and not any(row[-1] == other[-1] for other in others))
    values = [value for _, column in cells for cell in column if (value := read_number(cell))]
    far_out = min(names) > 3 * max(values, default=0)
    return bool(words) and names == sorted(set(names)) and (fractional or far_out)


def _is_units_row(row: Row, numeric: list[int]) -> bool:
    over_numbers = [row[column] for column in numeric if column < len(row)]
    if any(map(is_number, over_numbers)):
        return False
    return not "".join(row).strip("- ") or not all(map(is_missing, over_numbers))


def _uncommented(row: Row) -> Row:
    """numpy writes its header as "# x y label". A lone # before full names numbers the rows."""
    if not row or not row[0].startswith("#") or row[0].strip() == "#":
        return row
    return [row[0].lstrip("# "), *row[1:]]


def _names(row: Row, width: int, body: list[Row]) -> list[str]:
    names = [tidy(name) for name in _uncommented(row)]
    if len(names) > width and names[0] == "#":
        names = names[1:]
    one_short = len(names) == width - 1 and any(line[-1].strip() for line in body)
    row_names = {line[0] for line in body if not is_number(line[0]) or line[0].strip().isdecimal()}
    if one_short and len(row_names) == len(body):
        names = ["", *names]  # R leaves the column of row names out of its header
    return fitted(names, width, ragged=False) or names[:width]


def _read_orange_rows(layout: Layout, rows: list[Row]) -> bool:
    """Orange's .tab has a row of types and a row of flags under the names."""
    if len(rows) < 2 or not filled(rows[0]):
        return False
    types, flags = ([cell.strip() for cell in row] + [""] * len(layout.names) for row in rows)
    known_types = all(kind in _ORANGE_TYPES or " " in kind for kind in types)
    flags = [re.sub(r"\S*=\S*", "", flag).strip() for flag in flags]
    if not known_types or not set(flags) <= _ORANGE_FLAGS:
        return False
    for name, kind, flag in zip(layout.names, types, flags, strict=False):
        if flag in ("class", "c"):
            layout.label = name
        elif flag or kind not in ("c", "continuous", ""):
            layout.categorical.add(name)
    return True


def _passed_over(rows: list[Row], lines: Sequence[int], indices: Sequence[int]) -> list[str]:
    numbers = [lines[index] for index in indices if filled(rows[index])]
    return [remark_note(numbers)] if numbers else []


def remark_note(lines: Sequence[int]) -> str:
    subject = f"Line {lines[0]} is" if len(lines) == 1 else f"Lines {listing(lines)} are"
    return f"{subject} not data and left out."
