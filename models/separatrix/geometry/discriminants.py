"""The directions and linear functions that the class means and scatter determine."""

from typing import NamedTuple

import numpy as np

from separatrix.arrays import Floats
from separatrix.moments import Moments


class Discriminants(NamedTuple):
    directions: Floats  # one a row, scaled to unit pooled variance
    eigenvalues: Floats

    @property
    def explained(self) -> Floats:
        return self.eigenvalues / (self.eigenvalues.sum() or 1)


def discriminants(moments: Moments) -> Discriminants:
    """The leading solutions of S_B v = λ S_W v: at most K − 1, each pointing to the last class."""
    root, _ = moments.within_root
    # Where S_W is the identity, the directions are the principal axes of the class means.
    spread_means = np.sqrt(moments.counts)[:, None] * moments.offsets @ root
    _, lengths, axes = np.linalg.svd(spread_means, full_matrices=False)
    kept = min(len(moments.counts) - 1, len(lengths))
    directions = axes[:kept] @ root.T * np.sqrt(moments.degrees_of_freedom)
    directions[directions @ (moments.offsets[-1] - moments.offsets[0]) < 0] *= -1
    return Discriminants(directions, lengths[:kept] ** 2)


def fisher_direction(moments: Moments) -> Floats:
    """S_W⁻¹(m₊ − m₋) for two classes, unscaled."""
    root, _ = moments.within_root
    direction: Floats = root @ (root.T @ (moments.offsets[1] - moments.offsets[0]))
    return direction


def nearest_mean(moments: Moments, axes: Floats, log_priors: Floats | float = 0.0) -> Floats:
    """Rows (w, b) that pick the class whose mean is nearest, measured along these axes."""
    projected = moments.offsets @ axes
    weights = projected @ axes.T
    bias = log_priors - 0.5 * (projected**2).sum(axis=1) - weights @ moments.centre
    return np.column_stack([weights, bias])


def gaussian_log_odds(moments: Moments) -> Floats:
    """LDA's rows (w, b): one for two classes, and otherwise one for each."""
    root, _ = moments.within_root
    rows = nearest_mean(moments, root * moments.degrees_of_freedom**0.5, moments.log_priors)
    return rows[1:] - rows[0] if len(rows) == 2 else rows
