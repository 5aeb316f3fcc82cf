"""Formulas as SVG, and the few marks that plain text may carry as HTML."""

import re
import warnings
from functools import lru_cache
from html import escape

from separatrix.errors import FileError


@lru_cache(maxsize=256)
def typeset(latex: str, size: int = 18, colour: str = "currentColor") -> str:
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # ziamath's own
        from ziamath.config import config
        from ziamath.zmath import Latex

    config.svg2 = False  # Qt cannot draw SVG 2's symbols
    return str(Latex(latex, size=size, color=colour).svg())


def check_formula(latex: str) -> None:
    try:
        if latex:
            typeset(latex)
    except Exception as error:  # the typesetter has no error type of its own
        raise FileError(f"The formula {latex!r} cannot be typeset.") from error


def line_html(text: str) -> str:
    """Escaped text in which S_W and S_B get their subscripts and "b = 1" stays on one line."""
    html = re.sub(r"\bS_([WB])(?![A-Za-z])", r"S<sub>\1</sub>", escape(text, quote=False))
    html = html.replace("ᵀ", "<sup>T</sup>")
    if len(text) > 44:  # it may wrap, but should not within a short vector
        html = re.sub(r"\([-−\d.,e ]{1,24}\)", _unbreakable, html)
    return re.sub(r"\b(\w) = ", r"\1&nbsp;=&nbsp;", html.replace("  ", "&nbsp; "))


def prose_html(text: str) -> str:
    """Paragraphs from text in which a blank line parts them and **stars** make bold."""
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n\s*\n", text.strip()))
    html = "".join(
        f"<p style='line-height:110%'>{line_html(paragraph)}</p>" for paragraph in paragraphs
    )
    html = re.sub(r"\([^()]{1,14}\)", _unbreakable, html)
    return re.sub(r"\*\*(.+?)\*\*", r"<span style='font-weight:600'>\1</span>", html)


def _unbreakable(phrase: re.Match[str]) -> str:
    return phrase[0].replace(" ", "&nbsp;")
