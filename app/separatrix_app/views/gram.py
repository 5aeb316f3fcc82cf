"""The Gram matrix, with α and the weights that they give."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from separatrix.arrays import Floats, Integers, even_sample
from separatrix.frame import Frame
from separatrix.learners.base import Ability
from separatrix.learners.dual_perceptron import DualPerceptron
from separatrix.notation import number, subscript, vector
from separatrix_app.drawing.lettering import CENTRE, write
from separatrix_app.drawing.look import tint
from separatrix_app.drawing.sheet import Sheet, Viewport
from separatrix_app.session import Session
from separatrix_app.views.base import Chart

MOST_NUMBERED, MOST_SHOWN = 8, 40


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
        learner, problem, look, theme = (
            frame.learner,
            frame.setup.problem,
            self.session.look,
            self.session.look.theme,
        )
        assert isinstance(learner, DualPerceptron) and frame.alpha is not None
        points = even_sample(len(problem), MOST_SHOWN)
        if frame.state.point is not None:
            points[min(points.searchsorted(frame.state.point), len(points) - 1)] = frame.state.point
        self.rows = np.array([problem.dataset_row(point) for point in points.tolist()])
        self.matrix, size = learner.gram(points, points), len(points)
        alpha = frame.alpha.max(axis=0)[self.rows]

        entry = "xᵢ·xⱼ" if learner.has_weights else "k(xᵢ, xⱼ)"
        sample = f", for {size} of {len(problem):,} points" if size < len(problem) else ""
        self.headline(painter, rect, f"Gᵢⱼ = {entry}{sample}", bold=True)
        if frame.weights is not None and problem.is_binary and frame.bias is not None:
            self.headline(
                painter,
                rect,
                f"w = Σ α·t·x = {vector(frame.weights[0], 4)},  b = {number(frame.bias[0])}",
            )
        area = rect.adjusted(26 * look.zoom, 20 * look.zoom, -52 * look.zoom, -8 * look.zoom)
        area.setHeight(min(area.height(), 46 * look.zoom * size, area.width()))
        sheet = Sheet(
            painter, self.plots.setdefault("matrix", Viewport(area, (0, size, -size, 0))), look
        )
        width, height = area.width() / size, area.height() / size

        def cell(row: float, column: float, across: float = width) -> QRectF:
            return QRectF(area.left() + column * width, area.top() + row * height, across, height)

        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        shades = np.round(20 * self.matrix / (np.abs(self.matrix).max() or 1)).astype(int)
        colours = {
            s: tint(
                theme.weight if s > 0 else theme.good,
                abs(s) / (45 if size <= MOST_NUMBERED else 24),
            )
            for s in range(-20, 21)
        }
        for row, shade_row in enumerate(shades.tolist()):
            for column, shade in enumerate(shade_row):
                if shade:
                    painter.fillRect(cell(row, column), colours[shade])
        beside = 46 * look.zoom
        write(
            painter,
            QRectF(area.right() + 6, area.top() - 18 * look.zoom, beside, 18 * look.zoom),
            "α",
            look.font(12, True),
            theme.ink,
            CENTRE,
        )
        for row, index in enumerate(self.rows.tolist()):
            bar = cell(row, size, beside * alpha[row] / (alpha.max() or 1)).translated(6, 0)
            colour = look.class_colour(frame.dataset.classes[frame.dataset.labels[index]].mark)
            painter.fillRect(bar, tint(colour, 0.3 if size <= MOST_NUMBERED else 0.9))
            if size <= MOST_NUMBERED:
                font, name = look.font(12 if size < 6 else 10), f"x{subscript(index + 1)}"
                for column, value in enumerate(self.matrix[row].tolist()):
                    write(
                        painter,
                        cell(row, column),
                        number(value, 4 if size < 5 else 2),
                        font,
                        theme.ink,
                        CENTRE,
                    )
                write(
                    painter,
                    cell(row, size, beside).translated(6, 0),
                    number(alpha[row]),
                    font,
                    theme.ink,
                    CENTRE,
                )
                write(
                    painter,
                    cell(row, 0, 26 * look.zoom).translated(-26 * look.zoom, 0),
                    name,
                    look.font(12),
                    colour,
                )
                write(
                    painter,
                    QRectF(
                        area.left() + row * width,
                        area.top() - 18 * look.zoom,
                        width,
                        18 * look.zoom,
                    ),
                    name,
                    look.font(12),
                    colour,
                    CENTRE,
                )
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for lit, colour in ((frame.point, theme.ink), (self.session.hover, theme.accent)):
            for row in np.flatnonzero(self.rows == lit).tolist():
                painter.setPen(sheet.pen(colour, 2 if size <= MOST_NUMBERED else 1))
                painter.drawRect(cell(row, 0, area.width() + beside + 6))
