"""A rectangle of the screen or of a page, showing a box of data, with what is drawn on plots."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPainterPath, QPen, QPolygonF

from separatrix.arrays import Floats, Mask
from separatrix.cached import cached_property
from separatrix.geometry.polygons import hatching
from separatrix.view import Box
from separatrix_app.drawing.cache import Cache
from separatrix_app.drawing.look import Look
from separatrix_app.drawing.markers import Marker, sprite
from separatrix_app.drawing.text import CENTRE, write

Colour = QColor | str
DASHED, DOTTED = (4.0, 3.0), (1.0, 2.5)
# Qt's rasteriser works in fixed point, and fails on coordinates far beyond any screen.
_FAR = 30_000


@dataclass(frozen=True)
class Viewport:
    """The mapping between a box of data and a rectangle of pixels."""

    rect: QRectF
    box: Box

    @cached_property
    def scale(self) -> Floats:
        """Pixels for one unit across and one unit up; the second is negative."""
        left, right, bottom, top = self.box
        return np.array([self.rect.width() / (right - left), self.rect.height() / (bottom - top)])

    @cached_property
    def _corners(self) -> tuple[Floats, Floats]:
        return np.array([self.box[0], self.box[3]]), np.array([self.rect.x(), self.rect.y()])

    def to_pixels(self, points: Floats | Sequence[float]) -> Floats:
        in_data, on_screen = self._corners
        pixels: Floats = (np.asarray(points) - in_data) * self.scale + on_screen
        return pixels

    def to_data(self, pixels: Floats | Sequence[float]) -> Floats:
        in_data, on_screen = self._corners
        points: Floats = (np.asarray(pixels) - on_screen) / self.scale + in_data
        return points

    def shows(self, points: Floats) -> Mask:
        left, right, bottom, top = self.box
        x, y = points[..., 0], points[..., 1]
        return (x >= left) & (x <= right) & (y >= bottom) & (y <= top)


class Sheet:
    """Methods take places in data coordinates, and sizes in pixels before zooming."""

    def __init__(self, painter: QPainter, viewport: Viewport, look: Look) -> None:
        self.painter, self.viewport, self.look = painter, viewport, look
        self.rect = viewport.rect
        self.box = viewport.box
        self.theme = look.theme
        self.zoom = look.zoom
        kind = painter.paintEngine().type()
        self.is_vector = kind in (QPaintEngine.Type.SVG, QPaintEngine.Type.Pdf)
        self.ratio = 2.0 if self.is_vector else abs(painter.deviceTransform().m11())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def __enter__(self) -> "Sheet":
        """Within `with`, nothing is drawn outside the rectangle."""
        self.painter.save()
        self.painter.setClipRect(self.rect, Qt.ClipOperation.IntersectClip)
        return self

    def __exit__(self, *_: object) -> None:
        self.painter.restore()

    def draw_cached(
        self, cache: Cache, slot: str, area: QRectF, key: object, draw: Callable[["Sheet"], None]
    ) -> None:
        """Draw an opaque area through an image, which is kept for as long as nothing changes."""
        if self.is_vector:
            draw(self)
            return
        pixels = area.toAlignedRect()

        def image() -> QImage:
            made = QImage(pixels.size() * self.ratio, QImage.Format.Format_RGB32)
            made.setDevicePixelRatio(self.ratio)
            made.fill(QColor(self.theme.paper))
            with QPainter(made) as painter:
                painter.translate(-pixels.topLeft())
                draw(Sheet(painter, self.viewport, self.look))
            return made

        state = key, pixels, self.viewport, self.look, self.ratio
        self.painter.drawImage(pixels.topLeft(), cache.get(slot, (), state, image))

    def pen(self, colour: Colour, width: float, dashes: Sequence[float] = ()) -> QPen:
        ink = colour if isinstance(colour, str) else colour.name(QColor.NameFormat.HexArgb)
        return _pen(ink, width * self.zoom, tuple(dashes))

    def stroke(
        self,
        paths: Iterable[Floats],
        colour: Colour,
        width: float = 1.0,
        dashes: Sequence[float] = (),
    ) -> None:
        self.painter.setPen(self.pen(colour, width, dashes))
        for polygon in self._polygons(paths):
            self.painter.drawPolyline(polygon)

    def segments(self, starts: Floats, ends: Floats, colour: Colour, width: float = 1.0) -> None:
        pixels = np.hstack([self._near(starts), self._near(ends)])
        self.painter.setPen(self.pen(colour, width))
        self.painter.drawLines([QLineF(*line) for line in pixels.tolist()])

    def rule(
        self, x: float, colour: Colour, width: float = 1.0, dashes: Sequence[float] = ()
    ) -> None:
        """A vertical line through the whole sheet."""
        self.stroke([np.array([(x, self.box[2]), (x, self.box[3])])], colour, width, dashes)

    def area(self, rings: Iterable[Floats]) -> QPainterPath:
        path = QPainterPath()
        for polygon in self._polygons(rings):
            path.addPolygon(polygon)
            path.closeSubpath()
        return path

    def fill(self, rings: Iterable[Floats], colour: QColor) -> None:
        """Without smoothing, so that neighbouring areas meet with no seam."""
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.fillPath(self.area(rings), colour)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def hatch(self, rings: Iterable[Floats], colour: Colour) -> None:
        """Cut to length here, since a clipping path does not survive Qt's SVG writer."""
        strokes = hatching([self._near(ring) for ring in rings], 9 * self.zoom)
        self.painter.setPen(self.pen(colour, 1))
        self.painter.drawLines([QLineF(*line) for line in strokes.tolist()])

    def arrow(
        self,
        tail: Floats,
        tip: Floats,
        colour: Colour,
        width: float = 2.0,
        dashes: Sequence[float] = (),
    ) -> None:
        start, end = self._near(np.array([tail, tip]))
        length = float(np.hypot(*(end - start)))
        if length < 1:
            return
        along = (end - start) / length * min((6 + 2.6 * width) * self.zoom, length)
        neck, across = end - along, 0.4 * np.array([-along[1], along[0]])
        self.painter.setPen(self.pen(colour, width, dashes))
        self.painter.drawLine(QLineF(*start, *(end - 0.8 * along)))
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawPolygon(
            [QPointF(*corner) for corner in (end, neck + across, neck - across)]
        )

    def right_angle(self, corner: Floats, towards: Floats, colour: Colour) -> None:
        """The small square where the line from `towards` meets another at `corner`."""
        start, end = self.viewport.to_pixels(np.array([corner, towards]))
        length = float(np.hypot(*(end - start)))
        if length > 12 * self.zoom:
            up = (end - start) / length * 8 * self.zoom
            side = np.array([-up[1], up[0]])
            self.stroke([self.viewport.to_data(start + np.array([up, up + side, side]))], colour)

    def markers(self, points: Floats, marker: Marker) -> None:
        pixels = self._near(points.reshape(-1, 2))
        if self.is_vector:
            marker.draw(self.painter, pixels.tolist())
            return
        image, draw = sprite(marker, self.ratio), self.painter.drawImage
        corners = (np.floor(pixels * self.ratio) - image.width() // 2) / self.ratio
        for x, y in corners.tolist():
            draw(QPointF(x, y), image)

    def rings(self, points: Floats, size: float, colour: str, width: float = 1.5) -> None:
        self.markers(points, Marker(0, size * self.zoom, None, colour, width * self.zoom))

    def write(self, pixels: QRectF, text: str, colour: str, size: float = 12) -> None:
        write(self.painter, pixels, text, self.look.font(size), colour, CENTRE)

    def handle(self, point: Floats, colour: str) -> None:
        """A knob that can be dragged."""
        self.markers(point, Marker(0, 10 * self.zoom, self.theme.paper, colour, 2 * self.zoom))

    def _near(self, points: Floats) -> Floats:
        pixels = self.viewport.to_pixels(points)
        return np.minimum(np.maximum(pixels, -_FAR, out=pixels), _FAR, out=pixels)

    def _polygons(self, paths: Iterable[Floats]) -> Iterator[QPolygonF]:
        """Converted all at once, since a vote's regions are hundreds of short paths."""
        if paths := [path for path in paths if len(path)]:
            whole, start = arrayToQPolygonF(*self._near(np.concatenate(paths)).T), 0
            for path in paths:
                yield whole if len(paths) == 1 else QPolygonF(whole.mid(start, len(path)))
                start += len(path)


@lru_cache(maxsize=256)
def _pen(colour: str, width: float, dashes: tuple[float, ...]) -> QPen:
    pen = QPen(QColor(colour), width)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashes:
        pen.setDashPattern(list(dashes))
    return pen
