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

_TINTS = (regions, probability)
_LINES = (levels, hulls, densities, margins, projection, boundary, pinned)
_POINTS = (points, alpha, errors)
_REMARKS = (equation, update, weights, means, origin, numbers, probe, caption)
LAYERS: dict[str, Layer] = {
    module.LAYER.name: module.LAYER for module in (*_TINTS, *_LINES, *_POINTS, *_REMARKS)
}


def drawing_order(crowded: bool) -> list[Layer]:
    """Lines pass under a few points, but over a crowd that would hide them."""
    middle = (*_POINTS, *_LINES) if crowded else (*_LINES, *_POINTS)
    return [LAYERS[module.LAYER.name] for module in (*_TINTS, *middle, *_REMARKS)]


def chosen_layers(frame: Frame, view: View) -> set[str]:
    """The layers that the classifier opens with, changed as the view says."""
    return {
        layer.name
        for layer in LAYERS.values()
        if layer.applies(frame)
        and (not layer.title or view.layers.get(layer.name, layer.opens(frame)))
    }
