"""Rings around the points that are classified wrongly."""

import numpy as np

from separatrix.arrays import even_sample
from separatrix.frame import Frame
from separatrix_app.canvas.picture import FEW, Layer, Picture
from separatrix_app.drawing.lettering import Line

SAMPLE = 20_000


def draw(picture: Picture, frame: Frame) -> None:
    if frame.classifier is None:
        return
    total, size = frame.train_errors + (frame.test_errors or 0), len(frame.dataset)
    if total > 3 * SAMPLE and 20 * total > size:  # a sample then holds more than can be ringed
        sample = picture.cache.get("sample", (), size, lambda: even_sample(size, SAMPLE))
        rows = sample[frame.wrong[sample]]
    else:
        rows = picture.cache.get("wrong", (frame.wrong,), None, lambda: np.flatnonzero(frame.wrong))
    places, complete = picture.places(rows, picture.most_rings)
    crowded = picture.most_rings < FEW
    colour = picture.theme.ink if crowded else picture.theme.bad
    picture.sheet.rings(places, picture.marker_size * 1.4 + 4, colour, 1 if crowded else 1.4)
    if not complete or len(rows) < total:
        sentence = f"{len(places)} of the {total:,} wrong points are ringed."
        picture.text.note("bottom left", Line(sentence, picture.theme.muted))


LAYER = Layer("errors", draw, "Wrong points", "Ring the points that are classified wrongly.")
