"""The score function, written out."""

from separatrix.frame import Frame
from separatrix_app.canvas.picture import Layer, Picture
from separatrix_app.drawing.lettering import Line


def draw(picture: Picture, frame: Frame) -> None:
    if frame.equation:
        size = 15 if len(frame.equation) < 45 else 12
        picture.text.note("top left", Line(frame.equation, size=size))


LAYER = Layer(
    "equation",
    draw,
    "Equation",
    "Write out y(x). The boundary is where it is zero.",
    applies=lambda frame: frame.setup.problem.is_binary and frame.learner.has_weights,
)
