"""What every linked view is."""

from typing import ClassVar

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from separatrix.arrays import Floats
from separatrix.frame import Frame
from separatrix.view import Box
from separatrix_app.drawing.cache import Cache
from separatrix_app.drawing.sheet import Sheet, Viewport
from separatrix_app.drawing.text import CENTRE, write
from separatrix_app.faults import guarded
from separatrix_app.session import Session
from separatrix_app.training.trainer import TRAINING


class LinkedView(QWidget):
    name: ClassVar[str]
    title: ClassVar[str]
    tip: ClassVar[str]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setAccessibleName(self.title)
        self.setAccessibleDescription(self.tip)
        self.setProperty("role", "paper")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)

    @classmethod
    def applies(cls, frame: Frame) -> bool:
        return True

    @classmethod
    def leads(cls, frame: Frame) -> bool:
        """Whether it is the view that best explains this classifier."""
        return False

    def refresh(self) -> None:
        """Called after each change while on screen."""
        self.update()

    def show_hover(self) -> None:
        self.update()

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        """Draw the view onto a page."""
        raise NotImplementedError


class Chart(LinkedView):
    """A view that is drawn. It remembers its plots, to turn the pointer into their coordinates."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cache = Cache()
        self.plots: dict[str, Viewport] = {}
        self._held: tuple[str, Viewport] | None = None
        self.setMouseTracking(True)
        self.setMinimumSize(240, 170)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def draw(self, painter: QPainter, rect: QRectF, frame: Frame) -> None:
        raise NotImplementedError

    def press(self, plot: str, place: Floats) -> None:
        """The left button is down on a plot; called again as it is dragged."""

    def row_at(self, plot: str, place: Floats) -> int | None:
        """The dataset row that this place stands for."""
        return None

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        self.plots, frame = {}, self.session.frame
        if frame is None or not self.applies(frame):
            loading = self.session.timeline.loading
            self.say(painter, rect, TRAINING if loading else "Nothing to show yet.")
            return
        zoom = self.session.look.zoom
        with np.errstate(all="ignore"):  # a diverging run is still drawn
            self.draw(painter, rect.adjusted(10 * zoom, 6 * zoom, -12 * zoom, -2 * zoom), frame)

    def plot(self, name: str, painter: QPainter, area: QRectF, box: Box) -> Sheet:
        self.plots[name] = Viewport(area, box)
        return Sheet(painter, self.plots[name], self.session.look)

    def say(self, painter: QPainter, rect: QRectF, text: str) -> None:
        look = self.session.look
        write(painter, rect, text, look.font(), look.theme.muted, CENTRE)

    def headline(
        self, painter: QPainter, rect: QRectF, text: str, colour: str = "", bold: bool = False
    ) -> None:
        """Write a line at the top of the rectangle, and take it off the rectangle."""
        look = self.session.look
        line = QRectF(rect.left(), rect.top(), rect.width(), 17 * look.zoom)
        write(painter, line, text, look.font(12, bold), colour or look.theme.ink)
        rect.setTop(line.bottom())

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(painter, QRectF(self.rect()))

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            event.button() == Qt.MouseButton.LeftButton
            and self.session.frame
            and (plot := self._plot_under(event))
        ):
            self._held = plot, self.plots[plot]
            self.session.begin_gesture()
            self.mouseMoveEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = event.position().x(), event.position().y()
        # A drag goes on even while a slow refit leaves nothing to draw.
        if self._held and self.session.in_gesture:
            name, viewport = self._held
            self.press(
                name, np.clip(viewport.to_data(pixel), viewport.box[::2], viewport.box[1::2])
            )
        elif (plot := self._plot_under(event)) and self.session.frame:
            self.session.set_hover(self.row_at(plot, self.plots[plot].to_data(pixel)))
        else:
            self.session.set_hover(None)

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None
        self.session.end_gesture()
        self.update()

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self.session.set_hover(None)

    @property
    def is_held(self) -> bool:
        return self._held is not None

    def _plot_under(self, event: QMouseEvent) -> str | None:
        under = (name for name, plot in self.plots.items() if plot.rect.contains(event.position()))
        return next(under, None)


def padded(low: float, high: float, share: float = 0.06) -> tuple[float, float]:
    """A range with some air, and never an empty one."""
    low, high = max(float(low), -1e300), min(float(high), 1e300)
    air = (
        max(share * (high - low), 1e-9 * max(-low, high))
        if high > low + 1e-290
        else max(abs(low) * 0.1, 1)
    )
    return low - air, high + air
