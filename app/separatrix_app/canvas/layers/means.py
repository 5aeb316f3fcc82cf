"""The class means, their scatter, and the line that joins two of them."""

from separatrix.arrays import take_rows
from separatrix.frame import Frame
from separatrix.geometry.polygons import ellipse
from separatrix.learners.base import Ability
from separatrix.moments import Moments
from separatrix.notation import matrix
from separatrix_app.canvas.picture import Layer, Picture
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.markers import Marker
from separatrix_app.drawing.sheet import DASHED, DOTTED


def draw(picture: Picture, frame: Frame) -> None:
    sheet, setup, theme = picture.sheet, frame.setup, picture.theme
    if not frame.learner.is_revealed(frame.state, "means"):
        return
    moments = picture.cache.get(
        "moments", (picture.coordinates,), None, lambda: _flat_moments(picture, frame)
    )
    if setup.problem.is_binary:
        sheet.stroke([moments.means], theme.muted, 1.3, DOTTED)
    scatter = not setup.can(Ability.DENSITIES) and frame.learner.is_revealed(frame.state, "scatter")
    for index, (label, mean) in enumerate(zip(setup.classes, moments.means, strict=True)):
        colour = picture.colour(label)
        if scatter:
            covariance = moments.scatters[index] / max(moments.counts[index] - 1, 1)
            sheet.stroke([ellipse(mean, covariance, 2)], colour, 1.3, DASHED)
        sheet.markers(mean, Marker(6, 14 * sheet.zoom, theme.ink, theme.paper, 1))
        if setup.problem.is_binary:
            picture.text.label(mean, Line(("m₋", "m₊")[index], size=13, bold=True), gap=7)
    if scatter and setup.can(Ability.SCATTER) and picture.dataset.dimension == 2:
        for name, numbers in (("within", moments.within), ("between", moments.fisher_between)):
            picture.text.note("top left", Line(f"S {name} = {matrix(numbers, 4)}", theme.muted))


def _flat_moments(picture: Picture, frame: Frame) -> Moments:
    problem, points = frame.setup.problem, picture.coordinates
    points = points if problem.rows is None else take_rows(points, problem.rows)
    return Moments.of(points, problem.labels, problem.class_count, per_class=True)


LAYER = Layer(
    "means",
    draw,
    "Means and scatter",
    "Each class's mean, and its scatter as an ellipse.",
    opens=lambda frame: frame.setup.can(Ability.MEANS),
)
