"""How a scene is looked at. Saved with it, but no part of training or of undo."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Coordinate = Annotated[float, Meta(ge=-1e102, le=1e102)]
Column = Annotated[int, Meta(ge=0)]
Box = tuple[Coordinate, Coordinate, Coordinate, Coordinate]  # left, right, bottom, top
PlaneKind = Literal["decision", "fisher", "columns"]


class View(Struct, frozen=True, forbid_unknown_fields=True):
    layers: tuple[str, ...] | None = None  # None: those that the classifier opens with
    box: Box | None = None  # None: fit the points
    plane: PlaneKind = "decision"  # for more than two features
    columns: tuple[Column, Column] = (0, 1)
    equal_axes: bool = False  # even for columns in very different units
    angle: Coordinate | None = None  # of the projection axis, in degrees, if turned by hand
    cut: Coordinate | None = None  # a trial threshold on that axis
    probe: tuple[Coordinate, Coordinate] | None = None
