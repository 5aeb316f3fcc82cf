"""The points: drawn once into an image, as markers when few and as a raster when many."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from separatrix.arrays import BLOCK_CELLS, Integers, blocks
from separatrix.frame import Frame
from separatrix.geometry.polygons import grown
from separatrix_app.canvas.picture import FEW, Layer, Picture
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.markers import Marker, class_marker, sprite
from separatrix_app.drawing.sheet import Sheet, Viewport

MOST_MARKERS, MOST_VECTOR_MARKERS = 2500, 20_000
_FORMAT = QImage.Format.Format_ARGB32_Premultiplied


def draw(picture: Picture, frame: Frame | None) -> None:
    sheet, dataset = picture.sheet, picture.dataset
    if sheet.is_vector and picture.in_view <= MOST_VECTOR_MARKERS:
        _draw_markers(picture, sheet)
    else:
        key = sheet.viewport, sheet.look, sheet.ratio
        image = picture.cache.get("points", (picture.coordinates,), key, lambda: _image(picture))
        sheet.painter.drawImage(QPointF(int(sheet.rect.left()), int(sheet.rect.top())), image)
    if picture.in_view <= FEW:
        places = picture.coordinates[sheet.viewport.shows(picture.coordinates)]
        picture.text.keep_in_sight(places)
        if len(dataset) <= 60 and dataset.dimension == 2:
            stacked, counts = np.unique(places[:, 0] + 1j * places[:, 1], return_counts=True)
            for place, count in zip(stacked[counts > 1], counts[counts > 1], strict=True):
                picture.text.label(
                    np.array([place.real, place.imag]), Line(f"×{count}", size=11), gap=7
                )
    if dataset.held_out_count:
        hollow = Marker(0, 8.5 * sheet.zoom, None, picture.theme.muted, 1.5 * sheet.zoom)
        picture.text.note("top right", Line("held out", key=picture.marker_key(hollow)))


def _markers(picture: Picture) -> list[Marker]:
    """Indexed by twice the class, plus one for a held-out point."""
    look, size = picture.sheet.look, picture.marker_size
    return [
        class_marker(look, kind.mark, size, hollow)
        for kind in picture.dataset.classes
        for hollow in (False, True)
    ]


def _draw_markers(picture: Picture, sheet: Sheet) -> None:
    shown = Viewport(sheet.rect, grown(sheet.box, 0.02)).shows(picture.coordinates)
    draw_rows(picture, sheet, np.flatnonzero(shown))


def draw_rows(picture: Picture, sheet: Sheet, rows: Integers) -> None:
    dataset = picture.dataset
    kinds, markers = 2 * dataset.labels[rows] + dataset.held_out[rows], _markers(picture)
    # In several rounds, so that in a crowd no class lies wholly on top of another.
    rounds = 1 + len(rows) // FEW
    for start in range(rounds):
        some, their_kinds = rows[start::rounds], kinds[start::rounds]
        for kind in np.unique(their_kinds).tolist():
            sheet.markers(picture.coordinates[some[their_kinds == kind]], markers[kind])


def _image(picture: Picture) -> QImage:
    sheet = picture.sheet
    width, height = (
        int((side + 2) * sheet.ratio) for side in (sheet.rect.width(), sheet.rect.height())
    )
    viewport = Viewport(
        sheet.rect.translated(-int(sheet.rect.left()), -int(sheet.rect.top())), sheet.box
    )
    if picture.in_view > MOST_MARKERS:
        image = _stamped(picture, viewport, width, height)
        image.setDevicePixelRatio(sheet.ratio)
        return image
    image = QImage(width, height, _FORMAT)
    image.setDevicePixelRatio(sheet.ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        _draw_markers(picture, Sheet(painter, viewport, sheet.look))
    return image


def _stamped(picture: Picture, viewport: Viewport, width: int, height: int) -> QImage:
    """Give each pixel to one of the points on it, by lot, and stamp that point's shape there."""
    dataset, ratio = picture.dataset, picture.sheet.ratio
    markers = _markers(picture)
    pad = sprite(markers[0], ratio).width()
    stride = width + 2 * pad
    owners = np.zeros((height + 2 * pad) * stride, np.int16)
    corner, scale = viewport.to_data((0, 0)), viewport.scale * ratio
    for rows in blocks(len(dataset), 2):
        column, row = (
            np.clip(
                (picture.coordinates[rows, axis] - corner[axis]) * scale[axis] + pad,
                0,
                side + 2 * pad - 1,
            ).astype(np.intp)
            for axis, side in enumerate((width, height))
        )
        kinds = 2 * dataset.labels[rows] + dataset.held_out[rows]
        np.maximum.at(owners, row * stride + column, _lots()[: len(kinds)] + kinds)

    occupied = np.flatnonzero(owners.reshape(-1, stride)[pad:-pad, pad:-pad] > 0)
    occupied += occupied // width * 2 * pad + pad * (stride + 1)  # from the inside to the whole
    lots = owners[occupied]
    owners[:], kinds = 0, lots & 63
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        places, values = occupied[kinds == kind], lots[kinds == kind]
        for offset in _footprint(markers[kind], ratio, stride):
            np.maximum.at(owners, places + offset, values)
    # A palette of one colour for each kind, after a clear one.
    indices = ((owners & 63).astype(np.uint8) + 1) * (owners > 0)
    image = QImage(indices.data, stride, height + 2 * pad, stride, QImage.Format.Format_Indexed8)
    colours = (QColor(m.edge if kind % 2 else m.fill or "") for kind, m in enumerate(markers))
    image.setColorTable([0, *(colour.rgba() for colour in colours)])
    return image.copy(pad, pad, width, height).convertToFormat(_FORMAT)


def _footprint(marker: Marker, ratio: float, stride: int) -> list[int]:
    """The offsets of the pixels that a marker covers."""
    hollow = marker.size >= 4 and marker.edge_width >= 1
    image = sprite(
        marker._replace(
            fill=None if hollow else "#000", edge="#000", edge_width=0.8 if hollow else 0.01
        ),
        ratio,
    )
    opacity = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) >> 24
    rows, columns = np.nonzero(opacity >= 0.55 * opacity.max())
    middle = image.width() // 2
    offsets: list[int] = ((rows - middle) * stride + columns - middle).tolist()
    return offsets


@lru_cache(maxsize=1)
def _lots() -> Integers:
    """Fixed random priorities for a block of points, clear of the six bits that hold the kind."""
    lots: Integers = np.random.default_rng(0).integers(1, 512, BLOCK_CELLS, np.int16) << 6
    return lots


LAYER = Layer("points", draw)
