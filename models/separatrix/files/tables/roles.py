"""Which column is the label, and which are features."""

import re
from collections.abc import Sequence

import numpy as np

from separatrix.errors import FileError
from separatrix.files.tables.classes import classes_in
from separatrix.files.tables.columns import Column
from separatrix.files.tables.layout import LABEL_NAMES
from separatrix.files.tables.table import Table
from separatrix.limits import MOST_CLASSES
from separatrix.notation import listing

_ID = re.compile(r"(?i:id#?|row ?id|row ?names|#|unnamed: [\d.]+|.*[ _.-]id)|.*[a-z]I[dD]")
_COUNTER = re.compile(
    r"(?i:(.*[ _.-])?(index|idx|row|no\.?|nr\.?|num|number|obs|case|sample|subject|s[./]?no?\.?))"
    r"|.*[a-z]No|.*#"
)
_SHORT_LABEL_NAMES = ("t", "c", "y", "type", "kind", "group")


def column_named(table: Table, name: str) -> Column:
    """By its name in any letter case, or by its place counted from 1."""
    wanted = " ".join(name.split())
    exact = [column for column in table.columns if column.name == wanted]
    loose = [column for column in table.columns if column.name.casefold() == wanted.casefold()]
    if exact or loose:
        return (exact or loose)[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(table.columns):
        return table.columns[int(wanted) - 1]
    names = listing((column.name for column in table.columns), 40)
    raise FileError(f"There is no column {name!r}. The columns: {names}.")


def is_identifier(table: Table, column: Column) -> bool:
    """A column that only numbers the rows would let a classifier cheat on sorted data."""
    if _ID.fullmatch(column.name):
        return True
    numbers, names = column.numbers, {other.name.lower() for other in table.columns}
    if not column.has_number.all() or not _is_whole(column):
        return False
    first, steps = column is table.columns[0] and len(table.columns) > 2, np.diff(numbers)
    counts_up = first and numbers[0] in (0, 1) and bool((steps == 1).all())
    if not any(other.named for other in table.columns):
        return counts_up and len(numbers) >= 10
    if _COUNTER.fullmatch(column.name) or (first and not column.named):
        return len(np.unique(numbers)) == len(numbers) and (first or bool((steps > 0).all()))
    coordinate = column.name.lower() in ("x", "x1") and bool(names & {"y", "x2"})
    return counts_up and len(numbers) >= 20 and not coordinate


def reason_to_leave_out(table: Table, column: Column) -> str | None:
    """Why a column is no feature unless it is asked for."""
    if is_identifier(table, column):
        return "it numbers the rows"
    if not column.is_numeric:
        return "it is text" if column.has_words.any() else "it is empty"
    if column.name in table.categorical:
        return "the file declares it as no measurement"
    if 2 * column.has_number.sum() < len(column.numbers):
        return "most of it is missing"
    return None


def guess_label(table: Table, features: Sequence[Column] = ()) -> Column:
    """The label column, or a refusal that names the candidates."""
    if table.label is not None:
        return column_named(table, table.label)
    columns = [c for c in table.columns if c not in features and not is_identifier(table, c)]
    columns = [column for column in columns if not column.is_blank]
    named = [c for c in columns if re.sub(r"[_.]", " ", c.name.lower()) in LABEL_NAMES]
    if len(named) == 1:
        return named[0]
    rows = len(table.lines)
    kinds = {c: len(classes_in(c).names) for c in named or columns if _could_name_classes(c)}
    varying = {c: count for c, count in kinds.items() if count > 1}
    # Text that never varies is a label with one class, unless another column is more like one.
    if any(not c.is_numeric or c.name.lower() in ("t", "c") for c in varying) or (
        varying and rows >= 12
    ):
        kinds = varying
    repeating = [c for c, count in kinds.items() if count <= min(max(rows / 2, 2), MOST_CLASSES)]
    worded = [c for c in repeating if not c.is_numeric] or [
        c for c in kinds if not c.is_numeric and (rows < 12 or not repeating)
    ]
    if worded:
        # Text in the last column is the label. Elsewhere, codes at an edge are as likely.
        most = 0 if columns[-1] in worded else 3 * (rows >= 12) if columns[0] in worded else 10
        codes = [c for c in (columns[0], columns[-1]) if c in repeating and kinds[c] <= most]
        return _only(worded + codes, table)
    return _only(_numeric_labels(repeating or list(kinds), columns, kinds), table)


def _numeric_labels(
    candidates: list[Column], columns: list[Column], kinds: dict[Column, int]
) -> list[Column]:
    """Among columns of whole numbers, the label is named as one, or stands at an edge."""
    if not candidates:
        return []
    first, last = columns[0], columns[-1]
    names = {column.name.lower() for column in columns}
    for name in _SHORT_LABEL_NAMES:
        hinted = [c for c in (last, first) if c in candidates and c.name.lower() == name]
        coordinate = name == "y" and "x" in names and last.name.lower() != "y"
        if hinted and not coordinate:
            return hinted
    fewest = min(kinds[column] for column in candidates)
    edges = [c for c in (last, first) if c in candidates and kinds[c] <= 2 * fewest]
    if len(edges) == 2 and kinds[last] <= kinds[first]:
        return [last]
    return edges or candidates


def _only(candidates: list[Column], table: Table) -> Column:
    candidates = list(dict.fromkeys(candidates))
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        names = listing(column.name for column in table.columns if column in candidates)
        raise FileError(f"The label could be any of these columns: {names}. Choose one (--label).")
    names = listing((column.name for column in table.columns), 40)
    raise FileError(
        f"No column looks like a label with up to {MOST_CLASSES} classes. "
        f"Choose one (--label) from: {names}."
    )


def _could_name_classes(column: Column) -> bool:
    if not column.is_numeric:
        return True
    return _is_whole(column) and len(np.unique(column.numbers[:2000])) <= MOST_CLASSES + 1


def _is_whole(column: Column) -> bool:
    numbers = column.numbers[:2000][column.has_number[:2000]]
    return bool((numbers == numbers.round()).all())
