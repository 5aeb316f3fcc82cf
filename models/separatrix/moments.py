"""Class means and scatter matrices: all that the closed-form methods need from the points."""

import operator
from dataclasses import dataclass

import numpy as np

from separatrix.arrays import Floats, Integers
from separatrix.cached import cached_property
from separatrix.threads import over_blocks

# An eigenvalue below this share of the largest is rounding error.
NEGLIGIBLE = 1e-13
# What a direction without scatter inside the classes is given, as a share of its total scatter.
RIDGE = 1e-8
# A matrix whose scaled inverse is smaller than this is far from singular.
REGULAR = 1e8


@dataclass(frozen=True, eq=False)
class Moments:
    counts: Floats
    centre: Floats  # the mean of all points
    offsets: Floats  # each class's mean minus the centre, exact even far from the origin
    scatters: Floats  # one matrix for each class, or a single pooled one

    @classmethod
    def of(
        cls, features: Floats, labels: Integers, classes: int, per_class: bool = False
    ) -> "Moments":
        """One pass: with rows of membership under the features, A·Aᵀ holds all the sums."""
        size, width = features.shape
        # Shifting by a typical point keeps the digits of data far from zero.
        origin = np.sort(features[[0, size // 2, -1]], axis=0)[1]
        kinds = np.arange(classes, dtype=labels.dtype)[:, None]

        def products_of(rows: slice) -> Floats:
            members = labels[rows] == kinds
            block = np.empty((width + classes, members.shape[1]))
            np.subtract(features[rows].T, origin[:, None], out=block[:width])
            block[width:] = members
            if per_class:
                return np.array([_gram(block.take(own.nonzero()[0], axis=1)) for own in members])
            return _gram(block)[None]

        products = over_blocks(products_of, operator.iadd, size, width + classes)
        sums, squares = products[:, width:, :width], products[:, :width, :width]
        counts = np.einsum("pkk->k", products[:, width:, width:])
        means = sums.sum(axis=0) / counts[:, None]
        scatters = squares - sums.transpose(0, 2, 1) @ means
        mean = counts @ means / size
        offsets = means - mean
        # What is only rounding error becomes exactly zero, as it is on paper.
        sizes = np.sqrt(np.einsum("pii->i", squares))
        offsets[np.abs(offsets) < 1e-14 / size**0.5 * sizes] = 0
        scatters[np.abs(scatters) < 4e-15 * sizes * sizes[:, None]] = 0
        return cls(counts, origin + mean, offsets, scatters)

    @cached_property
    def size(self) -> float:
        return float(self.counts.sum())

    @property
    def degrees_of_freedom(self) -> float:
        """N − K, the divisor of the pooled covariance."""
        return max(self.size - len(self.counts), 1)

    @property
    def log_priors(self) -> Floats:
        return np.log(self.counts / self.size)

    @cached_property
    def means(self) -> Floats:
        return self.centre + self.offsets

    @cached_property
    def within(self) -> Floats:
        within: Floats = self.scatters.sum(axis=0)
        return within

    @cached_property
    def between(self) -> Floats:
        return (self.offsets.T * self.counts) @ self.offsets

    @property
    def fisher_between(self) -> Floats:
        """S_B as Fisher's criterion has it: for two classes, (m₊ − m₋)(m₊ − m₋)ᵀ."""
        gap = self.offsets[-1] - self.offsets[0]
        return np.outer(gap, gap) if len(self.counts) == 2 else self.between

    @cached_property
    def total(self) -> Floats:
        return self.within + self.between

    @cached_property
    def whitener(self) -> Floats:
        """Columns V with VᵀS_T V = I. They span just the directions in which the points vary."""
        return inverse_root(self.total)

    @property
    def redundant(self) -> int:
        """How many features are constant or determined by the others."""
        return int(self.whitener.shape[0] - self.whitener.shape[1])

    def root_of(self, scatter: Floats, ridge: float = RIDGE) -> tuple[Floats, bool]:
        """Return V with V Vᵀ = scatter⁻¹, and whether a ridge was needed.

        The ridge is relative to the total scatter, so it does not depend on the features' units.
        """
        if (root := _regular_root(scatter, self.total.diagonal())) is not None:
            return root, False
        values, vectors = np.linalg.eigh(self.whitener.T @ scatter @ self.whitener)
        axes = self.whitener @ vectors
        # Whitening magnifies rounding error by as much as it stretches the thinnest direction.
        stretch = ((np.sqrt(np.abs(self.total.diagonal()))[:, None] * axes) ** 2).sum(axis=0)
        flat = values < NEGLIGIBLE * 0.1 * np.maximum(stretch, 10)
        values[flat] = ridge
        return axes / np.sqrt(values), bool(flat.any())

    @cached_property
    def within_root(self) -> tuple[Floats, bool]:
        return self.root_of(self.within)


def _gram(rows: Floats) -> Floats:
    return rows @ rows.T


def inverse_root(matrix: Floats) -> Floats:
    """V with V Vᵀ a pseudo-inverse of a positive semi-definite matrix, whatever its units."""
    diagonal = matrix.diagonal()
    if (root := _regular_root(matrix, diagonal)) is not None:
        return root
    scale = np.divide(1, np.sqrt(np.abs(diagonal)), out=np.zeros(len(matrix)), where=diagonal > 0)
    values, vectors = np.linalg.eigh((matrix * scale * scale[:, None]).clip(-1, 1))
    first = int(np.searchsorted(values, NEGLIGIBLE * values[-1], side="right"))
    thin: Floats = scale[:, None] * (vectors[:, first:] / np.sqrt(values[first:]))
    return thin


def _regular_root(matrix: Floats, sizes: Floats) -> Floats | None:
    """Cholesky's root, a fraction of the work of eigenvectors, if no direction is nearly flat."""
    try:
        root: Floats = np.linalg.inv(np.linalg.cholesky(matrix, upper=True))
    except np.linalg.LinAlgError:
        return None
    # In units of `sizes`, this is the sum of the eigenvalues' reciprocals.
    return root if np.einsum("i,ij,ij", sizes, root, root) < REGULAR else None
