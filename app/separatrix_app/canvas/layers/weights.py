"""The weight vector, at right angles to the boundary."""

from typing import NamedTuple

import numpy as np

from separatrix.arrays import Floats, even_sample
from separatrix.classifier import Classifier
from separatrix.frame import Frame
from separatrix.geometry.polygons import grown, segment
from separatrix.learners.base import Ability
from separatrix.notation import vector
from separatrix_app.canvas.picture import FEW, Layer, Picture, is_straight
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.sheet import Viewport
from separatrix_app.session import Session

LENGTH, EQUATION_HEIGHT = 72, 64
_SHRINKS = (1, 2, 3, 4, 5, 10)
_PLACES = (0.72, 0.28, 0.86, 0.14)  # along the boundary, the most wanted first


class Arrow(NamedTuple):
    tail: Floats
    tip: Floats
    shrink: int = 0  # from the origin, w is drawn divided by this; 0 for a mere direction


def weight_arrow(
    session: Session, viewport: Viewport, classifier: Classifier, zoom: float
) -> Arrow | None:
    """A perceptron's w is a sum of points, so it starts at the origin. Others stand on the line."""
    frame, plane, row = session.frame, session.plane, classifier.hyperplane
    if frame is None or row is None:
        return None
    line, origin = plane.restrict(row[None])[0], np.zeros(2)
    inner = Viewport(viewport.rect, grown(viewport.box, -0.03))
    summed = (
        frame.setup.can(Ability.MISTAKE_DRIVEN) and frame.working_classifier is frame.classifier
    )
    if summed and plane.is_whole_space and plane.dimension == 2 and inner.shows(origin):
        tips = np.array(
            [w[0] for f in (frame, frame.previous) if f and (w := f.weights) is not None]
        )
        shrink = next((s for s in _SHRINKS if inner.shows(tips / s).all()), 0)
        if shrink and np.abs(tips / shrink * viewport.scale).max() > 12:
            return Arrow(origin, line[:2] / shrink, shrink)
    ends = segment(line, viewport.box)
    if ends is None:
        return None
    # Off the middle, where the projection axis is, and if possible clear of the points.
    low, high = ends[np.argsort(ends[:, 1])]
    arrows = [
        _direction(viewport, low + share * (high - low), line, LENGTH * zoom) for share in _PLACES
    ]
    points = viewport.to_pixels(session.coordinates[even_sample(len(session.dataset), FEW)])

    def covered(arrow: Arrow) -> int:
        middle = viewport.to_pixels((arrow.tail + arrow.tip) / 2)
        return int((np.hypot(*(points - middle).T) < 0.6 * LENGTH * zoom).sum())

    def is_cramped(arrow: Arrow) -> bool:
        depth = viewport.to_pixels(arrow.tip)[1] - viewport.rect.top()
        return not inner.shows(arrow.tip) or depth < EQUATION_HEIGHT * zoom

    return min(arrows, key=lambda arrow: covered(arrow) + FEW * is_cramped(arrow))


def _direction(viewport: Viewport, tail: Floats, line: Floats, pixels: float) -> Arrow:
    slope = line[:2] / viewport.scale
    return Arrow(tail, tail + pixels * slope / np.hypot(*slope) / viewport.scale)


def draw(picture: Picture, frame: Frame) -> None:
    sheet, territory, colour = picture.sheet, picture.territory, picture.theme.weight
    if territory is None or territory.lines is None or frame.weights is None:
        return
    if len(territory.lines) > 1:
        _draw_one_for_each_class(picture, territory.lines, territory.classifier)
        return
    arrow = weight_arrow(picture.session, sheet.viewport, territory.classifier, sheet.zoom)
    if arrow is None or not frame.weights.any():
        return
    sheet.arrow(arrow.tail, arrow.tip, colour, 2.6)
    if not arrow.shrink:
        sheet.right_angle(arrow.tail, arrow.tip, colour)
    text = f"w = {vector(frame.weights[0], 3)}" if picture.plane.is_whole_space else "w"
    text += f", drawn at 1/{arrow.shrink}" if arrow.shrink > 1 else ""
    picture.text.keep_clear(arrow.tail, arrow.tip)
    picture.text.keep_in_sight(arrow.tip)
    picture.text.label(arrow.tip, Line(text, colour, 13, bold=True), away_from=arrow.tail)


def _draw_one_for_each_class(picture: Picture, lines: Floats, classifier: Classifier) -> None:
    sheet = picture.sheet
    centre = np.reshape(sheet.box, (2, 2)).mean(axis=1)
    lengths = np.hypot(*(lines[:, :2] / sheet.viewport.scale).T)
    for label, line, length in zip(classifier.classes, lines, lengths, strict=True):
        if length:
            tail, tip, _ = _direction(
                sheet.viewport, centre, line, 1.5 * LENGTH * sheet.zoom * length / lengths.max()
            )
            sheet.arrow(tail, tip, picture.colour(label), 2.4)
            text = Line(
                f"w({picture.dataset.class_names[label]})", picture.colour(label), bold=True
            )
            picture.text.label(tip, text, away_from=tail)


LAYER = Layer(
    "weights",
    draw,
    "Weight vector",
    "The arrow w, which points to class +1. Drag its tip to turn it.",
    applies=lambda frame: (
        is_straight(frame) and (frame.setup.problem.is_binary or frame.setup.can(Ability.JOINT))
    ),
    opens=lambda frame: frame.setup.problem.is_binary,
)
