"""The pointer on the canvas: where it is in the data, and what it is over."""

from collections.abc import Callable

import numpy as np

from separatrix.arrays import Floats, Integers
from separatrix.notation import subscript, vector
from separatrix_app.canvas.figure import GRID_SPACING
from separatrix_app.drawing.axes import tick_step
from separatrix_app.drawing.lettering import Lettering, Line
from separatrix_app.drawing.markers import Marker
from separatrix_app.drawing.sheet import Sheet, Viewport
from separatrix_app.session import Session

REACH = 8  # pixels within which a thing can be picked up


class Pointer:
    def __init__(
        self, session: Session, mapping: Callable[[], Viewport], pan_by: Callable[[Floats], None]
    ) -> None:
        self.session, self.mapping, self.pan_by = session, mapping, pan_by
        self.pixel: Floats | None = None
        self.by_keys = False
        self.snaps = False

    @property
    def position(self) -> Floats:
        """In pixels. A pointer that has left the canvas is at its middle."""
        middle = self.mapping().rect.center()
        return np.array([middle.x(), middle.y()]) if self.pixel is None else self.pixel

    @property
    def place(self) -> Floats:
        return self.mapping().to_data(self.position)

    def rounded(self, places: Floats) -> Floats:
        """To the grid when snapping; else to the decimals a pixel resolves, for tidy arithmetic."""
        pixel = 1 / np.abs(self.mapping().scale)
        steps = 10 ** np.floor(np.log10(2 * pixel))
        if self.snaps:
            steps = np.array(
                [tick_step(size, 1, GRID_SPACING * self.session.look.zoom) for size in pixel]
            )
            steps = np.where((steps > 1) & (pixel < 1 / 12), 1, steps)
        multiples = np.round(places / steps)
        tidy: Floats = np.where(
            steps < 1, multiples / np.round(1 / steps).clip(1), multiples * steps
        )
        return np.clip(tidy, -1e100, 1e100) + 0.0

    def is_near(self, place: Floats, reach: float = REACH) -> bool:
        gap = self.mapping().to_pixels(place) - self.position
        return bool(np.hypot(*gap) <= reach * self.session.look.zoom)

    def rows_within(self, radius: float, pixel: Floats | None = None) -> Integers:
        """The points within this many pixels, the nearest first."""
        viewport, points = self.mapping(), self.session.coordinates
        centre = viewport.to_data(self.position if pixel is None else pixel)
        reach = radius * self.session.look.zoom / np.abs(viewport.scale)
        rows = np.flatnonzero(
            (points[:, 0] >= centre[0] - reach[0]) & (points[:, 0] <= centre[0] + reach[0])
        )
        distances = np.hypot(*((points[rows] - centre) / reach).T)
        nearest: Integers = rows[distances <= 1][np.argsort(distances[distances <= 1])]
        return nearest

    def row(self) -> int | None:
        rows = self.rows_within(REACH)
        return int(rows[0]) if len(rows) else None

    def draw(self, sheet: Sheet, radius: float) -> None:
        theme, row, dataset = sheet.theme, self.session.hover, self.session.dataset
        if self.pixel is not None and radius:
            sheet.rings(self.place, 2 * radius, theme.muted, 1)
        if self.pixel is not None and self.by_keys:
            sheet.markers(self.place, Marker(10, 16 * sheet.zoom, theme.accent, theme.paper, 1))
        if row is not None:
            place = self.session.coordinates[row]
            sheet.rings(place, 22, theme.accent, 2.4)
            name = dataset.class_names[dataset.labels[row]]
            text = Lettering(sheet)
            line = Line(f"x{subscript(row + 1)} = {vector(dataset.points[row])},  {name}")
            text.label(place, line, gap=13, framed=True)
            text.finish()
