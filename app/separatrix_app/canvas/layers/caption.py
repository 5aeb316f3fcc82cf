"""Sentences at the foot of the canvas, for whatever the picture cannot say."""

from separatrix.frame import Frame
from separatrix.readings.remarks import remarks
from separatrix.readings.viewpoint import plane_caption
from separatrix_app.canvas.picture import Layer, Picture
from separatrix_app.drawing.lettering import Line

MOST_REMARKS = 3


def draw(picture: Picture, frame: Frame) -> None:
    sentences = [
        *remarks(frame)[:MOST_REMARKS],
        plane_caption(picture.plane, picture.dataset, frame),
    ]
    territory = picture.territory
    if territory is None and frame.outcome:
        sentences.insert(0, frame.outcome)
    elif territory and territory.lines is not None and territory.function_count == 1:
        missing = territory.lines[0, :2].any() and not territory.boundaries
        if missing:
            sentences.insert(0, "The boundary lies outside this view.")
    if lines := [Line(sentence, picture.theme.muted) for sentence in sentences if sentence]:
        picture.text.note("bottom left", *lines)


LAYER = Layer("caption", draw)
