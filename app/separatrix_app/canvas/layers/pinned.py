"""The boundaries of the classifiers pinned for comparison."""

from separatrix.frame import Frame
from separatrix.run import Run
from separatrix_app.canvas.picture import Layer, Picture
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.look import Theme

_DASHES = ((4, 2), (1, 1.6), (6, 1.6, 1, 1.6), (2, 2), (9, 2.5), (5, 1.4, 1, 1.4, 1, 1.4))


def pin_style(theme: Theme, index: int) -> tuple[str, tuple[float, ...]]:
    colours = (
        theme.good,
        theme.classes[9],
        theme.classes[6],
        theme.classes[4],
        theme.classes[11],
        theme.classes[7],
    )
    return colours[index % len(colours)], _DASHES[index % len(_DASHES)]


def draw(picture: Picture, frame: Frame) -> None:
    pinned = picture.session.timeline.pinned
    if pinned:
        key = picture.line_key(picture.theme.ink)
        picture.text.note("top right", Line(frame.setup.scene.method.title, key=key))
    for index, (method, run) in enumerate(pinned):
        colour, dashes = pin_style(picture.theme, index)
        classifier = run.frame.classifier if isinstance(run, Run) else None
        if classifier is not None:
            picture.sheet.stroke(
                picture.territory_of(classifier, f"pin {index}").boundaries, colour, 2.4, dashes
            )
        title = method.title + (
            ", pinned" if method.title == frame.setup.scene.method.title else ""
        )
        title += "" if classifier else ": no boundary"
        picture.text.note("top right", Line(title, key=picture.line_key(colour, dashes)))


LAYER = Layer("pinned", draw)
