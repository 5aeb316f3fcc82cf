"""The classes' histograms along the projection axis, and J against the axis's angle."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QHBoxLayout

from separatrix.arrays import Floats
from separatrix.frame import Frame
from separatrix.notation import number
from separatrix.readings.projection import (
    Projection,
    angle_of,
    best_angle,
    can_turn,
    criterion_by_angle,
    means_axis,
    project,
)
from separatrix_app.controls import button
from separatrix_app.drawing.axes import draw_axes
from separatrix_app.drawing.lettering import Lettering, Line
from separatrix_app.drawing.look import tint
from separatrix_app.drawing.markers import class_marker
from separatrix_app.drawing.sheet import DASHED
from separatrix_app.faults import guarded
from separatrix_app.session import Session
from separatrix_app.views.base import Chart

_ANGLES = np.linspace(0, 180, 361)


class ProjectionView(Chart):
    name, title = "projection", "Projection"
    tip = "Drag in the histogram to move the threshold, and in the plot of J to turn the axis."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pressed: Projection | None = None
        self.back = button(
            "Reset",
            "Put the axis and the trial threshold back.",
            lambda: session.set_view(angle=None, cut=None),
            "small",
        )
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 3, 10, 0)
        layout.addWidget(self.back, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)

    @classmethod
    def leads(cls, frame: Frame) -> bool:
        return bool(frame.learner.stages)

    @property
    def projection(self) -> Projection | None:
        session = self.session
        return project(session.frame, session.plane, session.view) if session.frame else None

    def refresh(self) -> None:
        self._pressed = self._pressed if self.is_held else None
        self.back.setVisible((self.session.view.angle, self.session.view.cut) != (None, None))
        self.update()

    def press(self, plot: str, place: Floats) -> None:
        projection = self._pressed = self.projection or self._pressed
        if plot == "angle":
            self.session.set_view(angle=round(float(place[0]), 1))
        elif projection and projection.threshold is not None:
            self._cut(projection, projection.cut_at(place[0]))

    def _cut(self, projection: Projection, cut: float) -> None:
        if projection.sets_threshold:
            self.session.edit_settings("Move threshold", threshold="by-hand", cut=cut)
        else:
            self.session.set_view(cut=cut)

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down turn the axis; with Shift they move the threshold."""
        way = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        projection, frame = self.projection, self.session.frame
        if way is None or projection is None or frame is None:
            event.ignore()
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            if projection.threshold is not None:
                self._cut(
                    projection, round(projection.cut_at(projection.threshold) + 0.05 * way, 3)
                )
        elif can_turn(frame):
            self.session.set_view(
                angle=round(angle_of(self.session.plane, projection.axis.direction)) + 2.0 * way
            )

    def row_at(self, plot: str, place: Floats) -> int | None:
        projection = self.projection
        if plot != "histogram" or projection is None:
            return None
        gaps = np.abs(projection.axis.positions - place[0]) * self.plots[plot].scale[0]
        return projection.axis.problem.dataset_row(int(gaps.argmin())) if gaps.min() < 5 else None

    def draw(self, painter: QPainter, rect: QRectF, frame: Frame) -> None:
        projection, look = self.projection, self.session.look
        if not frame.learner.is_revealed(frame.state, "direction"):
            self.say(painter, rect, "Step on: there is no direction yet.")
            return
        if projection is None:
            self.say(painter, rect, "The class means coincide: no direction parts them.")
            return
        axis = projection.axis
        between, within = (number(part, 4) for part in axis.criterion_parts)
        verb = "wrong" if projection.sets_threshold else "would be wrong"
        wrong = "" if projection.errors is None else f", {projection.errors:,} {verb}"
        self.headline(painter, rect, projection.name + wrong, bold=True)
        self.headline(
            painter,
            rect,
            f"‖w‖ = 1:  J = between / within = {between} / {within} = {number(axis.criterion, 4)}",
        )
        turns = can_turn(frame)
        upper = QRectF(
            rect.left(), rect.top() + 4, rect.width(), rect.height() * (0.54 if turns else 0.98)
        )
        self._draw_histogram(
            painter, upper.adjusted(30 * look.zoom, 0, 0, -22 * look.zoom), frame, projection
        )
        if turns:
            lower = QRectF(upper.bottomLeft(), rect.bottomRight())
            self._draw_angles(
                painter, lower.adjusted(30 * look.zoom, 2, 0, -20 * look.zoom), projection
            )

    def _draw_histogram(
        self, painter: QPainter, area: QRectF, frame: Frame, projection: Projection
    ) -> None:
        look, theme, axis = self.session.look, self.session.look.theme, projection.axis
        edges, counts = axis.histogram
        box = (edges[0], edges[-1], -0.14 * counts.max(), 1.2 * counts.max())
        sheet = self.plot("histogram", painter, area, box)
        draw_axes(sheet, spacing=(52, 24), least_steps=(0, 1))
        with sheet:
            for label, heights, mean in zip(
                frame.setup.classes.tolist(), counts, axis.means, strict=True
            ):
                mark = frame.dataset.classes[label].mark
                outline = np.column_stack([np.repeat(edges, 2), np.pad(np.repeat(heights, 2), 1)])
                used = np.flatnonzero(outline[:, 1])
                outline = outline[used[0] - 1 : used[-1] + 2]
                sheet.fill([outline], tint(look.class_colour(mark), 0.35))
                sheet.stroke([outline], look.class_colour(mark))
                sheet.markers(np.array([mean, box[2] / 2]), class_marker(look, mark, 8))
            if projection.threshold is not None:
                sheet.rule(projection.threshold, theme.ink, 1.8)
                sheet.handle(np.array([projection.threshold, 1.08 * counts.max()]), theme.ink)
            hover = self.session.hover
            if hover is not None and (point := axis.problem.point_at(hover)) is not None:
                sheet.rule(axis.positions[point], theme.accent, 2)

    def _draw_angles(self, painter: QPainter, area: QRectF, projection: Projection) -> None:
        theme = self.session.look.theme
        plane = self.session.plane
        problem = projection.axis.problem
        best = best_angle(problem, plane) % 180
        angles = np.sort(np.append(_ANGLES, best))
        curve = np.column_stack([angles, criterion_by_angle(problem, plane, angles)])
        top = curve[:, 1].max() or 1
        sheet = self.plot("angle", painter, area, (0, 180, 0, 1.12 * top))
        draw_axes(sheet, spacing=(1, 24), least_steps=(45, 0), suffix="°")
        with sheet:
            text = Lettering(sheet)
            sheet.stroke([curve], theme.weight, 1.7)
            text.obstacles = sheet.viewport.to_pixels(curve[::4])
            marks = [(best, "Fisher" if plane.dimension == 2 else "best here", 0.92)]
            if problem.is_binary:
                marks.append((angle_of(plane, means_axis(problem)) % 180, "class means", 0.5))
            for angle, name, height in marks:
                sheet.rule(angle, theme.muted, 1, DASHED)
                text.label(np.array([angle, height * top]), Line(name, theme.muted, 11), gap=8)
            if plane.contains(projection.axis.direction[None]):
                angle = angle_of(plane, projection.axis.direction) % 180
                sheet.handle(np.array([angle, np.interp(angle, *curve.T)]), theme.weight)
            spot = np.array([best + (75 if best < 90 else -75), 0.9 * top])
            text.label(spot, Line("J by angle", theme.weight, 11, bold=True), gap=0)
            text.finish()
