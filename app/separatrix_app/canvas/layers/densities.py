"""The Gaussian fitted to each class, as ellipses one and two standard deviations out."""

from separatrix.frame import Frame
from separatrix.geometry.polygons import ellipse
from separatrix.learners.base import Ability
from separatrix.learners.generative import Generative
from separatrix.readings.projection import can_turn
from separatrix_app.canvas.picture import FEW, Layer, Picture
from separatrix_app.drawing.look import tint


def draw(picture: Picture, frame: Frame) -> None:
    learner, plane = frame.learner, picture.plane
    if not isinstance(learner, Generative) or not learner.is_revealed(frame.state, "covariance"):
        return
    means = plane.project(learner.moments.means)
    for label, mean, covariance in zip(
        frame.setup.classes, means, learner.covariances, strict=True
    ):
        flat = plane.projector @ covariance @ plane.projector.T
        for deviations in (1, 2):
            outline = [ellipse(mean, flat, deviations)]
            picture.sheet.fill(outline, tint(picture.colour(label), 0.09))
            edge = picture.theme.ink if picture.in_view > FEW else picture.colour(label)
            picture.sheet.stroke(outline, tint(edge, 0.8), 1.2)


LAYER = Layer(
    "densities",
    draw,
    "Class densities",
    "Each class's Gaussian, at one and two standard deviations.",
    applies=lambda frame: frame.setup.can(Ability.DENSITIES) and can_turn(frame),
)
