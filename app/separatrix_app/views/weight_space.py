"""The loss over (w₁, w₂) at the current bias, with the path that training took."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QVBoxLayout

from separatrix.arrays import Floats
from separatrix.frame import Frame
from separatrix.geometry.polygons import segment
from separatrix.learners.base import Ability
from separatrix.notation import number
from separatrix.readings.landscape import Landscape, has_landscape
from separatrix.view import Box
from separatrix_app.controls import described
from separatrix_app.drawing.axes import draw_axes, tick_step
from separatrix_app.drawing.lettering import Lettering, Line
from separatrix_app.drawing.look import tint
from separatrix_app.drawing.markers import Marker
from separatrix_app.drawing.sheet import Sheet
from separatrix_app.session import Session
from separatrix_app.views.base import Chart

BANDS, MOST_CONSTRAINTS = 9, 60


class WeightSpaceView(Chart):
    name, title = "weight_space", "Weights"
    tip = "The loss over the weights, and training's path. Click to start from there."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.path = np.empty((0, 2))
        self.landscape: Landscape | None = None
        self.counts = described(
            QCheckBox("Count the errors instead"),
            "Count the errors",
            "The count is flat between the lines, so it gives no slope to walk down.",
        )
        self.counts.clicked.connect(lambda on: session.set_view(count_errors=on))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 0, 0, 3)
        layout.addStretch()
        layout.addWidget(self.counts)

    @classmethod
    def applies(cls, frame: Frame) -> bool:
        return has_landscape(frame)

    def refresh(self) -> None:
        frame = self.session.frame
        entries = self.session.ledger.curve(frame.step, "path") if frame else []
        rows = [entry.coefficients[0, :2] for entry in entries if entry.coefficients is not None]
        self.path = np.array(rows).reshape(len(rows), -1) if rows else np.empty((0, 2))
        self.counts.setChecked(self.session.view.count_errors)
        self.update()

    def press(self, plot: str, place: Floats) -> None:
        if self.landscape and self.landscape.setup.can(Ability.START):
            weights = [float(f"{weight:.3g}") for weight in place]
            self.session.edit_settings("Set the start", start=[*weights, self.landscape.bias])

    def row_at(self, plot: str, place: Floats) -> int | None:
        landscape = self.landscape
        if landscape is None or not self._shows_constraints(landscape):
            return None
        lines = landscape.constraints
        steepness = np.hypot(*(lines[:, :2] / self.plots[plot].scale).T)
        pixels = np.abs(lines[:, :2] @ place + lines[:, 2]) / np.maximum(steepness, 1e-300)
        return (
            landscape.setup.problem.dataset_row(int(pixels.argmin())) if pixels.min() < 5 else None
        )

    def draw(self, painter: QPainter, rect: QRectF, frame: Frame) -> None:
        look = self.session.look
        theme = self.session.look.theme
        counting = self.session.view.count_errors
        assert (
            frame.working_classifier is not None and frame.working_classifier.hyperplane is not None
        )
        row = frame.working_classifier.hyperplane
        bias, name = float(row[-1]), "Mistakes" if counting else frame.learner.loss_name
        self.headline(painter, rect, f"{name}, in the slice b = {number(bias, 4)}", bold=True)
        area = rect.adjusted(52 * look.zoom, 4, 0, -34 * look.zoom - 8)
        box = self.landscape.box if self.landscape and self.is_held else self._box(frame, area)
        landscape = self.landscape = self.cache.get(
            "slice", (frame.setup,), (bias, box), lambda: Landscape(frame.setup, bias, box)
        )
        sheet = self.plot("weights", painter, area, box)
        draw_axes(sheet, ("", "w₂"), (48, 30))
        with sheet:
            text = Lettering(sheet)
            text.note("bottom right", Line("w₁"))
            for depth, rings in self.cache.get(
                "bands", (landscape,), counting, lambda: _bands(landscape, counting)
            ):
                sheet.fill(rings, tint(theme.weight, 0.42 * depth))
            if frame.setup.can(Ability.MISTAKE_DRIVEN):
                self._draw_constraints(sheet, text, frame, landscape)
            if len(landscape.constraints) < len(frame.setup.problem):
                text.note(
                    "top left",
                    Line(f"shaded from {len(landscape.constraints)} points", theme.muted, 11),
                )
            sheet.stroke([self.path], theme.ink, 1.5 if len(self.path) < 60 else 1)
            sheet.markers(
                self.path[:1] if len(self.path) > 40 else self.path,
                Marker(0, 5 * look.zoom, theme.ink, theme.paper, 0.5),
            )
            sheet.handle(row[:2], theme.ink)
            text.finish()

    def _box(self, frame: Frame, area: QRectF) -> Box:
        """Around zero and the path, in round sizes, so that it seldom changes."""
        problem = frame.setup.plain_problem
        aspect = np.array([area.width(), area.height()]) / min(area.width(), area.height())
        units = np.array([1, self.session.plane.stretch])
        reach = np.abs(self.path / units).max(initial=0)
        summed = frame.setup.can(Ability.MISTAKE_DRIVEN)
        reach = reach or (problem.reach[0] if summed else 2 / (problem.reach[0] or 1)) or 1
        step = tick_step(float(np.clip(reach, 1e-200, 1e200)), 3, 1)
        across, up = (np.ceil(1.4 * min(reach, 1e200) / step) * step * aspect * units).tolist()
        return -across, across, -up, up

    def _shows_constraints(self, landscape: Landscape) -> bool:
        return (
            landscape.setup.can(Ability.MISTAKE_DRIVEN)
            and len(landscape.setup.problem) <= MOST_CONSTRAINTS
        )

    def _draw_constraints(
        self, sheet: Sheet, text: Lettering, frame: Frame, landscape: Landscape
    ) -> None:
        theme, problem, dataset = sheet.theme, frame.setup.problem, frame.dataset
        for point in range(len(problem) if self._shows_constraints(landscape) else 0):
            colour = sheet.look.class_colour(
                dataset.classes[dataset.labels[problem.dataset_row(point)]].mark
            )
            if (ends := segment(landscape.constraints[point], sheet.box)) is not None:
                sheet.stroke([ends], tint(colour, 0.9 if len(problem) < 12 else 0.4))
        if not self._shows_constraints(landscape):
            text.note(
                "bottom left",
                Line(f"point lines: up to {MOST_CONSTRAINTS} points", theme.muted, 11),
            )
        if landscape.solutions:
            region = np.array(landscape.solutions)
            sheet.fill([region], tint(theme.good, 0.4))
            text.label(region.mean(axis=0), Line("solutions", theme.good, 11, bold=True))
        else:
            text.note("top right", Line("no solution in view at this b", theme.muted, 11))
        for row, colour in ((frame.point, theme.weight), (self.session.hover, theme.accent)):
            if row is not None and (chosen := problem.point_at(row)) is not None:
                ends = segment(landscape.constraints_of(slice(chosen, chosen + 1))[0], sheet.box)
                sheet.stroke([] if ends is None else [ends], colour, 2.2)


def _bands(landscape: Landscape, counting: bool) -> list[tuple[float, list[Floats]]]:
    """Filled levels, closer together near the bottom, where the shape matters."""
    grid, losses = landscape.surface(counting)
    low, span = losses.min(), np.ptp(losses)
    if not 0 < span < np.inf:
        return []
    levels = low + span * np.linspace(0.02, 1.001, BANDS + 1) ** (1 if counting else 2)
    if counting:
        levels = np.unique(np.append(np.floor(levels), low)) + 0.5
    bands = list(pairwise(levels.tolist()))
    return [
        ((index + 1) / len(bands), grid.band(losses, *band)) for index, band in enumerate(bands)
    ]
