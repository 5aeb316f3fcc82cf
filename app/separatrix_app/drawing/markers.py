"""The shapes that tell classes apart without colour."""

from functools import cache, lru_cache
from math import ceil, cos, pi, sin
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from separatrix_app.drawing.look import Look

# Each polygon as the radii of its corners, repeated around, and its turn in degrees.
_POLYGONS = (
    ((1.32,) * 3, 0), ((1.22,) * 4, 45), ((1.27,) * 4, 0), ((1.32,) * 3, 180),
    ((1.42, 0.62) * 5, 0), ((1.25, 1.25, 0.6) * 4, -15), ((1.12,) * 5, 0),
    ((1.25, 1.25, 0.6) * 4, 30), ((1.32,) * 3, 90), ((1.45, 0.55) * 4, 0), ((1.32,) * 3, 270),
)  # fmt: skip

TICK, CROSS = -1, -2
_STROKES = {
    TICK: [[(-1, 0), (-0.3, 0.75), (1, -0.85)]],
    CROSS: [[(-0.8, -0.8), (0.8, 0.8)], [(-0.8, 0.8), (0.8, -0.8)]],
}


class Marker(NamedTuple):
    shape: int  # 0 is the circle
    size: float  # across, in pixels
    fill: str | None
    edge: str
    edge_width: float

    def draw(self, painter: QPainter, places: list[list[float]]) -> None:
        painter.setPen(QPen(QColor(self.edge), self.edge_width))
        painter.setBrush(QColor(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        outline = _outline(self.shape, self.size)
        for x, y in places:
            painter.drawPath(outline.translated(x, y))


def class_marker(look: Look, mark: int, size: float = 10, hollow: bool = False) -> Marker:
    shapes, colour, paper = len(_POLYGONS) + 1, look.class_colour(mark), look.theme.paper
    shape, size = (mark + 5 * (mark // shapes)) % shapes, size * look.zoom
    if hollow:
        return Marker(shape, size * 0.85, paper, colour, max(size / 6.5, 1))
    return Marker(shape, size, colour, paper, min(size / 11, 1.2))


@lru_cache(maxsize=512)
def sprite(marker: Marker, ratio: float) -> QImage:
    side = ceil((1.5 * marker.size + marker.edge_width) * ratio) | 1
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        marker.draw(painter, [[side / ratio / 2] * 2])
    return image


@cache
def class_icon(look: Look, mark: int) -> QIcon:
    image = sprite(class_marker(Look(look.theme), mark, 12), 4).copy()
    image.setDevicePixelRatio(1)
    return QIcon(QPixmap.fromImage(image))


@lru_cache(maxsize=512)
def _outline(shape: int, size: float) -> QPainterPath:
    path, radius = QPainterPath(), size / 2
    if shape in _STROKES:
        for stroke in _STROKES[shape]:
            path.addPolygon([QPointF(x, y) * radius for x, y in stroke])
        return path
    if not shape:
        path.addEllipse(QPointF(), radius, radius)
        return path
    radii, turn = _POLYGONS[shape - 1]
    angles = (pi * (turn / 180 + 2 * corner / len(radii)) for corner in range(len(radii)))
    corners = [QPointF(sin(a), -cos(a)) * radius * r for a, r in zip(angles, radii, strict=True)]
    path.addPolygon(QPolygonF(corners))
    path.closeSubpath()
    return path
