"""The surer the model is of a class, the deeper that class's tint."""

from itertools import pairwise

import numpy as np

from separatrix.arrays import Floats
from separatrix.frame import Frame
from separatrix.geometry.polygons import clip, corners
from separatrix.geometry.regions import Territory
from separatrix.learners.base import Ability
from separatrix.rules import softmax
from separatrix_app.canvas.picture import Layer, Picture
from separatrix_app.drawing.look import tint

DEEPEST = 0.24
LEVELS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.99, 1.01)
STRIPS = 10
# The scores at which p = 0.55, 0.6, …, 0.95, and one beyond all.
_STRIP_EDGES = [*(2 * np.arctanh(np.arange(1, STRIPS) / STRIPS)).tolist(), 1e300]


def draw(picture: Picture, frame: Frame) -> None:
    territory = picture.territory
    if territory is None:
        return
    classes = territory.classifier.classes.tolist()
    if territory.lines is not None and len(territory.lines) == 1:
        _draw_strips(picture, territory.lines[0], classes)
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


def _draw_strips(picture: Picture, line: Floats, classes: list[int]) -> None:
    """Beside one straight boundary the bands are exact strips, and can be many."""
    for label, sign in zip(classes, (-1, 1), strict=True):
        a, b, c = (sign * line).tolist()
        rest = clip(corners(picture.sheet.box), (a, b, c))
        for strip, score in enumerate(_STRIP_EDGES, start=1):
            inner, rest = clip(rest, (-a, -b, score - c)), clip(rest, (a, b, c - score))
            if inner:
                shade = tint(picture.colour(label), DEEPEST * (strip - 0.5) / STRIPS)
                picture.sheet.fill([np.array(inner)], shade)


LAYER = Layer(
    "probability",
    draw,
    "Probability",
    "Shade each class by how probable the model finds it.",
    applies=lambda frame: frame.setup.can(Ability.PROBABILITIES),
    opens=lambda frame: not frame.setup.can(Ability.DENSITIES),
)
