"""One perceptron update: its point, w + ηtx tip to tail, and what it mended and broke."""

import numpy as np

from separatrix.frame import Frame
from separatrix.learners.base import Ability
from separatrix.notation import MINUS, count, subscript
from separatrix.readings.update import effect
from separatrix_app.canvas.layers.weights import weight_arrow
from separatrix_app.canvas.picture import FEW, Layer, Picture
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.markers import CROSS, TICK, Marker
from separatrix_app.drawing.sheet import DASHED


def draw(picture: Picture, frame: Frame) -> None:
    if frame.point is None:
        return
    sheet, theme = picture.sheet, picture.theme
    place, name = picture.coordinates[frame.point], f"x{subscript(frame.point + 1)}"
    sheet.rings(place, picture.marker_size + 19, theme.weight, 2.6)
    if "numbers" not in picture.layers:
        picture.text.label(place, Line(name, theme.weight, 13, bold=True), gap=16)
    _draw_sum(picture, frame, name)
    done = effect(frame) if picture.in_view <= FEW else None
    if done is None:
        return
    corner = (
        np.array([1, -1]) * (0.6 * picture.marker_size + 4.5) * sheet.zoom / sheet.viewport.scale
    )
    for rows, noun, text, shape, colour in (
        (done.mended, "mistake", " mended", TICK, theme.good),
        (done.broken, "point", " broken", CROSS, theme.bad),
    ):
        if len(rows):
            badge = Marker(shape, 7 * sheet.zoom, None, colour, 1.6 * sheet.zoom)
            sheet.markers(picture.places(rows, FEW)[0] + corner, badge)
            picture.text.note(
                "top right", Line(count(len(rows), noun) + text, key=picture.marker_key(badge))
            )
    if done.counted_ties:
        sentence = "Before this step, each point that scored 0 was a mistake, whatever its class."
        picture.text.note("bottom left", Line(sentence, theme.muted))


def _draw_sum(picture: Picture, frame: Frame, name: str) -> None:
    sheet, classifier = picture.sheet, frame.classifier
    before = frame.previous.coefficients if frame.previous else None
    arrow = classifier and weight_arrow(picture.session, sheet.viewport, classifier, sheet.zoom)
    if not arrow or before is None or frame.coefficients is None or frame.point is None:
        return
    if frame.working_classifier is not classifier or "weights" not in picture.layers:
        return
    old, new = (picture.plane.restrict(rows)[0, :2] for rows in (before, frame.coefficients))
    if arrow.shrink:
        joint = old / arrow.shrink
    else:  # at whatever scale w itself is drawn
        old, new = old / sheet.viewport.scale**2, new / sheet.viewport.scale**2
        joint = arrow.tail + old * np.abs(arrow.tip - arrow.tail).max() / np.abs(new).max()
    label = picture.dataset.labels[frame.point]
    colour, sign = picture.colour(label), "+" if label == frame.setup.classes[1] else MINUS
    # Arrows along one line would hide each other, so there they are set side by side.
    was, now = (np.array([joint, arrow.tip]) - arrow.tail) * sheet.viewport.scale
    along = now if now.any() else was
    across = np.array([-along[1], along[0]]) / (np.hypot(*along) or 1)
    aside = across * 13 * sheet.zoom / sheet.viewport.scale * (abs(was @ across) < 7)
    for start, end, ink, text, dashes in (
        (arrow.tail - aside, joint - aside, picture.theme.muted, "old w", ()),
        (joint + aside, arrow.tip + aside, colour, f"{sign}η {name}", DASHED),
    ):
        if (start != end).any():
            sheet.arrow(start, end, ink, 1.8, dashes)
            picture.text.keep_clear(start, end)
            picture.text.label(
                (start + end) / 2,
                Line(text, ink, bold=True),
                away_from=(arrow.tail + arrow.tip) / 2,
            )


LAYER = Layer(
    "update",
    draw,
    "The update",
    "The point learnt from, w + ηtx, and the points it mended and broke.",
    applies=lambda frame: frame.setup.can(Ability.MISTAKE_DRIVEN),
)
