"""The boundary's distance from the origin."""

import numpy as np

from separatrix.frame import Frame
from separatrix.notation import number
from separatrix.readings.probe import unit_normal
from separatrix_app.canvas.picture import Layer, Picture, is_one_hyperplane, never
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.sheet import DASHED


def draw(picture: Picture, frame: Frame) -> None:
    row = frame.classifier.hyperplane if frame.classifier else None
    if row is None or not row[:-1].any():
        return
    sheet, colour = picture.sheet, picture.theme.good
    normal, distance = unit_normal(row)
    origin, foot = np.zeros(2), picture.plane.project(distance * normal)
    sheet.stroke([np.array([origin, foot])], colour, 2.2, DASHED)
    sheet.rings(origin, 5, colour, 2)
    if picture.plane.is_whole_space:
        sheet.right_angle(foot, origin, colour)
    text = Line(f"−b / ‖w‖ = {number(distance, 4)}", colour, bold=True)
    picture.text.keep_clear(origin, foot)
    if sheet.viewport.shows(foot / 2):
        picture.text.label(foot / 2, text)
    else:
        picture.text.note("top left", text)


LAYER = Layer(
    "origin",
    draw,
    "Distance from origin",
    "The boundary lies −b / ‖w‖ from the origin, along w.",
    applies=lambda frame: is_one_hyperplane(frame) and frame.dataset.dimension <= 2,
    opens=never,
)
