"""What can be dragged besides points: the tip of w, the boundary and the projection axis."""

from collections.abc import Callable

import numpy as np

from separatrix.arrays import Floats
from separatrix.frame import Frame
from separatrix.learners.base import Ability
from separatrix.readings.projection import project
from separatrix_app.canvas.layers import chosen_layers
from separatrix_app.canvas.layers.projection import axis_line
from separatrix_app.canvas.layers.weights import Arrow, weight_arrow
from separatrix_app.canvas.pointer import REACH, Pointer
from separatrix_app.session import Session

Drag = Callable[[], None]


def handle_at(pointer: Pointer, over_point: bool) -> Drag | None:
    """What a drag from here would do. The axis's knob comes before points, and points before w."""
    session, viewport = pointer.session, pointer.mapping()
    frame = session.frame
    if frame is None:
        return None
    layers = chosen_layers(frame, session.view)
    axis = axis_line(session, viewport) if "projection" in layers else None
    if axis and pointer.is_near(axis.knob, REACH + 2):
        return lambda: _turn_axis(pointer, axis.centre)
    row = frame.classifier.hyperplane if frame.classifier else None
    if frame.classifier is None or row is None or not frame.setup.can(Ability.START):
        return None
    line = session.plane.restrict(row[None])[0]
    steepness = np.hypot(*(line[:2] / viewport.scale))
    if not 0 < steepness < np.inf:
        return None
    arrow = weight_arrow(session, viewport, frame.classifier, session.look.zoom)
    turnable = "weights" in layers and session.plane.dimension > 1 and not over_point
    if arrow and turnable and pointer.is_near(arrow.tip, REACH + 2):
        return lambda: _turn_weights(pointer, row, line, arrow)
    offset = line[:2] @ pointer.place + line[2]
    if over_point or abs(offset) > 0.75 * REACH * session.look.zoom * steepness:
        return None
    return lambda: _shift_boundary(pointer, frame, row, line[:2] @ pointer.place + line[2] - offset)


def _turn_axis(pointer: Pointer, centre: Floats) -> None:
    right, down = pointer.position - pointer.mapping().to_pixels(centre)
    pointer.session.set_view(angle=round(float(np.degrees(np.arctan2(-down, right))), 1))


def _turn_weights(pointer: Pointer, row: Floats, line: Floats, arrow: Arrow) -> None:
    if arrow.shrink:
        _start_from(
            pointer.session, np.append(pointer.rounded(pointer.place) * arrow.shrink, row[-1])
        )
        return
    scale = pointer.mapping().scale
    towards = (pointer.place - arrow.tail) * scale
    if towards.any():
        normal = towards / np.hypot(*towards) * np.hypot(*(line[:2] / scale)) * scale
        turned = np.append(normal, -normal @ arrow.tail)
        _start_from(pointer.session, row + pointer.session.plane.extend(turned - line))


def _shift_boundary(pointer: Pointer, frame: Frame, row: Floats, rise: float) -> None:
    session = pointer.session
    projection = project(frame, session.plane, session.view) if frame.step else None
    if projection and projection.sets_threshold:
        cut = projection.cut_at((rise - row[-1]) / np.linalg.norm(row[:-1]))
        session.edit_settings("Move threshold", threshold="by-hand", cut=cut)
    else:
        _start_from(session, np.append(row[:-1], row[-1] - rise))


def _start_from(session: Session, row: Floats) -> None:
    """Make (w, b) step 0, in as few figures as leave the line where it is among the points."""
    low, high = session.dataset.bounds
    distance = np.abs(row[:-1]) @ session.dataset.extent / (np.abs(row[:-1]) @ (high - low) or 1)
    figures = 3 + int(np.log10(max(float(distance), 1.0)) + 0.7)
    if np.abs(row).max() <= 1e100:
        session.edit_settings(
            "Set w and b by hand", start=[float(f"{value:.{figures}g}") for value in row]
        )
