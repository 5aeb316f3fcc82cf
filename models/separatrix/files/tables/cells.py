"""What a single cell says: a number as people write it, a missing value, or text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

Decimal = Literal["point", "comma"]

_MISSING_LABELS = frozenset({"", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a"})
_MISSING_NUMBERS = _MISSING_LABELS | {"-", "--", "–", "—", ".", "none", "nil", "missing"}
_DRESSED = re.compile(
    r"([-+(]?)[$€£¥]? ?([-+]?[\d.,' ’]*\d[.,]?(?:e[-+]?\d+)?) ?[%$€£¥]?([-)]?)", re.I
)
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+") for mark in (",", ".", " '’")
}
_MARKS: dict[Decimal, str] = {"point": ".", "comma": ","}


def tidy(cell: str) -> str:
    """One spelling for text that looks the same."""
    text = " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").split())
    # Spreadsheets, and our own exports, put an apostrophe before text that looks like a formula.
    return text[1:] if text[:1] == "'" and text[1:2] in tuple("=+-@") else text


def is_missing(cell: str) -> bool:
    text = cell.strip().lower()
    return text in _MISSING_NUMBERS or is_missing_label(text)


def is_missing_label(text: str) -> bool:
    """Stricter, since "-" and "None" can be classes. Spreadsheets' errors count too."""
    return text.lower() in _MISSING_LABELS or bool(re.fullmatch(r"#[a-z/0]+[!?]", text.lower()))


def read_number(cell: str, decimal: Decimal = "point") -> float | None:
    """The number in a cell, or None. `decimal` settles forms such as 1,234 and 1.234."""
    if decimal == "point" and "_" not in cell:
        try:
            return float(cell)
        except ValueError:
            pass
    body = _undressed(cell)
    if body is None:
        return None
    mark = _MARKS[_evident_decimal(body) or decimal]
    whole, _, fraction = body.partition(mark)
    for marks in (".,".replace(mark, ""), " '’"):
        if _GROUPED[marks].fullmatch(whole):
            whole = re.sub(f"[{marks}]", "", whole)
    try:
        return float(f"{whole}.{fraction}" if mark in body else whole)
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def is_number(cell: str) -> bool:
    return read_number(cell) is not None


def decimal_evidence(cells: Iterable[str]) -> tuple[Counter[Decimal], list[str]]:
    """How many cells prove each decimal mark, and the cells like 1,234 that prove nothing."""
    proven: Counter[Decimal] = Counter()
    doubtful = []
    for cell in cells:
        if ("," in cell or "." in cell) and (body := _undressed(cell)) and is_number(cell):
            if evident := _evident_decimal(body):
                proven[evident] += 1
            else:
                doubtful.append(cell.strip())
    return proven, doubtful


def _undressed(cell: str) -> str | None:
    """The digits and marks, without currency, per cent or accountants' brackets."""
    text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-").replace("–", "-")
    found = _DRESSED.fullmatch(text) if len(text) < 400 else None
    if found is None or (found[1] == "(") != (found[3] == ")"):
        return None
    if found[3] == "-":  # ledgers put the sign last
        return None if found[1] else "-" + found[2].strip()
    return found[1].replace("(", "-") + found[2].strip()


def _evident_decimal(body: str) -> Decimal | None:
    if "," in body and "." in body:
        return "comma" if body.rindex(",") > body.rindex(".") else "point"
    pairs: tuple[tuple[Decimal, Decimal], ...] = (("point", "comma"), ("comma", "point"))
    for own, other in pairs:
        mark = _MARKS[own]
        if mark in body:
            if not _GROUPED[mark].fullmatch(body):
                return own
            return other if body.count(mark) > 1 else None
    return None
