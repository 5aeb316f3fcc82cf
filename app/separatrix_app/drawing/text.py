"""One line of plain text."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

LEFT, RIGHT, CENTRE = (
    int(side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip)
    for side in (
        Qt.AlignmentFlag.AlignLeft,
        Qt.AlignmentFlag.AlignRight,
        Qt.AlignmentFlag.AlignHCenter,
    )
)


def write(
    painter: QPainter, rect: QRectF, text: str, font: QFont, colour: str, align: int = LEFT
) -> None:
    """One line of plain text, shortened with an ellipsis if it does not fit."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    fitted = text
    if len(text) * font.pixelSize() > rect.width():  # measuring costs as much as drawing
        fitted = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, rect.width() + 1)
    painter.drawText(rect, align, fitted)
