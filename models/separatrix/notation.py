"""Numbers, vectors and equations as the plain text that every interface shows."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice

from separatrix.arrays import Floats

MINUS = "−"
MOST_TERMS = 6
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 5) -> str:
    """Round to `digits` figures, but keep whole numbers whole and short decimals exact."""
    if math.isinf(value):
        return "∞" if value > 0 else f"{MINUS}∞"
    short = f"{value + 0.0:.12g}"
    if len(short.lstrip("-0.")) > digits + 1 or "e" in short:
        whole = 10 ** (digits - 1) <= abs(value) < 1e12
        short = f"{value:.0f}" if whole else f"{value:.{digits}g}"
    return short.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", MINUS)


def factor(value: float) -> str:
    """A number to be multiplied or added: in brackets when it is negative."""
    return f"({number(value)})" if value < 0 else number(value)


def signed(value: float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def vector(values: Floats | Sequence[float], digits: int = 5) -> str:
    shown = [number(float(value), digits) for value in values[:MOST_TERMS]]
    return f"({', '.join(shown)}{', …' if len(values) > MOST_TERMS else ''})"


def matrix(rows: Floats, digits: int = 5) -> str:
    if len(rows) > 4:
        return f"a {len(rows)} × {rows.shape[1]} matrix"
    return f"[{', '.join(vector(row, digits) for row in rows)}]"


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def linear_form(
    weights: Floats, bias: float, terms: Sequence[str], digits: int = 4, most: int = MOST_TERMS
) -> str:
    """Write w·φ + b as on a blackboard, for example "2 x₁ − x₂ + 3"."""
    pairs = [(float(w), term) for w, term in zip(weights, terms, strict=True) if w]
    parts = []
    for weight, term in pairs[:most]:
        size = number(abs(weight), digits)
        parts.append(f"{MINUS if weight < 0 else '+'} {'' if size == '1' else size + ' '}{term}")
    if len(pairs) > most:
        parts.append("+ …")
    if bias or not parts:
        parts.append(f"{MINUS if bias < 0 else '+'} {number(abs(bias), digits)}")
    text = " ".join(parts)
    return text[2:] if text[0] == "+" else MINUS + text[2:]


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def first_lines(lines: Iterable[str], total: int, most: int) -> list[str]:
    """Those beyond `most` are only counted, unless that would save no line."""
    shown = list(islice(lines, most + (total == most + 1)))
    return shown + [f"and {total - most} more"] * (len(shown) < total)


def listing(items: Iterable[object], most: int = 12) -> str:
    names = [str(item) for item in items]
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest
