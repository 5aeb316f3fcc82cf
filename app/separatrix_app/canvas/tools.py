"""The mouse tools. A gesture is a generator: `yield` waits for a move and says if still held."""

from collections.abc import Callable, Generator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt

from separatrix.arrays import Floats
from separatrix.errors import SeparatrixError
from separatrix.readings.update import mistakes
from separatrix_app.canvas.handles import handle_at
from separatrix_app.canvas.pointer import REACH, Pointer
from separatrix_app.session import Session

Gesture = Generator[None, bool, None]
Cursor = Qt.CursorShape

BRUSH_RADIUS, ERASER_RADIUS = 26, 16
DRAG_THRESHOLD = 4
# Among more points than this, a click places a point even if it lands on one.
MOST_PICKABLE = 2000


class Tool(NamedTuple):
    title: str
    key: str
    tip: str
    press: Callable[[Pointer, bool], Gesture]  # the flag asks for the other class
    hover: Callable[[Pointer], Cursor] = lambda pointer: Cursor.CrossCursor
    radius: float = 0


def pan(pointer: Pointer, start: Floats | None = None) -> Gesture:
    last = pointer.position if start is None else start
    while True:
        pointer.pan_by(pointer.position - last)
        last = pointer.position
        if not (yield):
            return


def _point(pointer: Pointer, other_class: bool) -> Gesture:
    """A click places a point or picks a mistake. A drag moves what it began on, or the view."""
    session, start, place = pointer.session, pointer.position, pointer.place
    row = pointer.row()
    drag = handle_at(pointer, over_point=row is not None)
    while np.hypot(*(pointer.position - start)) < DRAG_THRESHOLD:
        if not (yield):
            if other_class or row is None or not _pick(session, row):
                _add(pointer, place[None], other_class, "Place point")
            return
    if drag is None and row is not None:
        drag = _point_mover(pointer, row, place)
    if drag is None:
        yield from pan(pointer, start)
        return
    drag()
    while (yield):
        drag()


def _point_mover(pointer: Pointer, row: int, grabbed: Floats) -> Callable[[], None]:
    session = pointer.session
    dataset, plane = session.dataset, session.plane
    point, was = dataset.points[row], session.coordinates[row]

    def move() -> None:
        now = pointer.rounded(was + pointer.place - grabbed)
        moved = point + (now - was) @ plane.lifter
        moved[list(plane.columns)] = now[: len(plane.columns)]
        session.edit_dataset("Move point", session.dataset.with_point_moved(row, moved))

    return move


def _pick(session: Session, row: int) -> bool:
    frame = session.frame
    if frame is None or len(session.dataset) > MOST_PICKABLE or not mistakes(frame)[row]:
        return False
    session.edit("Pick the next mistake", session.scene.with_pick(frame.step, row), frame.step)
    session.timeline.step_by(1)
    return True


def _add(pointer: Pointer, places: Floats, other_class: bool, title: str) -> None:
    session = pointer.session
    label = (session.current_class + other_class) % len(session.dataset.classes)
    points = session.plane.lift(pointer.rounded(places))
    try:
        session.edit_dataset(title, session.dataset.with_points(points, label))
    except SeparatrixError as error:
        session.said.emit(str(error))


def _hover_point(pointer: Pointer) -> Cursor:
    row = pointer.row()
    pointer.session.set_hover(row if len(pointer.session.dataset) <= 50 * MOST_PICKABLE else None)
    if handle_at(pointer, over_point=row is not None):
        return Cursor.SizeAllCursor
    return Cursor.CrossCursor if row is None else Cursor.OpenHandCursor


def _brush(pointer: Pointer, other_class: bool) -> Gesture:
    session, last = pointer.session, None
    random = np.random.default_rng([session.scene.method.settings["seed"], len(session.dataset)])
    radius = BRUSH_RADIUS * session.look.zoom
    while True:
        travelled = np.inf if last is None else np.hypot(*(pointer.position - last))
        if travelled >= REACH:
            count = 4 if last is None else min(int(travelled / REACH), 30)
            along = np.linspace(
                pointer.position, pointer.position if last is None else last, count, False
            )
            spray = np.clip(
                random.normal(0, radius / 2.2, (count, 2)), -0.75 * radius, 0.75 * radius
            )
            _add(pointer, pointer.mapping().to_data(along + spray), other_class, "Brush")
            last = pointer.position
        if not (yield):
            return


def _erase(pointer: Pointer, other_class: bool) -> Gesture:
    session, last = pointer.session, pointer.position
    while True:
        keep = np.ones(len(session.dataset), bool)
        stops = int(np.hypot(*(pointer.position - last)) / REACH) + 1
        for pixel in np.linspace(pointer.position, last, stops, endpoint=False):
            keep[pointer.rows_within(ERASER_RADIUS, pixel)] = False
        if not keep.all():
            session.edit_dataset("Erase", session.dataset.keeping(keep))
        last = pointer.position
        if not (yield):
            return


def _hover_probe(pointer: Pointer) -> Cursor:
    if pointer.mapping().shows(pointer.place):
        pointer.session.set_view(probe=tuple(pointer.rounded(pointer.place).tolist()))
    return Cursor.CrossCursor


def _probe(pointer: Pointer, other_class: bool) -> Gesture:
    _hover_probe(pointer)
    while (yield):
        _hover_probe(pointer)


TOOLS = {
    "point": Tool(
        "Point",
        "P",
        "Click to place a point, right-click for the other class. "
        "Drag a point, the boundary, the tip of w, or the view.",
        _point,
        _hover_point,
    ),
    "brush": Tool(
        "Brush",
        "B",
        "Spray points; the right button sprays the other class.",
        _brush,
        radius=BRUSH_RADIUS,
    ),
    "erase": Tool("Erase", "E", "Rub out points.", _erase, radius=ERASER_RADIUS),
    "probe": Tool(
        "Probe", "I", "Read the score, distance and outputs at the pointer.", _probe, _hover_probe
    ),
}
