"""Working out ahead the costly figures that any picture of a frame needs. The frame keeps them."""

from separatrix.frame import Frame
from separatrix.geometry.plane import principal_axes
from separatrix.readings.projection import fisher_axis


def rehearse(frame: Frame) -> None:
    for figure in ("loss", "train_errors", "notes", "explanation"):
        getattr(frame, figure)
    setup = frame.setup
    if frame.dataset.dimension > 2:  # the plane is chosen from these
        fisher_axis(setup.plain_problem)
        principal_axes(setup.plain_problem.moments)
    if not setup.problem.feature_map.is_linear:
        fisher_axis(setup.problem)
