"""The surer the model is of a class, the deeper that class's tint."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QLinearGradient

from separatrix.arrays import Floats
from separatrix.frame import Frame
from separatrix.geometry.polygons import corners
from separatrix.geometry.regions import Territory
from separatrix.learners.base import Ability
from separatrix.rules import softmax
from separatrix_app.canvas.picture import Layer, Picture
from separatrix_app.drawing.look import tint

DEEPEST = 0.24
LEVELS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.99, 1.01)
_STOPS = np.linspace(-6, 6, 25)


def draw(picture: Picture, frame: Frame) -> None:
    territory = picture.territory
    if territory is None:
        return
    classes = territory.classifier.classes.tolist()
    if territory.lines is not None and len(territory.lines) == 1:
        _draw_ramp(picture, territory.lines[0], classes)
        return
    for index, level, rings in picture.cache.get(
        "bands", (territory,), None, lambda: _bands(territory)
    ):
        picture.sheet.fill(
            rings, tint(picture.colour(classes[index]), DEEPEST * (2 * level - 0.95))
        )


def _bands(territory: Territory) -> list[tuple[int, float, list[Floats]]]:
    return [
        (index, low, territory.grid.band(chance, low, high))
        for index, chance in enumerate(softmax(territory.scores))
        for low, high in pairwise(LEVELS)
    ]


def _draw_ramp(picture: Picture, line: Floats, classes: list[int]) -> None:
    """Across one straight boundary the probability is a sigmoid, which a gradient draws exactly."""
    sheet = picture.sheet
    outline = np.array(corners(sheet.box))
    scores, slope = outline @ line[:2] + line[2], line[:2] / sheet.viewport.scale
    low, span = scores.min(), np.ptp(scores)
    start = sheet.viewport.to_pixels(outline[scores.argmin()])
    normal = slope / (np.abs(slope).max() or 1)
    reach = span / (normal @ slope) * normal if span else np.ones(2)
    ramp = QLinearGradient(QPointF(*start), QPointF(*(start + reach)))
    for score in (low, *_STOPS[(low < _STOPS) & (low + span > _STOPS)], low + span):
        colour = picture.colour(classes[int(score >= 0)])
        ramp.setColorAt(
            (score - low) / (span or 1), tint(colour, DEEPEST * abs(np.tanh(score / 2)))
        )
    sheet.fill([outline], QBrush(ramp))


LAYER = Layer(
    "probability",
    draw,
    "Probability",
    "Shade each class by how probable the model finds it.",
    applies=lambda frame: frame.setup.can(Ability.PROBABILITIES),
    opens=lambda frame: not frame.setup.can(Ability.DENSITIES),
)
