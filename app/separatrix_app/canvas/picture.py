"""All that a layer is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QRectF

from separatrix.arrays import Floats, Integers, even_sample
from separatrix.cached import cached_property
from separatrix.classifier import Classifier
from separatrix.frame import Frame
from separatrix.geometry.polygons import grown
from separatrix.geometry.regions import Territory
from separatrix_app.drawing.cache import Cache
from separatrix_app.drawing.lettering import Lettering
from separatrix_app.drawing.markers import Marker
from separatrix_app.drawing.sheet import Sheet
from separatrix_app.session import Session

# Up to this many points in view are drawn as full-size markers.
FEW = 400


@dataclass
class Motion:
    """What only the live canvas has: a boundary on its way, and the ones it left behind."""

    gliding: Classifier | None = None
    trail: list[Classifier] = field(default_factory=list)  # the oldest first


class Picture:
    def __init__(
        self, session: Session, sheet: Sheet, cache: Cache, motion: Motion, layers: set[str]
    ) -> None:
        self.session, self.sheet, self.cache, self.motion = session, sheet, cache, motion
        self.layers, self.text = layers, Lettering(sheet)
        self.dataset = session.dataset
        self.plane = session.plane
        self.coordinates = session.coordinates
        self.theme = sheet.theme
        self.enlarged: dict[int, int] = {}  # dataset row -> the size that a layer has drawn it at

    @cached_property
    def classifier(self) -> Classifier | None:
        frame = self.session.frame
        return self.motion.gliding or (frame.classifier if frame else None)

    @cached_property
    def territory(self) -> Territory | None:
        return self.territory_of(self.classifier, "main") if self.classifier else None

    def territory_of(self, classifier: Classifier, role: str) -> Territory:
        box, plane = grown(self.sheet.box, 0.02), self.plane
        where = box, plane.base.tobytes(), plane.lifter.tobytes()
        return self.cache.get(
            f"territory {role}", (classifier,), where, lambda: Territory(classifier, plane, box)
        )

    @cached_property
    def in_view(self) -> int:
        """About how many points are in view."""
        points, viewport = self.coordinates, self.sheet.viewport
        step = len(points) // 20_000 + 1
        return self.cache.get(
            "in view",
            (points,),
            viewport.box,
            lambda: step * int(np.count_nonzero(viewport.shows(points[::step]))),
        )

    @property
    def marker_size(self) -> float:
        return float(
            np.interp(self.in_view, (60, FEW, 2500, 30_000, 200_000), (11, 8.5, 6, 3.5, 2)).round(1)
        )

    @property
    def most_rings(self) -> int:
        """In a crowd, more rings than this would hide the points."""
        return FEW if self.in_view <= 5 * FEW else 80

    def places(self, rows: Integers, most: int) -> tuple[Floats, bool]:
        """Where those of these rows that are in view are drawn; and whether it is all of them."""
        # The smaller the share of the points that is in view, the more must be tried.
        tried = most * min(20, 2 * len(self.coordinates) // max(self.in_view, 1) + 1)
        points = self.coordinates[rows[even_sample(len(rows), tried)]]
        points = points[self.sheet.viewport.shows(points)]
        complete = len(rows) <= tried and len(points) <= most
        return points[even_sample(len(points), most)], complete

    def colour(self, label: int) -> str:
        return self.sheet.look.class_colour(self.dataset.classes[label].mark)

    def line_key(self, colour: str, dashes: Sequence[float] = ()) -> Callable[[QRectF], None]:
        def draw(rect: QRectF) -> None:
            middle = rect.center().y()
            self.sheet.painter.setPen(self.sheet.pen(colour, 2.2, dashes))
            self.sheet.painter.drawLine(QLineF(rect.left(), middle, rect.right(), middle))

        return draw

    def marker_key(self, marker: Marker) -> Callable[[QRectF], None]:
        return lambda rect: marker.draw(
            self.sheet.painter, [[rect.center().x(), rect.center().y()]]
        )

    def ring_key(self, colour: str) -> Callable[[QRectF], None]:
        return self.marker_key(Marker(0, 11 * self.sheet.zoom, None, colour, 1.4 * self.sheet.zoom))


class Layer(NamedTuple):
    name: str
    draw: Callable[[Picture, Frame], None]
    title: str = ""  # a layer without one cannot be turned off
    tip: str = ""
    applies: Callable[[Frame], bool] = lambda frame: True
    opens: Callable[[Frame], bool] = lambda frame: True  # whether it is on to begin with


def never(frame: Frame) -> bool:
    return False


def is_straight(frame: Frame) -> bool:
    """Whether the boundary, once there is one, is made of hyperplanes in the data's own space."""
    return frame.setup.problem.feature_map.is_linear and frame.learner.has_weights


def is_one_hyperplane(frame: Frame) -> bool:
    return is_straight(frame) and frame.setup.problem.is_binary
