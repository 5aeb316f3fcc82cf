"""The loss and the error counts, step by step."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from separatrix.arrays import Floats
from separatrix.frame import Frame
from separatrix.notation import number
from separatrix.readings.ledger import Entry, curve_stride
from separatrix_app.drawing.axes import draw_axes
from separatrix_app.drawing.markers import Marker
from separatrix_app.drawing.sheet import DASHED
from separatrix_app.drawing.text import RIGHT, write
from separatrix_app.session import Session
from separatrix_app.views.base import Chart, padded


class CurvesView(Chart):
    name, title = "curves", "Curves"
    tip = "The loss and the errors at each step. Click to go to a step."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.entries: list[Entry] = []
        self._stride = 1

    @classmethod
    def applies(cls, frame: Frame) -> bool:
        return not frame.learner.stages

    @classmethod
    def leads(cls, frame: Frame) -> bool:
        return True

    def refresh(self) -> None:
        run = self.session.timeline.run
        self.entries = self.session.ledger.curve(run.reached, "curves") if run else []
        self._stride = curve_stride(run.reached if run else 0)
        self.update()

    def press(self, plot: str, place: Floats) -> None:
        self.session.timeline.go(min(round(place[0]), self.entries[-1].step if self.entries else 0))

    def row_at(self, plot: str, place: Floats) -> int | None:
        return next((entry.point for entry in self.entries if entry.step == round(place[0])), None)

    def draw(self, painter: QPainter, rect: QRectF, frame: Frame) -> None:
        look, theme = self.session.look, self.session.look.theme
        table = np.array(
            [(e.step, e.loss, e.train_errors, e.test_errors) for e in self.entries], float
        ).reshape(-1, 4)
        half = (rect.height() - 14 * look.zoom) / 2
        upper = QRectF(rect.left(), rect.top(), rect.width(), half)
        loss = "" if frame.loss is None else f": {number(frame.loss)}"
        self.headline(painter, upper, frame.learner.loss_name + loss, theme.weight, bold=True)
        self._plot("loss", painter, upper, frame, table[:, [0, 1]], [theme.weight])

        lower = QRectF(rect.left(), upper.bottom(), rect.width(), half)
        if frame.test_errors is not None:
            line = QRectF(lower.left(), lower.top(), lower.width(), 17 * look.zoom)
            write(
                painter,
                line,
                f"Held out (dashed): {frame.test_errors:,}",
                look.font(12, True),
                theme.accent,
                RIGHT,
            )
        self.headline(
            painter, lower, f"Training errors: {frame.train_errors:,}", theme.bad, bold=True
        )
        self._plot("errors", painter, lower, frame, table[:, [0, 2, 3]], [theme.bad, theme.accent])
        if self._stride > 1:
            line = QRectF(rect.left(), rect.top(), rect.width(), 17 * look.zoom)
            write(painter, line, f"1 step in {self._stride:,}", look.font(11), theme.muted, RIGHT)
        write(
            painter,
            QRectF(rect.left(), lower.bottom() - 1, rect.width(), 15 * look.zoom),
            "step",
            look.font(11),
            theme.muted,
        )

    def _plot(
        self,
        name: str,
        painter: QPainter,
        rect: QRectF,
        frame: Frame,
        table: Floats,
        colours: list[str],
    ) -> None:
        look, values = self.session.look, table[:, 1:]
        tallest = values[np.isfinite(values)].max(initial=0) or 1
        box = (*padded(0, max(table[:, 0].max(initial=0), 5), 0.025), *padded(0, tallest, 0.09))
        area = rect.adjusted(38 * look.zoom, 2, 0, -4 * look.zoom)
        sheet = self.plot(name, painter, area, box)
        draw_axes(
            sheet,
            spacing=(48, 20),
            least_steps=(1, name == "errors"),
            shown=(name == "errors", True),
        )
        with sheet:
            for entry in self.entries if self.session.hover is not None else ():
                if entry.point == self.session.hover:
                    sheet.rule(entry.step, look.theme.accent, 2)
            sheet.rule(frame.step, look.theme.muted)
            for index, colour in enumerate(colours):
                path = table[np.isfinite(values[:, index])][:, [0, index + 1]]
                # Steps that are still being worked out leave a gap, not a false trend.
                known = np.split(path, np.flatnonzero(np.diff(path[:, 0]) > self._stride) + 1)
                sheet.stroke(known, colour, 1.7 if len(path) < 60 else 1, DASHED if index else ())
                dot = Marker(0, 8 * look.zoom, colour, look.theme.paper, 1)
                sheet.markers(path[path[:, 0] == frame.step], dot)
                if len(path) <= 30:
                    sheet.markers(
                        path, dot._replace(size=4 * look.zoom, edge=colour, edge_width=0.1)
                    )
