"""The separability verdict and its evidence: hulls, and a separating line or a shared point."""

import numpy as np

from separatrix.arrays import Floats
from separatrix.frame import Frame
from separatrix.geometry.polygons import convex_hull
from separatrix_app.canvas.picture import Layer, Picture, never
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.look import tint
from separatrix_app.drawing.markers import Marker
from separatrix_app.drawing.sheet import DASHED


def draw(picture: Picture, frame: Frame) -> None:
    sheet, theme = picture.sheet, picture.theme
    hulls = picture.cache.get("hulls", (picture.coordinates,), None, lambda: _hulls(picture, frame))
    for label, hull in hulls:
        sheet.fill([hull], tint(picture.colour(label), 0.13))
        sheet.stroke([np.vstack([hull, hull[:1]])], tint(picture.colour(label), 0.8), 1.3)
    verdict = picture.session.verdicts.current(at_once_if_small=True)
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
    dataset = picture.dataset
    return [
        (label, convex_hull(picture.coordinates[(dataset.labels == label) & ~dataset.held_out]))
        for label in frame.setup.classes.tolist()
    ]


LAYER = Layer(
    "separability",
    draw,
    "Separability",
    "The convex hulls, with a separating line or a point that lies in two of them.",
    opens=never,
)
