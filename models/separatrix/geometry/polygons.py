"""Lines and convex polygons in the plane. A line (a, b, c) is a·x + b·y + c = 0."""

import math
from collections.abc import Sequence

import numpy as np

from separatrix.arrays import Floats, Mask, even_sample
from separatrix.view import Box

Polygon = list[tuple[float, float]]


def corners(box: Box) -> Polygon:
    left, right, bottom, top = box
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def grown(box: Box, share: float) -> Box:
    left, right, bottom, top = box
    across, up = share * (right - left), share * (top - bottom)
    return left - across, right + across, bottom - up, top + up


def clip(polygon: Polygon, line: Sequence[float]) -> Polygon:
    """The part of a convex polygon where a·x + b·y + c ≥ 0."""
    a, b, c = line
    values = [a * x + b * y + c for x, y in polygon]
    kept = []
    for index, (end, value) in enumerate(zip(polygon, values, strict=True)):
        start, before = polygon[index - 1], values[index - 1]
        if before < 0 < value or value < 0 < before:
            share = before / (before - value)
            kept.append(
                (start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1]))
            )
        if value >= 0:
            kept.append(end)
    return kept if len(kept) > 2 else []


def segment(line: Floats, box: Box) -> Floats | None:
    """The two ends of the line within the box; None if it misses, or is no line at all."""
    a, b, c = line.tolist()
    length = math.hypot(a, b)
    if not 0 < length < math.inf:
        return None
    a, b, c = a / length, b / length, c / length
    x, y = (box[0] + box[1]) / 2, (box[2] + box[3]) / 2
    distance = a * x + b * y + c
    x, y, first, last = x - distance * a, y - distance * b, -math.inf, math.inf
    for foot, along, (low, high) in ((x, -b, box[:2]), (y, a, box[2:])):
        if abs(along) > 1e-150:
            ends = sorted(((low - foot) / along, (high - foot) / along))
            first, last = max(first, ends[0]), min(last, ends[1])
        elif not low <= foot <= high:
            return None
    if not (first < last and math.isfinite(distance)):
        return None
    return np.array([(x - first * b, y + first * a), (x - last * b, y + last * a)])


def convex_hull(points: Floats) -> Floats:
    """The hull's corners in order. Collinear points give their two ends."""
    from scipy.spatial import ConvexHull, QhullError

    if len(points) > 5000:  # most lie inside the hull of a few
        inner = convex_hull(points[even_sample(len(points), 5000)])
        points = np.vstack([inner, points[_outside(inner, points)]])
    shifted = points - points[0]
    try:
        return points[ConvexHull(shifted / np.maximum(np.ptp(shifted, axis=0), 1e-300)).vertices]
    except QhullError:
        return points[np.lexsort(points.T)[[0, -1]]]


def _outside(hull: Floats, points: Floats) -> Mask:
    """Those that may lie outside a hull whose corners run anticlockwise."""
    outside = np.full(len(points), len(hull) < 3)
    few = hull[:: len(hull) // 12 + 1]
    x, y = points[:, 0] - few[0, 0], points[:, 1] - few[0, 1]
    for (x0, y0), (x1, y1) in zip(*edges([few - few[0]]), strict=True):
        outside |= (x1 - x0) * y - (y1 - y0) * x < (x1 - x0) * y0 - (y1 - y0) * x0
    return outside


def ellipse(mean: Floats, covariance: Floats, deviations: float) -> Floats:
    """The points at this Mahalanobis distance from the mean."""
    values, vectors = np.linalg.eigh(covariance)
    turn = np.linspace(0, 2 * np.pi, 97)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    outline: Floats = mean + deviations * (circle * np.sqrt(np.maximum(values, 0))) @ vectors.T
    return outline


def edges(rings: Sequence[Floats]) -> tuple[Floats, Floats]:
    """Where each edge of these closed rings starts and ends."""
    ends = [part for ring in rings for part in (ring[1:], ring[:1])]
    return np.concatenate(rings), np.concatenate(ends)


def hatching(rings: Sequence[Floats], spacing: float) -> Floats:
    """Rows (x₁, y₁, x₂, y₂): the parts of evenly spaced diagonals that lie inside the rings."""
    starts, ends = edges(rings)
    before, after = starts.sum(axis=1), ends.sum(axis=1)
    levels = spacing * np.arange(before.min() // spacing, before.max() // spacing + 1)[:, None]
    level, edge = np.nonzero((before < levels) != (after < levels))
    share = (levels[level, 0] - before[edge]) / (after - before)[edge]
    crossings: Floats = starts[edge] + share[:, None] * (ends - starts)[edge]
    return crossings[np.lexsort((crossings[:, 0], level))].reshape(-1, 4)
