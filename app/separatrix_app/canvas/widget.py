"""The canvas: a pyqtgraph view that pans and zooms, showing the figure and feeding the tools."""

from contextlib import suppress

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent

import pyqtgraph as pg  # isort: skip  (it must find PySide6 already loaded)

from separatrix.arrays import Floats
from separatrix.geometry.plane import Plane
from separatrix_app.canvas.figure import draw_figure, page_viewport, wanted_box
from separatrix_app.canvas.glide import Glide
from separatrix_app.canvas.pointer import Pointer
from separatrix_app.canvas.tools import TOOLS, Gesture, pan
from separatrix_app.drawing.cache import Cache
from separatrix_app.drawing.sheet import Sheet, Viewport
from separatrix_app.faults import guarded
from separatrix_app.session import Session

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Canvas(pg.PlotWidget):  # type: ignore[misc]
    painted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(enableMenu=False)
        self.setObjectName("canvas")
        self.setAccessibleName("Canvas")
        self.setAccessibleDescription(
            "Ctrl and the arrow keys move a pointer; Enter uses the tool there."
        )
        self.setMinimumSize(320, 260)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAcceptDrops(False)  # dropped files go to the window
        self.session, self.tool = session, TOOLS["point"]
        self.view_box = self.plotItem.vb
        self.pointer = Pointer(session, self.mapping, self.pan_by)
        self._cache, self._plot_rect = Cache(), QRectF()
        self._glide = Glide(self, session, self.viewport().update)
        self.motion = self._glide.motion
        self._gesture: Gesture | None = None
        self._framed_for: Plane | None = None
        # The figure draws its own axes, the same on screen and on paper.
        for side in ("left", "bottom"):
            self.plotItem.hideAxis(side)
        self.plotItem.hideButtons()
        self.view_box.disableAutoRange()
        self.view_box.sigRangeChangedManually.connect(self._remember_box)
        session.changed.connect(self._follow)
        session.reframed.connect(self._frame)
        session.restyled.connect(self._lay_out)
        session.hovered.connect(self.viewport().update)
        self._frame()

    def mapping(self) -> Viewport:
        (left, right), (bottom, top) = self.view_box.viewRange()
        return Viewport(self._plot_rect, (left, right, bottom, top))

    def set_tool(self, name: str) -> None:
        self.tool = TOOLS[name]
        if self.session.view.probe is not None and name != "probe":
            self.session.set_view(probe=None)
        self.viewport().update()

    def pan_by(self, pixels: Floats) -> None:
        x, y = (-pixels / self.mapping().scale).tolist()
        self.view_box.translateBy(x=x, y=y if self.session.plane.dimension > 1 else 0)
        self._remember_box()

    def zoom_by(self, factor: float) -> None:
        self.view_box.scaleBy((factor, factor if self.session.plane.dimension > 1 else 1))
        self._remember_box()

    def _follow(self) -> None:
        self._glide.follow()
        # A plane that turns with the weights is refitted until the user takes over.
        session = self.session
        framed = self._framed_for and self._framed_for.matches(session.plane)
        if session.view.box is None and self._gesture is None and not framed:
            self._frame()
        self.viewport().update()

    def _frame(self) -> None:
        session, plane = self.session, self.session.plane
        self._framed_for = plane
        if plane.columns and (plane.dimension <= 2 or session.view.plane == "columns"):
            session.remember_view(box=wanted_box(session), stretch=plane.stretch)
        self._lay_out()

    def _remember_box(self) -> None:
        self.session.remember_view(box=self.mapping().box)
        if self._gesture is None:  # margins that changed in mid-drag would make the view jump
            self.session.remember_view(box=wanted_box(self.session))
            self._lay_out()
        self.viewport().update()

    def _lay_out(self) -> None:
        plane, page = self.session.plane, QRectF(self.rect())
        viewport = page_viewport(self.session, page)
        rect, layout = viewport.rect, self.plotItem.layout
        layout.setContentsMargins(
            rect.left(), rect.top(), page.right() - rect.right(), page.bottom() - rect.bottom()
        )
        layout.activate()
        self.view_box.setMouseEnabled(y=plane.dimension > 1)
        self.view_box.setRange(xRange=viewport.box[:2], yRange=viewport.box[2:], padding=0)
        self._plot_rect = rect
        self.viewport().update()

    @guarded
    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "_framed_for" in vars(self):  # the base class resizes while it is being built
            self._lay_out()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        session, viewport = self.session, self.mapping()
        with QPainter(self.viewport()) as painter:
            draw_figure(painter, QRectF(self.rect()), viewport, session, self._cache, self.motion)
            with Sheet(painter, viewport, session.look) as sheet:
                self.pointer.draw(sheet, self.tool.radius)
        self.painted.emit()

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        self._drop_stale_gesture()
        if self._gesture is not None or not self.mapping().rect.contains(event.position()):
            return
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        pans = shifted or event.button() == Qt.MouseButton.MiddleButton
        self._press(event.position(), event.button() == Qt.MouseButton.RightButton, bool(pans))

    @guarded
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move(event.position())

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._gesture is not None and not event.buttons():
            self._move(event.position())
            self._release()

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self.pointer.pixel = None
        self.session.set_hover(None)
        self.viewport().update()

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        at = QPointF(*self.pointer.position)
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        way = _ARROWS.get(Qt.Key(event.key()))
        if way and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._move(at + QPointF(*way) * 12, by_keys=True)
        elif way and shifted:
            self.pan_by(-40.0 * np.array(way))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._press(at, shifted, pans=False)
            self._release()
        else:
            event.ignore()

    def _press(self, position: QPointF, other_class: bool, pans: bool) -> None:
        self.pointer.pixel = np.array([position.x(), position.y()])
        self.session.begin_gesture()
        self._gesture = pan(self.pointer) if pans else self.tool.press(self.pointer, other_class)
        next(self._gesture, None)

    def _move(self, position: QPointF, by_keys: bool = False) -> None:
        self._drop_stale_gesture()
        pixel, pointer = np.array([position.x(), position.y()]), self.pointer
        if pointer.pixel is not None and (pixel == pointer.pixel).all():
            return
        pointer.pixel, pointer.by_keys = pixel, by_keys
        if self._gesture is not None:
            _resume(self._gesture, held=True)
        else:
            self.viewport().setCursor(self.tool.hover(pointer))
        if self.tool.radius or by_keys:
            self.viewport().update()

    def _drop_stale_gesture(self) -> None:
        """A command or another scene has ended it, and the rows that it held may be gone."""
        if not self.session.in_gesture:
            self._gesture = None

    def _release(self) -> None:
        self._drop_stale_gesture()
        gesture, self._gesture = self._gesture, None
        try:
            if gesture is not None:
                _resume(gesture, held=False)
        finally:
            self.session.end_gesture()
        if self.session.view.box == self.mapping().box:  # it was panned
            self._remember_box()


def _resume(gesture: Gesture, held: bool) -> None:
    with suppress(StopIteration):
        gesture.send(held)
