"""Working out ahead the costly figures that any picture of a frame needs. The frame keeps them."""

from separatrix.frame import Frame
from separatrix.geometry.plane import principal_axes


def rehearse(frame: Frame) -> None:
    for figure in ("train_errors", "loss", "notes", "explanation"):
        getattr(frame, figure)
    if frame.dataset.dimension > 2:  # the plane is chosen from these
        moments = frame.setup.plain_problem.moments
        moments.within_root  # noqa: B018
        principal_axes(moments)
