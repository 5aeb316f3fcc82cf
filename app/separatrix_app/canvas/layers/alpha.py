"""Points grow with their α, so the ones that carry the boundary stand out."""

import numpy as np

from separatrix.frame import Frame
from separatrix.learners.base import Ability
from separatrix.notation import number
from separatrix_app.canvas.picture import FEW, Layer, Picture
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.markers import class_marker

MOST_LABELLED = 8


def draw(picture: Picture, frame: Frame) -> None:
    if frame.alpha is None:
        return
    sheet, dataset = picture.sheet, picture.dataset
    alpha = frame.alpha.max(axis=0)
    rows = np.flatnonzero(alpha)
    rows = rows[np.argsort(-alpha[rows])[:FEW]]
    unit = max(float(alpha.max()), 4 * frame.setup.scene.method.settings["rate"])
    for row in rows.tolist():
        size = round(picture.marker_size * (1 + 1.4 * np.sqrt(alpha[row] / unit)))
        place, picture.enlarged[row] = picture.coordinates[row], size
        sheet.markers(
            place, class_marker(sheet.look, dataset.classes[dataset.labels[row]].mark, size)
        )
        if len(rows) <= MOST_LABELLED:
            picture.text.label(place, Line(f"α = {number(alpha[row])}", size=11), gap=0.7 * size)


LAYER = Layer(
    "alpha",
    draw,
    "Size by α",
    "Draw each point the larger, the more often it was a mistake.",
    applies=lambda frame: frame.setup.can(Ability.GRAM),
)
