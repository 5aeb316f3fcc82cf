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
                drawing = _renderer(self._latex, self._look.theme.ink)
                size = drawing.viewBoxF().size()
                size *= min(
                    self._look.zoom, self.width() / size.width(), self.height() / size.height()
                )
                top = (self.height() - size.height()) / 2
                drawing.render(painter, QRectF(0, top, size.width(), size.height()))

    def _load(self) -> None:
        Formula.typesetter_wanted_later = False
        self.update()


@lru_cache(maxsize=128)
def _renderer(latex: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(typeset(latex, _SIZE, colour).encode())
