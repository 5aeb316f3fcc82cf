"""The canvas or a view as PNG, SVG or PDF, drawn by the same code that draws the screen."""

import io
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from shiboken6 import delete

from separatrix.errors import SettingError
from separatrix.notation import listing
from separatrix_app.canvas.figure import draw_figure, page_viewport
from separatrix_app.canvas.picture import Motion, Picture
from separatrix_app.drawing.cache import Cache
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.markers import class_marker
from separatrix_app.export.twin import SLICE
from separatrix_app.panels.transport import error_count
from separatrix_app.session import Session
from separatrix_app.views import VIEWS
from separatrix_app.views.base import LinkedView

if TYPE_CHECKING:
    from PIL.Image import Image

SLIDE_WIDTH = 1920
CANVAS_PAGE, VIEW_PAGE = QSize(960, 540), QSize(640, 360)


def subjects(session: Session) -> dict[str, str]:
    """What there can be a picture of: name -> title."""
    frame = session.frame
    views = {name: kind.title for name, kind in VIEWS.items() if frame and kind.applies(frame)}
    views.pop("predict", None)
    return {"canvas": "Canvas", **views}


class Drawing:
    def __init__(self, session: Session, subject: str = "canvas", with_step: bool = False) -> None:
        if subject not in subjects(session):
            choices = listing(subjects(session))
            raise SettingError(f"This classifier has no view {subject!r}. Choose from {choices}.")
        self._session, self._subject = session, subject
        self._cache, self._with_step = Cache(), with_step
        self.size = CANVAS_PAGE if subject == "canvas" else VIEW_PAGE

    def image(self, width: int = SLIDE_WIDTH) -> QImage:
        ratio = width / self.size.width()
        image = QImage(self.size * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        self._paint(image)
        image.setDevicePixelRatio(1)
        return image

    def bitmap(self, width: int = SLIDE_WIDTH) -> "Image":
        """The image as Pillow's, which any thread may encode."""
        from PIL.Image import frombytes

        image = self.image(width)
        return frombytes("RGB", (image.width(), image.height()), image.constBits(), "raw", "BGRX")

    def work_ahead(self) -> Iterator[float]:
        """Work out, in slices, the steps that a view's curves or table need."""
        while self._subject != "canvas":
            with self._view(SLICE) as view:
                view.refresh()
            if not self._session.ledger.busy:
                return
            self._session.ledger.wait(SLICE)
            yield 0.0

    def svg(self) -> bytes:
        def write(buffer: QBuffer) -> None:
            generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.1 has clipping
            generator.setOutputDevice(buffer)
            generator.setResolution(96)
            generator.setSize(self.size)
            generator.setViewBox(QRectF(QPoint(), self.size))
            generator.setTitle(self._session.scene.method.learner.title)
            generator.setDescription("Drawn by Separatrix")
            self._paint(generator)

        text = _collected(write).replace(
            b'font-family="Inter"', b'font-family="Inter, Helvetica, Arial, sans-serif"'
        )
        # Other renderers draw Qt's vector-effect as blobs, and XML forbids control characters.
        return re.sub(rb' ?vector-effect="[^"]*"|[\0-\10\13\14\16-\37]', b"", text)

    def pdf(self) -> bytes:
        def write(buffer: QBuffer) -> None:
            writer = QPdfWriter(buffer)
            writer.setResolution(96)
            writer.setCreator("Separatrix")
            writer.setPageSize(
                QPageSize(
                    QSizeF(self.size) * 0.75,
                    QPageSize.Unit.Point,
                    "",
                    QPageSize.SizeMatchPolicy.ExactMatch,
                )
            )
            writer.setPageMargins(QMarginsF())
            self._paint(writer)

        return _collected(write)

    def _paint(self, device: QPaintDevice) -> None:
        session, page = self._session, QRectF(QPoint(), self.size)
        with QPainter(device) as painter:
            painter.fillRect(page, session.look.theme.paper)
            if self._subject == "canvas":
                viewport = page_viewport(session, page)
                draw_figure(painter, page, viewport, session, self._cache, Motion(), self._annotate)
            else:
                self._paint_view(painter, page)

    def _annotate(self, picture: Picture) -> None:
        """What the window says around the canvas: the classes' names, and the step."""
        look, classes, frame = picture.sheet.look, picture.dataset.classes, self._session.frame
        for kind in classes if len(classes) <= 16 else ():
            key = picture.marker_key(class_marker(look, kind.mark))
            picture.text.note("top right", Line(kind.name[:40], key=key))
        if self._with_step and frame:
            picture.text.note(
                "bottom right",
                Line(f"step {frame.step:,}: {error_count(frame)}", size=14, bold=True),
            )

    def _paint_view(self, painter: QPainter, page: QRectF) -> None:
        with self._view(math.inf) as view:
            view.refresh()
            view.paint(painter, page)

    @contextmanager
    def _view(self, seconds: float) -> Iterator[LinkedView]:
        view = VIEWS[self._subject](self._session)
        try:
            with self._session.ledger.slices_of(seconds):
                yield view
        finally:
            delete(view)


def png(bitmap: "Image") -> bytes:
    content = io.BytesIO()
    bitmap.save(content, "PNG", compress_level=4)
    return content.getvalue()


def _collected(write: Callable[[QBuffer], object]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    write(buffer)
    return bytes(buffer.data().data())
