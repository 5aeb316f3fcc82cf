"""A table's text drawn onto a page."""

from PySide6.QtCore import QAbstractItemModel, QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from separatrix_app.drawing.look import Look
from separatrix_app.drawing.text import CENTRE, write

ROW_HEIGHT = 21


def rows_that_fit(rect: QRectF) -> int:
    return max(int(rect.height() / ROW_HEIGHT) - 1, 1)


def draw_table(
    painter: QPainter,
    rect: QRectF,
    look: Look,
    model: QAbstractItemModel,
    rows: range,
    columns: list[int],
) -> None:
    lines = [[model.headerData(column, Qt.Orientation.Horizontal) for column in columns]]
    lines += [[model.index(row, column).data() or "" for column in columns] for row in rows]
    font = look.font(12)
    widths = [
        max(map(QFontMetricsF(font).horizontalAdvance, cells)) + 20
        for cells in zip(*lines, strict=True)
    ]
    for index, line in enumerate(lines):
        cell = QRectF(rect.left(), rect.top() + index * ROW_HEIGHT, 0, ROW_HEIGHT)
        for text, width in zip(line, widths, strict=True):
            cell = QRectF(cell.right(), cell.top(), width * rect.width() / sum(widths), ROW_HEIGHT)
            write(painter, cell, text, font, look.theme.ink if index else look.theme.muted, CENTRE)
    painter.setPen(QColor(look.theme.border))
    painter.drawLine(
        QLineF(rect.left(), rect.top() + ROW_HEIGHT, rect.right(), rect.top() + ROW_HEIGHT)
    )
