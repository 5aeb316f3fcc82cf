"""Each class's region in its tint, and hatching where a vote is tied."""

from separatrix.frame import Frame
from separatrix.rules import UNDECIDED
from separatrix_app.canvas.layers import probability
from separatrix_app.canvas.picture import Layer, Picture
from separatrix_app.drawing.look import tint


def draw(picture: Picture, frame: Frame) -> None:
    if picture.territory is None:
        return
    for label, rings in picture.territory.regions.items():
        if label == UNDECIDED:
            picture.sheet.hatch(rings, tint(picture.theme.muted, 0.6))
        else:
            picture.sheet.fill(rings, tint(picture.colour(label), 0.11))


LAYER = Layer(
    "regions",
    draw,
    "Regions",
    "Tint each class's region, and hatch undecided ones.",
    opens=lambda frame: not (probability.LAYER.applies(frame) and probability.LAYER.opens(frame)),
)
