"""Where to cut a line on which two classes have been projected."""

import numpy as np

from separatrix.arrays import Floats, Integers


def gaussian_crossing(positions: Floats, labels: Integers) -> float | None:
    """Where the classes' fitted Gaussians, weighted by class size, cross as +1 takes over."""
    negative, positive = positions[labels == 0], positions[labels == 1]
    if min(len(negative), len(positive)) < 2:
        return None
    gap = positive.mean() - negative.mean()
    if not gap > 0:
        return None
    # In units of the gap the means are 0 and 1, and the log-odds are a·u² + b·u + c.
    low, high = (negative / gap).var(ddof=1), (positive / gap).var(ddof=1)
    if not min(low, high) > 1e-18:
        return None
    a, b = 0.5 / low - 0.5 / high, 1 / high
    c = np.log(len(positive) / len(negative)) + 0.5 * np.log(low / high) - 0.5 / high
    if b * b < 4 * a * c:
        return None
    return float(negative.mean() - gap * 2 * c / (b + np.sqrt(b * b - 4 * a * c)))


def fewest_errors(positions: Floats, labels: Integers, preferred: float) -> float:
    """The middle of the gap that leaves the fewest errors; of several, the nearest `preferred`."""
    order = np.argsort(positions)
    ordered = positions[order]
    span = ordered[-1] - ordered[0]
    pad = span / len(ordered) or 1.0
    edges = np.concatenate([[ordered[0] - pad], ordered, [ordered[-1] + pad]])
    # Moving the cut past a point adds an error if it is +1, and mends one if it is −1.
    errors = np.append(0, np.cumsum(2.0 * labels[order] - 1))
    errors[np.diff(edges) <= 1e-12 * span] = np.inf
    cuts = (edges[:-1] + edges[1:])[errors == errors.min()] / 2
    return float(cuts[np.argmin(np.abs(cuts - preferred))])
