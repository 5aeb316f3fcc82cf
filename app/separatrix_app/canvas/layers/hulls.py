"""The separability verdict and its evidence: hulls, and a separating line or a shared point."""

import numpy as np

from separatrix.arrays import Floats, take_rows
from separatrix.frame import Frame
from separatrix.geometry.polygons import convex_hull
from separatrix_app import jobs
from separatrix_app.canvas.picture import Layer, Picture, never
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.look import tint
from separatrix_app.drawing.markers import Marker
from separatrix_app.drawing.sheet import DASHED

# Up to this many cells the verdict takes milliseconds, and can follow a drag.
INSTANT_CELLS = 5000


def draw(picture: Picture, frame: Frame) -> None:
    sheet, theme = picture.sheet, picture.theme
    hulls = picture.cache.get("hulls", (picture.coordinates,), None, lambda: _hulls(picture, frame))
    for label, hull in hulls:
        sheet.fill([hull], tint(picture.colour(label), 0.13))
        sheet.stroke([np.vstack([hull, hull[:1]])], tint(picture.colour(label), 0.8), 1.3)
    problem = frame.setup.problem
    small = problem.features.size * problem.class_count <= INSTANT_CELLS
    verdict = picture.session.verdicts.current(patience=jobs.BLINK if small else 0.0)
    if verdict is None:
        picture.text.note("top right", Line("Deciding separability…", theme.muted))
        return
    colour = {True: theme.good, False: theme.bad, None: theme.muted}[verdict.separable]
    separator, key = verdict.separator, None
    weights = separator.hyperplanes if separator else None
    in_plane = weights is not None and picture.plane.contains(weights[:, :-1])
    if separator is not None and (picture.plane.dimension <= 2 or in_plane):
        sheet.stroke(picture.territory_of(separator, "separator").boundaries, colour, 2, DASHED)
        key = picture.line_key(colour, DASHED)
    picture.text.note("top right", Line(verdict.sentence, colour, bold=True, key=key))
    if verdict.shared_point is not None:
        place = picture.plane.project(verdict.shared_point)
        sheet.markers(place, Marker(5, 15 * sheet.zoom, colour, theme.paper, 1))
        picture.text.label(place, Line("in both hulls", colour), gap=11)


def _hulls(picture: Picture, frame: Frame) -> list[tuple[int, Floats]]:
    dataset, trains = picture.dataset, ~picture.dataset.held_out
    return [
        (
            label,
            convex_hull(
                take_rows(picture.coordinates, np.flatnonzero((dataset.labels == label) & trains))
            ),
        )
        for label in frame.setup.classes.tolist()
    ]


LAYER = Layer(
    "separability",
    draw,
    "Separability",
    "The convex hulls, with a separating line or a point that lies in two of them.",
    opens=never,
)
