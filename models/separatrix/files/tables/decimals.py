"""Deciding which mark is the decimal one in each column."""

from collections import Counter
from typing import NamedTuple

from separatrix.files.tables.cells import Decimal, decimal_evidence
from separatrix.files.tables.source import Row


class Convention(NamedTuple):
    mark: Decimal
    doubtful: str | None = None  # a cell such as 1,234 whose meaning the table does not settle
    grouped: str | None = None  # a cell whose mark was taken to count thousands


def conventions(rows: list[Row], width: int, given: Decimal | None) -> list[Convention]:
    """A column's own cells are the best evidence; failing that, the whole table's."""
    if given is not None:
        return [Convention(given)] * width
    evidence = [decimal_evidence(row[column] for row in rows) for column in range(width)]
    anywhere = sum((proven for proven, _ in evidence), Counter[Decimal]())
    found = []
    for own, doubtful in evidence:
        proven = own or anywhere
        mark: Decimal = "comma" if set(proven) == {"comma"} else "point"
        grouped = [cell for cell in doubtful if ("." if mark == "comma" else ",") in cell]
        # A stray 6,5 among many like 1.234 must not turn those into thousands.
        settled = len(proven) == 1 and (mark == "point" or 2 * anywhere[mark] > len(grouped))
        if grouped and settled:
            found.append(Convention(mark, grouped=grouped[0]))
        else:
            mixed = doubtful if len(proven) == 2 and not own["point"] > own["comma"] * 20 else []
            found.append(Convention(mark, next(iter(grouped or mixed), None)))
    return found
