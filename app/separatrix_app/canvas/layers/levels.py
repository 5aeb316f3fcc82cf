"""Lines along which the score is constant."""

import numpy as np

from separatrix.frame import Frame
from separatrix.geometry.polygons import corners
from separatrix.notation import signed
from separatrix_app.canvas.picture import Layer, Picture, never
from separatrix_app.drawing.axes import tick_step, ticks
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.look import tint


def draw(picture: Picture, frame: Frame) -> None:
    territory, sheet = picture.territory, picture.sheet
    if territory is None:
        return
    if territory.lines is None:
        low, high = np.quantile(territory.scores[0], (0.05, 0.95))
    else:
        scores = np.array(corners(sheet.box)) @ territory.lines[0, :2] + territory.lines[0, 2]
        low, high = scores.min(), scores.max()
    if not 1e-12 * max(-low, high, 1e-250) < high - low < np.inf:
        return
    for level in filter(None, ticks(low, high, tick_step(high - low, 12, 1))):
        colour = picture.colour(territory.classifier.classes[int(level > 0)])
        paths = territory.level(0, level)
        sheet.stroke(paths, tint(colour, 0.55))
        if paths:
            path = max(paths, key=len)
            at = 0.12 * path[0] + 0.88 * path[1] if len(path) == 2 else path[len(path) // 2]
            picture.text.label(at, Line(f"y = {signed(level)}", colour, 11), gap=0)


LAYER = Layer(
    "levels",
    draw,
    "Level lines of y",
    "Lines along which the score y(x) is constant.",
    applies=lambda frame: frame.setup.problem.is_binary,
    opens=never,
)
