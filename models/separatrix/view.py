"""How a scene is looked at. Saved with it, but no part of training or of undo."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Coordinate = Annotated[float, Meta(ge=-1e102, le=1e102)]
Column = Annotated[int, Meta(ge=0)]
Box = tuple[Coordinate, Coordinate, Coordinate, Coordinate]  # left, right, bottom, top
PlaneKind = Literal["decision", "fisher", "columns"]


class View(Struct, frozen=True, forbid_unknown_fields=True):
    layers: dict[str, bool] = {}  # those turned on or off; the rest are as the classifier opens
    box: Box | None = None  # None: fit the points
    plane: PlaneKind = "decision"  # for more than two features
    columns: tuple[Column, Column] = (0, 1)
    # For two columns: the screen length of a unit up over one across. None: as their units need.
    stretch: Annotated[float, Meta(ge=1e-210, le=1e210)] | None = None
    angle: Coordinate | None = None  # of the projection axis, in degrees, if turned by hand
    cut: Coordinate | None = None  # a trial threshold on that axis
    count_errors: bool = False  # in weight space, instead of the loss
    probe: tuple[Coordinate, Coordinate] | None = None
