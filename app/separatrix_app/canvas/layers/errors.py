"""Rings around the points that are classified wrongly."""

import numpy as np

from separatrix.frame import Frame
from separatrix_app.canvas.picture import FEW, Layer, Picture
from separatrix_app.drawing.lettering import Line


def draw(picture: Picture, frame: Frame) -> None:
    if frame.classifier is None:
        return
    rows = picture.cache.get("wrong", (frame,), None, lambda: np.flatnonzero(frame.wrong))
    places, complete = picture.places(rows, picture.most_rings)
    crowded = picture.most_rings < FEW
    colour = picture.theme.ink if crowded else picture.theme.bad
    picture.sheet.rings(places, picture.marker_size * 1.4 + 4, colour, 1 if crowded else 1.4)
    if not complete:
        sentence = f"{len(places)} of the {len(rows):,} wrong points are ringed."
        picture.text.note("bottom left", Line(sentence, picture.theme.muted))


LAYER = Layer("errors", draw, "Wrong points", "Ring the points that are classified wrongly.")
