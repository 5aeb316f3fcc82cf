"""A walk along w: the score, and what the sign and logistic activations make of it."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from separatrix.arrays import Floats, even_sample
from separatrix.frame import Frame
from separatrix.notation import number
from separatrix.readings.probe import probe, unit_normal
from separatrix.rules import softmax
from separatrix_app.canvas.picture import is_one_hyperplane
from separatrix_app.drawing.axes import draw_axes
from separatrix_app.drawing.markers import class_marker
from separatrix_app.drawing.sheet import DASHED
from separatrix_app.drawing.text import write
from separatrix_app.session import Session
from separatrix_app.views.base import Chart, padded

MOST_POINTS = 200


class ProfileView(Chart):
    name, title = "profile", "Profile"
    tip = "The score along w, under the sign and logistic activations."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rows = np.arange(0)
        self.places: Floats = np.empty((0, 2))  # each shown point's signed distance, and its t

    @classmethod
    def applies(cls, frame: Frame) -> bool:
        return is_one_hyperplane(frame)

    def row_at(self, plot: str, place: Floats) -> int | None:
        gaps = np.hypot(*((self.places - place) * self.plots[plot].scale).T)
        return int(self.rows[gaps.argmin()]) if gaps.min() < 7 else None

    def draw(self, painter: QPainter, rect: QRectF, frame: Frame) -> None:
        look, theme, dataset = self.session.look, self.session.look.theme, frame.dataset
        row = frame.classifier.hyperplane if frame.classifier else None
        if frame.classifier is None or row is None or not row[:-1].any():
            self.say(painter, rect, "There is no w to walk along yet.")
            return
        normal, offset = unit_normal(row)
        slope = float(row[:-1] @ normal)
        self.rows = even_sample(len(dataset), MOST_POINTS)
        labels = dataset.labels[self.rows]
        distances = dataset.points[self.rows] @ normal - offset
        self.places = np.column_stack(
            [distances, np.where(labels == frame.setup.classes[1], 1.0, -1.0)]
        )

        sample = f", with {MOST_POINTS} points" if len(dataset) > MOST_POINTS else ""
        self.headline(
            painter, rect, f"Along w the score rises by ‖w‖ = {number(slope, 4)}{sample}", bold=True
        )
        key = QRectF(rect.left(), rect.top(), rect.width() / 3, 17 * look.zoom)
        for text, colour in (
            ("— score y", theme.weight),
            ("- - sign(y)", theme.ink),
            ("— logistic σ(y)", theme.good),
        ):
            write(painter, key, text, look.font(12), colour)
            key.translate(key.width(), 0)
        low, high = padded(min(distances.min(), 0), max(distances.max(), 0))
        area = rect.adjusted(26 * look.zoom, 22 * look.zoom, 0, -34 * look.zoom)
        sheet = self.plot("profile", painter, area, (low, high, -1.7, 1.7))
        draw_axes(sheet, ("signed distance from the boundary", ""), least_steps=(0, 1))
        with sheet:
            walk = np.sort(
                np.append(np.linspace(low, high, 80), np.linspace(-6, 6, 41) / slope).clip(
                    low, high
                )
            )
            sheet.stroke(
                [np.array([(low, -1), (0, -1), (0, 1), (high, 1)])], theme.ink, 1.5, DASHED
            )
            sheet.stroke(
                [
                    np.array([(-2 / slope, -2), (2 / slope, 2)])
                    if slope * (high - low) > 4
                    else np.column_stack([walk, slope * walk])
                ],
                theme.weight,
                1.8,
            )
            sheet.stroke([np.column_stack([walk, softmax(slope * walk[None])[1]])], theme.good, 2)
            for label in frame.setup.classes.tolist():
                sheet.markers(
                    self.places[labels == label], class_marker(look, dataset.classes[label].mark, 8)
                )
            probed, hover = self.session.view.probe, self.session.hover
            marked = [] if probed is None else [self.session.plane.lift(np.array(probed))]
            for point in marked + ([] if hover is None else [dataset.points[hover]]):
                if (found := probe(frame, point)) and found.distance is not None:
                    sheet.rule(found.distance, theme.accent, 1.6)
