"""Text on a plot: cards in its corners, and labels that keep clear of them and of each other."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF

from separatrix.arrays import Floats, Integers
from separatrix_app.drawing.look import tint
from separatrix_app.drawing.sheet import Sheet

Corner = Literal["top left", "top right", "bottom left", "bottom right", "centre"]
_AROUND = np.array([(1, -1), (1, 0), (0, -1), (1, 1), (-1, -1), (-1, 0), (0, 1), (-1, 1)], float)
_OUTWARDS = _AROUND / np.hypot(*_AROUND.T)[:, None]
_ALONG = np.linspace(0, 1, 40)[:, None]


class Line(NamedTuple):
    text: str
    colour: str = ""
    size: float = 12
    bold: bool = False
    key: Callable[[QRectF], None] | None = None  # draws a legend's sample before the text


class Lettering:
    """Collects text while a plot is drawn, and writes it on top at the end."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._corners: dict[Corner, list[Line]] = {}
        self._labels: list[tuple[list[Line], Floats, Floats, float, bool]] = []
        self._taken: list[QRectF] = []
        self.obstacles: Floats = np.empty((0, 2))  # pixels that labels would rather not cover
        self._marks: Floats = np.empty((0, 2))  # and those that a card moves away from

    def note(self, corner: Corner, *lines: Line) -> None:
        self._corners.setdefault(corner, []).extend(lines)

    def label(
        self,
        at: Floats,
        *lines: Line,
        away_from: Floats | None = None,
        gap: float = 6,
        framed: bool = False,
    ) -> None:
        """Put lines beside a place, if it is in view; by choice on the side away from another."""
        viewport = self._sheet.viewport
        if viewport.shows(at):
            pixel = viewport.to_pixels(at)
            side = np.zeros(2) if away_from is None else pixel - viewport.to_pixels(away_from)
            self._labels.append((list(lines), pixel, side / (np.hypot(*side) or 1), gap, framed))

    def keep_clear(self, start: Floats, end: Floats) -> None:
        """Ask labels to stay off a line."""
        along = self._sheet.viewport.to_pixels(start + _ALONG * (end - start))
        self.obstacles = np.vstack([self.obstacles, along])

    def keep_in_sight(self, places: Floats) -> None:
        """Ask both the labels and the cards to stay off these places."""
        pixels = self._sheet.viewport.to_pixels(places)
        self.obstacles = np.vstack([self.obstacles, pixels])
        self._marks = np.vstack([self._marks, pixels])

    def finish(self) -> None:
        sheet_is_large = self._sheet.rect.height() > 260 * self._sheet.zoom
        edge, pad = (8, 7) if sheet_is_large else (2, 2)
        inner = self._sheet.rect.adjusted(edge, edge, -edge, -edge)
        for corner, lines in self._corners.items():
            shares_top = corner.startswith("top") and {"top left", "top right"} <= set(
                self._corners
            )
            share = (0.56 if corner == "top left" else 0.42) if shares_top else 1.0
            card, rows = self._measure(
                lines, inner.width() * (0.7 if corner == "centre" else share), pad
            )
            card = _cornered(card, inner, corner)
            # A lone equation stays put: it hides little, and would hop as its length changed.
            if corner == "top right" or (corner == "top left" and len(lines) > 1):
                card = self._off_the_marks(card, inner)
            self._draw(lines, card, rows, framed=sheet_is_large and corner != "bottom left")
        for lines, pixel, side, gap, framed in self._labels:
            card, rows = self._measure(lines, inner.width() * 0.6, 7 if framed else 2)
            if self._place(card, pixel, side, gap * self._sheet.zoom) or framed:
                self._draw(lines, card, rows, framed)

    def _off_the_marks(self, card: QRectF, room: QRectF) -> QRectF:
        """A card that hides something moves to the foot, unless a caption runs along it."""
        if any("bottom" in each for each in self._corners):
            return card
        lower = _cornered(card, room, "bottom right"), _cornered(card, room, "bottom left")
        places = [card, *filter(self._is_free, lower)]
        centres = np.array([(place.center().x(), place.center().y()) for place in places])
        half = np.array([card.width(), card.height()]) / 2
        marks = _covered(self._marks, centres, half)
        if not marks[0]:
            return card
        return places[int(np.lexsort((_covered(self.obstacles, centres, half), marks))[0])]

    def _is_free(self, card: QRectF) -> bool:
        return not any(card.intersects(taken) for taken in self._taken)

    def _measure(
        self, lines: Sequence[Line], widest: float, pad: float
    ) -> tuple[QRectF, list[QRectF]]:
        """The card at the origin, and each line's place in it."""
        zoom = self._sheet.zoom
        rows, top = [], pad * zoom * 0.55
        for line in lines:
            left = (pad + (30 if line.key else 0)) * zoom
            metrics = QFontMetricsF(self._sheet.look.font(line.size, line.bold))
            room = QRectF(0, 0, max(widest - left - pad * zoom, 20), 1000)
            size = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, line.text)
            rows.append(QRectF(left, top, min(size.width() + 2, room.width()), size.height()))
            top += size.height() + zoom
        width = max(row.right() for row in rows) + pad * zoom - 2
        return QRectF(0, 0, width, top + pad * zoom * 0.55 - zoom), rows

    def _place(self, card: QRectF, pixel: Floats, side: Floats, gap: float) -> bool:
        """Move the card to the best of eight places around a pixel; say whether it is free."""
        half, rect = np.array([card.width(), card.height()]) / 2, self._sheet.rect
        wanted = pixel + _AROUND * half + _OUTWARDS * gap
        low, high = np.array([rect.left(), rect.top()]), np.array([rect.right(), rect.bottom()])
        centres = np.minimum(np.maximum(wanted, low + half), high - half)
        covered = _covered(self.obstacles, centres, half)
        costs = covered - 0.8 * _OUTWARDS @ side + 0.3 * np.abs(centres - wanted).sum(axis=1)
        for centre in centres[np.argsort(costs, kind="stable")].tolist():
            card.moveCenter(QPointF(*centre))
            if self._is_free(card):
                return True
        return False

    def _draw(self, lines: Sequence[Line], card: QRectF, rows: list[QRectF], framed: bool) -> None:
        sheet, painter = self._sheet, self._sheet.painter
        self._taken.append(card)
        painter.setPen(
            sheet.pen(sheet.theme.border, 1 / sheet.zoom) if framed else Qt.PenStyle.NoPen
        )
        painter.setBrush(tint(sheet.theme.paper, 0.92 if framed else 0.72))
        painter.drawRoundedRect(card, 4 * sheet.zoom, 4 * sheet.zoom)
        for line, row in zip(lines, rows, strict=True):
            row.translate(card.topLeft())
            if line.key:
                line.key(
                    QRectF(row.left() - 30 * sheet.zoom, row.top(), 24 * sheet.zoom, row.height())
                )
            painter.setFont(sheet.look.font(line.size, line.bold))
            painter.setPen(QColor(line.colour or sheet.theme.ink))
            painter.drawText(row, Qt.TextFlag.TextWordWrap, line.text)


def _covered(pixels: Floats, centres: Floats, half: Floats) -> Integers:
    """How many of the pixels a card of this half size would hide, at each of these centres."""
    across, up = (
        np.abs(pixels[:, axis] - centres[:, axis, None]) < half[axis] + 4 for axis in (0, 1)
    )
    counts: Integers = (across & up).sum(axis=1)
    return counts


def _cornered(card: QRectF, room: QRectF, corner: Corner) -> QRectF:
    if corner == "centre":
        middle = QPointF(room.center().x(), room.top() + 0.12 * room.height())
        return card.translated(middle - card.center())
    left = room.left() if corner.endswith("left") else room.right() - card.width()
    top = room.top() if corner.startswith("top") else room.bottom() - card.height()
    return QRectF(QPointF(left, top), card.size())
