"""The probe: the score at one place, with its perpendicular to the boundary."""

import numpy as np

from separatrix.frame import Frame
from separatrix.readings.probe import probe, probe_lines
from separatrix_app.canvas.picture import Layer, Picture
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.sheet import DASHED


def draw(picture: Picture, frame: Frame) -> None:
    if picture.session.view.probe is None:
        return
    sheet, plane, colour = picture.sheet, picture.plane, picture.theme.accent
    place = np.array(picture.session.view.probe)
    found, foot = probe(frame, plane.lift(place)), None
    if found is None:
        return
    if found.foot is not None:
        foot = plane.project(found.foot) + np.array([0, place[1] * (plane.dimension == 1)])
        sheet.stroke([np.array([place, foot])], colour, 1.8, DASHED)
        sheet.rings(foot, 4, colour, 3)
        picture.text.keep_clear(place, foot)
        if plane.is_whole_space:
            sheet.right_angle(foot, place, colour)
    sheet.handle(place, colour)
    *lines, decision = probe_lines(frame, found)
    picture.text.label(
        place, *map(Line, lines), Line(decision, bold=True), away_from=foot, gap=12, framed=True
    )


LAYER = Layer("probe", draw)
