"""Colours and type: the light and dark themes, at desk or lecture-hall size."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtGui import QColor, QFont, QFontDatabase

from separatrix_resources import FOLDER


@dataclass(frozen=True)
class Theme:
    name: str
    paper: str
    window: str
    raised: str  # a control under the pointer
    border: str
    grid: str
    ink: str
    muted: str
    accent: str
    good: str
    bad: str
    weight: str  # the weight vector
    classes: tuple[str, ...]  # Okabe and Ito's colour-blind-safe set, then six more


LIGHT = Theme(
    "light", "#ffffff", "#f4f5f7", "#e6e9ee", "#d5d9e0", "#eceef2", "#1d2330", "#636b7a",
    "#2f62d9", "#13854e", "#cf1f3e", "#6b35c4",
    ("#0072b2", "#d55e00", "#009e73", "#c8659f", "#d9a400", "#45a8e0",
     "#5b3fa8", "#7d4a1e", "#7f9c1c", "#9c1744", "#4d5866", "#00a6ad"),
)  # fmt: skip
DARK = Theme(
    "dark", "#15181e", "#1e222a", "#2e343f", "#39404d", "#232830", "#e9ecf2", "#9ba4b4",
    "#4d7ff0", "#4ed392", "#ff6b81", "#c4a2ff",
    ("#4aa8ea", "#ff8f45", "#2fcb9c", "#ea94c6", "#f0cf45", "#a5dcff",
     "#9f86f0", "#c0926a", "#b3d152", "#f2557f", "#aab4c2", "#35d6de"),
)  # fmt: skip
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}
TEXT_SIZE = 13


@dataclass(frozen=True)
class Look:
    theme: Theme = LIGHT
    zoom: float = 1.0  # of type, lines and markers

    def font(self, size: float = TEXT_SIZE, bold: bool = False) -> QFont:
        return _font(round(size * self.zoom), bold)

    def class_colour(self, mark: int) -> str:
        return self.theme.classes[mark % len(self.theme.classes)]


def tint(colour: str, opacity: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(min(max(opacity, 0.0), 1.0))
    return tinted


@cache
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(font_family())
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setFeature(QFont.Tag("calt"), 0)  # would turn "2x3" and "->" in names into symbols
    return font


@cache
def font_family() -> str:
    """The bundled typeface, so that layouts and exports are the same on every machine."""
    for path in (FOLDER / "fonts").glob("*.otf"):
        QFontDatabase.addApplicationFont(str(path))
    return "Inter"
