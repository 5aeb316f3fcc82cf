"""Rings around the points that are classified wrongly."""

import numpy as np

from separatrix.arrays import Floats, even_sample
from separatrix.frame import Frame
from separatrix_app.canvas.layers.points import draw_rows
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
    crowded = picture.most_rings < FEW
    colour = picture.theme.ink if crowded else picture.theme.bad

    def ring(places: Floats, size: float) -> None:
        picture.sheet.rings(places, size * 1.4 + 4, colour, 1 if crowded else 1.4)

    large = [row for row in picture.enlarged if frame.wrong[row] and not crowded]
    for row in large:
        ring(picture.coordinates[row], picture.enlarged[row])
    usual = rows[~np.isin(rows, large)] if large else rows
    if len(frame.dataset) <= FEW:  # on top, or a ring might seem to be around a right point
        draw_rows(picture, picture.sheet, usual)
    places, complete = picture.places(usual, picture.most_rings)
    ring(places, picture.marker_size)
    if not complete or len(rows) < total:
        sentence = f"{len(places) + len(large)} of the {total:,} wrong points are ringed."
        picture.text.note("bottom left", Line(sentence, picture.theme.muted))


LAYER = Layer("errors", draw, "Wrong points", "Ring the points that are classified wrongly.")
