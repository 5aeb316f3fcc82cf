"""The Gram matrix, with α and the weights that they give."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from separatrix.arrays import Floats, Integers, even_sample
from separatrix.frame import Frame
from separatrix.learners.base import Ability
from separatrix.learners.dual_perceptron import DualPerceptron
from separatrix.notation import number, subscript, vector
from separatrix_app.drawing.look import tint
from separatrix_app.drawing.sheet import Sheet
from separatrix_app.session import Session
from separatrix_app.views.base import Chart

MOST_NUMBERED, MOST_SHOWN = 8, 40
NAME_WIDTH, ALPHA_WIDTH = 26, 46


class GramView(Chart):
    name, title = "gram", "Gram"
    tip = "The inner products of the points. The row that this step used is lit."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rows: Integers = np.arange(0)  # the dataset's, as shown
        self.matrix: Floats = np.empty((0, 0))

    @classmethod
    def applies(cls, frame: Frame) -> bool:
        return frame.setup.can(Ability.GRAM)

    leads = applies

    def row_at(self, plot: str, place: Floats) -> int | None:
        return int(self.rows[min(int(-place[1]), len(self.rows) - 1)])

    def draw(self, painter: QPainter, rect: QRectF, frame: Frame) -> None:
        self._sample(frame)
        size, total, zoom = len(self.rows), len(frame.setup.problem), self.session.look.zoom
        entry = "xᵢ·xⱼ" if frame.learner.has_weights else "k(xᵢ, xⱼ)"
        sample = f", for {size} of {total:,} points" if size < total else ""
        self.headline(painter, rect, f"Gᵢⱼ = {entry}{sample}", bold=True)
        if frame.coefficients is not None and frame.setup.problem.is_binary:
            weights, bias = vector(frame.coefficients[0, :-1], 4), number(frame.coefficients[0, -1])
            self.headline(painter, rect, f"w = Σ α·t·x = {weights},  b = {bias}")
        area = rect.adjusted(NAME_WIDTH * zoom, 20 * zoom, -(ALPHA_WIDTH + 6) * zoom, -8 * zoom)
        area.setHeight(min(area.height(), 46 * zoom * size, area.width()))
        sheet = self.plot("matrix", painter, area, (0, size, -size, 0))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._draw_matrix(sheet)
        self._draw_alpha_and_names(sheet, frame)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for lit, colour in (
            (frame.point, sheet.theme.ink),
            (self.session.hover, sheet.theme.accent),
        ):
            for row in np.flatnonzero(self.rows == lit).tolist():
                painter.setPen(sheet.pen(colour, 2 if self._is_small else 1))
                painter.drawRect(_cell(sheet, row, 0).united(_beside(sheet, row)))

    @property
    def _is_small(self) -> bool:
        return len(self.rows) <= MOST_NUMBERED

    def _sample(self, frame: Frame) -> None:
        """Choose the points to show, always with the one that this step learnt from."""
        assert isinstance(frame.learner, DualPerceptron)
        problem, active = frame.setup.problem, frame.state.point
        points = even_sample(len(problem), MOST_SHOWN)
        if active is not None:
            points[min(points.searchsorted(active), len(points) - 1)] = active
        self.rows = np.array([problem.dataset_row(point) for point in points.tolist()])
        self.matrix = frame.learner.gram(points, points)

    def _draw_matrix(self, sheet: Sheet) -> None:
        theme, roomy = sheet.theme, len(self.rows) < 5
        depth = (0.45 if self._is_small else 0.85) / (np.abs(self.matrix).max() or 1)
        for (row, column), value in np.ndenumerate(self.matrix):
            cell = _cell(sheet, row, column)
            colour = theme.weight if value > 0 else theme.good
            sheet.painter.fillRect(cell, tint(colour, abs(value) * depth))
            if self._is_small:
                sheet.write(cell, number(value, 4 if roomy else 2), theme.ink, 12 if roomy else 10)

    def _draw_alpha_and_names(self, sheet: Sheet, frame: Frame) -> None:
        assert frame.alpha is not None
        alpha, dataset, zoom = frame.alpha.max(axis=0)[self.rows], frame.dataset, sheet.zoom

        def over(cell: QRectF) -> QRectF:
            return QRectF(cell.left(), sheet.rect.top() - 18 * zoom, cell.width(), 18 * zoom)

        sheet.write(over(_beside(sheet, 0)), "α", sheet.theme.ink)
        for row, index in enumerate(self.rows.tolist()):
            colour = sheet.look.class_colour(dataset.classes[dataset.labels[index]].mark)
            bar = _beside(sheet, row)
            bar.setWidth(bar.width() * alpha[row] / (alpha.max() or 1))
            sheet.painter.fillRect(bar, tint(colour, 0.3 if self._is_small else 0.9))
            if self._is_small:
                name, left = f"x{subscript(index + 1)}", _cell(sheet, row, 0)
                left.setRect(
                    left.left() - NAME_WIDTH * zoom, left.top(), NAME_WIDTH * zoom, left.height()
                )
                sheet.write(left, name, colour)
                sheet.write(over(_cell(sheet, 0, row)), name, colour)
                sheet.write(_beside(sheet, row), number(alpha[row]), sheet.theme.ink)


def _cell(sheet: Sheet, row: int, column: int) -> QRectF:
    width, height = sheet.rect.width() / sheet.box[1], sheet.rect.height() / sheet.box[1]
    return QRectF(
        sheet.rect.left() + column * width, sheet.rect.top() + row * height, width, height
    )


def _beside(sheet: Sheet, row: int) -> QRectF:
    """The place of a row's α."""
    cell = _cell(sheet, row, 0)
    return QRectF(
        sheet.rect.right() + 6 * sheet.zoom, cell.top(), ALPHA_WIDTH * sheet.zoom, cell.height()
    )
