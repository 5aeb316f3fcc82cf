"""Each point's name: x₁, x₂, … In bold, as vectors, to tell them from the axes."""

from separatrix.frame import Frame
from separatrix.notation import subscript
from separatrix_app.canvas.picture import Layer, Picture
from separatrix_app.drawing.lettering import Line

MOST_NUMBERED = 100


def draw(picture: Picture, frame: Frame) -> None:
    for row, place in enumerate(picture.coordinates):
        gap = 17 if row == frame.point else 10
        picture.text.label(place, Line(f"x{subscript(row + 1)}", size=13, bold=True), gap=gap)


LAYER = Layer(
    "numbers",
    draw,
    "Point numbers",
    "Name each point by its row.",
    applies=lambda frame: len(frame.dataset) <= MOST_NUMBERED,
    opens=lambda frame: len(frame.dataset) <= 8,
)
