"""The whole canvas drawn onto any painter: the screen, an image or a page."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from separatrix.arrays import Floats
from separatrix.geometry.plane import fitting_box
from separatrix.limits import LARGEST_COORDINATE
from separatrix.view import Box
from separatrix_app.canvas.layers import boundary, chosen_layers, drawing_order, points
from separatrix_app.canvas.picture import FEW, Motion, Picture
from separatrix_app.drawing.axes import draw_axes, left_margin
from separatrix_app.drawing.cache import Cache
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.sheet import Sheet, Viewport
from separatrix_app.session import Session

GRID_SPACING = 42


def wanted_box(session: Session) -> Box:
    """The view's box, within the numbers that exist and wide enough to tell them apart."""
    box = session.view.box or fitting_box(
        session.coordinates, session.plane, len(session.dataset.classes)
    )
    ends = np.clip(np.reshape(box, (2, 2)), -10 * LARGEST_COORDINATE, 10 * LARGEST_COORDINATE)
    middle = ends.mean(axis=1)
    least = np.maximum(np.abs(middle) * 1e-13, 1e-110)
    return _box_about(middle, np.maximum(np.abs(np.diff(ends)[:, 0]) / 2, least))


def page_viewport(session: Session, page: QRectF) -> Viewport:
    """The wanted box on a page: inside margins that fit its numbers, and widened to keep scale."""
    box, zoom = wanted_box(session), session.look.zoom

    def placed(left: float) -> Viewport:
        rect = page.marginsRemoved(QMarginsF(*map(round, (left, 10 * zoom, 12 * zoom, 36 * zoom))))
        rect.setSize(rect.size().expandedTo(QSizeF(40, 40)))
        if session.plane.dimension == 1:
            return Viewport(rect, box)
        ends = np.reshape(box, (2, 2))
        room = np.array([rect.width(), rect.height() / session.plane.stretch])
        return Viewport(
            rect, _box_about(ends.mean(axis=1), room * (np.diff(ends)[:, 0] / room).max() / 2)
        )

    trial = placed(50 * zoom)
    return placed(left_margin(*trial.box[2:], trial.rect.height(), zoom, GRID_SPACING) + 20 * zoom)


def _box_about(middle: Floats, half: Floats) -> Box:
    (left, bottom), (right, top) = (middle - half).tolist(), (middle + half).tolist()
    return left, right, bottom, top


def draw_figure(
    painter: QPainter,
    page: QRectF,
    viewport: Viewport,
    session: Session,
    cache: Cache,
    motion: Motion,
    annotate: Callable[[Picture], None] = lambda picture: None,
) -> None:
    sheet, frame, plane = Sheet(painter, viewport, session.look), session.frame, session.plane
    layers = chosen_layers(frame, session.view) if frame else set()
    picture = Picture(session, sheet, cache, motion, layers)

    def draw_paper(paper: Sheet) -> None:
        draw_axes(paper, plane.axis_names, (GRID_SPACING,) * 2, shown=(True, plane.dimension > 1))

    sheet.draw_cached(cache, "paper", page, plane.axis_names, draw_paper)
    with sheet, np.errstate(all="ignore"):  # weights on the brink of overflow are still drawn
        annotate(picture)
        if frame is None:
            points.draw(picture, None)
            boundary.draw_trail(picture)
            picture.text.note("centre", *_what_next(session))
        else:
            for layer in drawing_order(picture.in_view > FEW):
                if layer.name in layers:
                    layer.draw(picture, frame)
        picture.text.finish()


def _what_next(session: Session) -> list[Line]:
    dataset, muted = session.dataset, session.look.theme.muted
    if not len(dataset):
        hint = "Right-click for the other class, or choose a sample from the Data menu."
        return [Line("Click to place a point.", size=15, bold=True), Line(hint, muted, 13)]
    if len(dataset.classes) == 1:
        return [
            Line(session.timeline.refusal, size=14),
            Line("Add a class with + in the toolbar.", muted, 13),
        ]
    if np.count_nonzero(dataset.class_counts) == 1:
        return [
            Line(session.timeline.refusal, size=14),
            Line("Right-click to place the other class.", muted, 13),
        ]
    return [Line(session.timeline.refusal, size=14)]
