"""The canvas's layers, from the bottom up."""

from separatrix.frame import Frame
from separatrix.view import View
from separatrix_app.canvas.layers import (
    alpha,
    boundary,
    caption,
    densities,
    equation,
    errors,
    hulls,
    levels,
    margins,
    means,
    numbers,
    origin,
    pinned,
    points,
    probability,
    probe,
    projection,
    regions,
    update,
    weights,
)
from separatrix_app.canvas.picture import Layer

_UNDER_POINTS = (regions, probability, levels, hulls, densities, margins)
_LINES = (projection, boundary, pinned)
_ON_TOP = (alpha, errors, equation, update, weights, means, origin, numbers, probe, caption)
LAYERS: dict[str, Layer] = {
    module.LAYER.name: module.LAYER for module in (*_UNDER_POINTS, *_LINES, points, *_ON_TOP)
}


def drawing_order(crowded: bool) -> list[Layer]:
    """Lines pass under a few points, but over a crowd that would hide them."""
    if not crowded:
        return list(LAYERS.values())
    return [
        m.LAYER
        for m in (
            *_UNDER_POINTS[:2],
            points,
            errors,
            *_UNDER_POINTS[2:],
            *_LINES,
            alpha,
            *_ON_TOP[2:],
        )
    ]


def chosen_layers(frame: Frame, view: View) -> set[str]:
    """The layers that the classifier opens with, changed as the view says."""
    return {
        layer.name
        for layer in LAYERS.values()
        if layer.applies(frame)
        and (not layer.title or view.layers.get(layer.name, layer.opens(frame)))
    }
