"""A typeset formula."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from separatrix.typesetting import typeset
from separatrix_app.drawing.look import Look
from separatrix_app.faults import guarded

_SIZE = 18
# The typesetter takes a moment to load, which should not delay the window's first paint.
_LOAD_DELAY_MS = 60


class Formula(QWidget):
    typesetter_wanted_later = True

    def __init__(self) -> None:
        super().__init__()
        self._latex, self._look = "", Look()
        self.hide()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_formula(self, latex: str, look: Look) -> None:
        if (latex, look) != (self._latex, self._look):
            self._latex, self._look = latex, look
            self.setAccessibleName(f"Formula: {latex}")
            self.setVisible(bool(latex))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, round(44 * self._look.zoom))

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        if Formula.typesetter_wanted_later:
            QTimer.singleShot(_LOAD_DELAY_MS, self, self._load)
        elif self._latex:
            with QPainter(self) as painter:
                draw_formula(painter, QRectF(self.rect()), self._latex, self._look)

    def _load(self) -> None:
        Formula.typesetter_wanted_later = False
        self.update()


def draw_formula(painter: QPainter, rect: QRectF, latex: str, look: Look) -> None:
    drawing = _renderer(latex, look.theme.ink)
    size = drawing.viewBoxF().size()
    size *= min(look.zoom, rect.width() / size.width(), rect.height() / size.height())
    top = rect.center().y() - size.height() / 2
    drawing.render(painter, QRectF(rect.left(), top, size.width(), size.height()))


@lru_cache(maxsize=128)
def _renderer(latex: str, colour: str) -> QSvgRenderer:
    # Qt's SVG and PDF writers turn "no stroke" into a black one, but respect a clear one.
    drawing = typeset(latex, _SIZE, colour).replace(
        "<svg", '<svg stroke="#000" stroke-opacity="0"', 1
    )
    return QSvgRenderer(drawing.encode())
