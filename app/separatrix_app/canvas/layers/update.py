"""One perceptron update: its point, w + ηtx tip to tail, and what it mended and broke."""

import numpy as np

from separatrix.frame import Frame
from separatrix.learners.base import Ability
from separatrix.notation import MINUS, subscript
from separatrix.readings.update import effect
from separatrix_app.canvas.layers.weights import weight_arrow
from separatrix_app.canvas.picture import FEW, Layer, Picture
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.look import tint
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
    for rows, text, shape, colour in (
        (done.mended, "mended", TICK, theme.good),
        (done.broken, "broken", CROSS, theme.bad),
    ):
        if len(rows):
            badge = Marker(shape, 7 * sheet.zoom, None, colour, 1.6 * sheet.zoom)
            sheet.markers(picture.places(rows, FEW)[0] + corner, badge)
            picture.text.note(
                "top right", Line(f"{len(rows):,} {text}", key=picture.marker_key(badge))
            )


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
    sheet.arrow(arrow.tail, joint, tint(picture.theme.weight, 0.45), 2)
    sheet.arrow(joint, arrow.tip, colour, 2, DASHED)
    picture.text.keep_clear(arrow.tail, joint)
    picture.text.keep_clear(joint, arrow.tip)
    picture.text.label(
        (joint + arrow.tip) / 2, Line(f"{sign}η {name}", colour, bold=True), away_from=arrow.tail
    )
    if old.any():
        picture.text.label(
            (arrow.tail + joint) / 2, Line("old w", picture.theme.muted), away_from=arrow.tip
        )


LAYER = Layer(
    "update",
    draw,
    "The update",
    "The point learnt from, w + ηtx, and the points it mended and broke.",
    applies=lambda frame: frame.setup.can(Ability.MISTAKE_DRIVEN),
)
