"""The lines y = ±1, and the support vectors that hold them."""

import numpy as np

from separatrix.frame import Frame
from separatrix.learners.base import Ability, Status
from separatrix_app.canvas.picture import Layer, Picture
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.sheet import DASHED


def draw(picture: Picture, frame: Frame) -> None:
    territory, sheet, ink = picture.territory, picture.sheet, picture.theme.ink
    if territory is None:
        return
    if territory.function_count == 1:
        for label, level in zip(territory.classifier.classes, (-1, 1), strict=True):
            sheet.stroke(territory.level(0, level), picture.colour(label), 1.4, DASHED)
    if frame.status is Status.CONVERGED and frame.alpha is not None:
        rows = np.flatnonzero(frame.alpha.any(axis=0))
        places, complete = picture.places(rows, picture.most_rings)
        sheet.rings(places, picture.marker_size * 1.4 + 9, ink, 1.2)
        text = "support vectors" if complete else f"some of {len(rows):,} support vectors"
        picture.text.note("top right", Line(text, key=picture.ring_key(ink)))


LAYER = Layer(
    "margins",
    draw,
    "Margins",
    "Rings around the support vectors and, for two classes, the lines y = ±1.",
    applies=lambda frame: frame.setup.can(Ability.MARGIN),
)
