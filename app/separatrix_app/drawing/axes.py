"""Ticks, grid lines and axis names."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from separatrix.notation import number
from separatrix_app.drawing.sheet import Sheet
from separatrix_app.drawing.text import CENTRE, write

TICK_SIZE = 11


def tick_step(span: float, pixels: float, spacing: float) -> float:
    """1, 2 or 5 times a power of ten: the least that keeps ticks `spacing` pixels apart."""
    least = span * spacing / max(pixels, 1)
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def ticks(low: float, high: float, step: float) -> list[float]:
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]


@lru_cache(maxsize=1024)
def tick_text(value: float, step: float) -> str:
    """As many figures as tell neighbouring ticks apart."""
    for unit, suffix in ((1e9, ""), (1e6, "M"), (1e3, "k")):
        if step >= 10 * unit and value:
            return (
                number(value / unit, 4) + suffix
                if suffix
                else f"{value:.3g}".replace("e+", "e").replace("-", "−")
            )
    return number(value, max(len(str(round(abs(value / step)))) + 1, 3))


def draw_axes(
    sheet: Sheet,
    names: tuple[str, str] = ("", ""),
    spacing: tuple[float, float] = (52, 26),
    least_steps: tuple[float, float] = (0, 0),
    shown: tuple[bool, bool] = (True, True),
    suffix: str = "",
) -> None:
    """Grid lines inside the sheet's rectangle; numbers and names in the margins outside it."""
    painter, rect, theme, zoom = sheet.painter, sheet.rect, sheet.theme, sheet.zoom
    font = sheet.look.font(TICK_SIZE)
    lines: list[QLineF] = []
    zeros: list[QLineF] = []
    metrics, widest = QFontMetricsF(font), 0.0
    painter.setFont(font)
    painter.setPen(QColor(theme.muted))
    for axis, pixels in enumerate((rect.width(), rect.height())):
        low, high = sheet.box[2 * axis : 2 * axis + 2]
        step = max(tick_step(high - low, pixels, spacing[axis] * zoom), least_steps[axis])
        values = ticks(low, high, step) if shown[axis] else []
        places = sheet.viewport.to_pixels(np.repeat(values, 2).reshape(-1, 2))[:, axis].tolist()
        free_from = -math.inf
        for value, at in zip(values, places, strict=True):
            text = tick_text(value, step) + ("" if axis else suffix)
            width = metrics.horizontalAdvance(text)
            if axis:
                line = QLineF(rect.left(), at, rect.right(), at)
                widest = max(widest, width)
                baseline = max(at + 4 * zoom, rect.top() + 7 * zoom)  # clear of a title above
                painter.drawText(QPointF(rect.left() - width - 5 * zoom, baseline), text)
            else:
                line = QLineF(at, rect.top(), at, rect.bottom())
                room = QRectF(at - width / 2, rect.bottom() + 2 * zoom, width, 15 * zoom)
                if room.left() > free_from and room.right() < rect.right() + 10 * zoom:
                    painter.drawText(QPointF(room.left(), room.bottom() - 3 * zoom), text)
                    free_from = room.right() + 6
            (lines if value else zeros).append(line)

    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for group, colour in ((lines, theme.grid), (zeros, theme.border)):
        painter.setPen(sheet.pen(colour, 1 / zoom))
        painter.drawLines(group)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(rect)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    if not any(names):
        return
    font = sheet.look.font(12)
    below = QRectF(rect.left(), rect.bottom() + 16 * zoom, rect.width(), 16 * zoom)
    write(painter, below, names[0], font, theme.ink, CENTRE)
    painter.save()
    painter.translate(rect.left() - widest - 24 * zoom, rect.bottom())
    painter.rotate(-90)
    write(painter, QRectF(0, 0, rect.height(), 16 * zoom), names[1], font, theme.ink, CENTRE)
    painter.restore()


def left_margin(low: float, high: float, pixels: float, zoom: float, spacing: float = 26) -> float:
    """The room that the numbers of a vertical axis need."""
    step = tick_step(high - low, pixels, spacing * zoom)
    longest = max((len(tick_text(value, step)) for value in ticks(low, high, step)), default=0)
    return (7 * max(longest, 3) + 8) * zoom
