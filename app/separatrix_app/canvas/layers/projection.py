"""The projection axis, with the points dropped onto it."""

from typing import NamedTuple

import numpy as np

from separatrix.arrays import Floats, even_sample
from separatrix.frame import Frame
from separatrix.geometry.polygons import grown, segment
from separatrix.learners.base import Ability
from separatrix.notation import number
from separatrix.readings.projection import Projection, can_turn, project
from separatrix_app.canvas.picture import Layer, Picture
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.look import tint
from separatrix_app.drawing.markers import class_marker
from separatrix_app.drawing.sheet import Viewport
from separatrix_app.session import Session

MOST_DROPPED = 150


class AxisLine(NamedTuple):
    """The axis on the plane: the place of position p is `centre + (p − middle) · along`."""

    projection: Projection
    centre: Floats
    middle: float
    along: Floats
    tail: Floats
    knob: Floats

    def place(self, positions: Floats | float) -> Floats:
        places: Floats = self.centre + np.multiply.outer(positions - self.middle, self.along)
        return places


def axis_line(session: Session, viewport: Viewport) -> AxisLine | None:
    """None if the axis does not lie in the plane shown, or is out of view."""
    frame, plane = session.frame, session.plane
    projection = frame and project(frame, plane, session.view)
    if not projection or not plane.contains(projection.axis.direction[None]):
        return None
    axis = projection.axis
    slope, mean = plane.lifter @ axis.direction, axis.problem.moments.centre
    along = slope / viewport.scale**2  # at right angles, on the screen, to the lines of drop
    along /= along @ slope
    centre = plane.project(mean)
    normal = np.array([along[1], -along[0]])
    ends = segment(np.append(normal, -normal @ centre), grown(viewport.box, -0.09))
    if ends is None:
        return None
    tail, knob = ends[np.argsort(ends @ slope)]
    return AxisLine(projection, centre, float(mean @ axis.direction), along, tail, knob)


def draw(picture: Picture, frame: Frame) -> None:
    sheet, theme, revealed = picture.sheet, picture.theme, frame.learner.is_revealed
    line = (
        axis_line(picture.session, sheet.viewport) if revealed(frame.state, "direction") else None
    )
    if line is None:
        return
    axis, problem = line.projection.axis, line.projection.axis.problem
    reach = line.knob - line.tail
    sheet.stroke([np.array([line.tail - reach, line.knob + reach])], theme.muted, 1.4)
    sheet.handle(line.knob, theme.muted)
    caption = f"projection, J = {number(axis.criterion, 3)}"
    picture.text.keep_clear(line.tail, line.knob + 0.1 * reach)
    picture.text.label(line.knob, Line(caption, theme.muted), gap=9)
    if not revealed(frame.state, "projection"):
        return
    chosen = even_sample(len(problem), MOST_DROPPED)
    starts, labels = picture.plane.project(problem.features[chosen]), problem.labels[chosen]
    feet = line.place(problem.features[chosen] @ axis.direction)
    for index, label in enumerate(frame.setup.classes.tolist()):
        own = labels == index
        sheet.segments(starts[own], feet[own], tint(picture.colour(label), 0.25))
        sheet.markers(feet[own], class_marker(sheet.look, picture.dataset.classes[label].mark, 6))
    if len(chosen) < len(problem):
        picture.text.note(
            "bottom left",
            Line(f"{len(chosen)} of the points are dropped onto the axis.", theme.muted),
        )


LAYER = Layer(
    "projection",
    draw,
    "Fisher projection",
    "The axis, with the points dropped onto it. Drag its knob to turn it.",
    applies=can_turn,
    opens=lambda frame: (
        frame.setup.can(Ability.THRESHOLD)
        and (
            frame.setup.problem.is_binary or not frame.learner.is_revealed(frame.state, "threshold")
        )
    ),
)
