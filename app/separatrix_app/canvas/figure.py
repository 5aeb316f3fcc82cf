"""The whole canvas drawn onto any painter: the screen, an image or a page."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPainter

from separatrix.geometry.plane import fitting_box
from separatrix.view import Box
from separatrix_app.canvas.layers import chosen_layers, drawing_order, points
from separatrix_app.canvas.picture import FEW, Motion, Picture
from separatrix_app.drawing.axes import draw_axes, left_margin
from separatrix_app.drawing.cache import Cache
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.sheet import Sheet, Viewport
from separatrix_app.session import Session

GRID_SPACING = 42


def wanted_box(session: Session) -> Box:
    lanes = len(session.dataset.classes)
    return session.view.box or fitting_box(session.coordinates, session.plane, lanes)


def margins(session: Session, box: Box, height: float) -> QMarginsF:
    zoom = session.look.zoom
    left = left_margin(box[2], box[3], height, zoom, GRID_SPACING) + 20 * zoom
    return QMarginsF(round(left), round(10 * zoom), round(12 * zoom), round(36 * zoom))


def page_viewport(session: Session, page: QRectF) -> Viewport:
    """The wanted box on a page, widened so that its axes keep their scales."""
    box = wanted_box(session)
    rect = page.marginsRemoved(margins(session, box, page.height()))
    if session.plane.dimension == 1:
        return Viewport(rect, box)
    ends = np.reshape(box, (2, 2))
    room = np.array([rect.width(), rect.height() / session.plane.stretch])
    half = room * (np.diff(ends)[:, 0] / room).max() / 2
    left, right, bottom, top = (
        (ends.mean(axis=1)[:, None] + np.outer(half, (-1, 1))).ravel().tolist()
    )
    return Viewport(rect, (left, right, bottom, top))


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
