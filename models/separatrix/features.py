"""Fixed bases φ, and the way back from their weights to the data's own units."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from separatrix.arrays import Floats, even_sample
from separatrix.cached import cached_property
from separatrix.errors import LimitError
from separatrix.limits import MOST_CELLS, MOST_FEATURES
from separatrix.notation import subscript, superscript
from separatrix.parameters import Choice, Settings, Whole

BASIS_PARAMETERS = (
    Choice(
        name="basis",
        label="Features",
        help="The fixed features φ(x) that the classifier is linear in.",
        default="linear",
        options={
            "linear": "Linear",
            "quadratic": "Quadratic",
            "polynomial": "Polynomial",
            "gaussian": "Gaussian bumps",
        },
    ),
    Whole(
        name="degree",
        label="Degree",
        help="The highest power among the polynomial features.",
        default=3,
        low=1,
        high=9,
        needs=("basis", "polynomial"),
    ),
    Whole(
        name="bumps",
        label="Bumps",
        help="How many Gaussian bumps to spread over the points.",
        default=9,
        low=1,
        high=200,
        needs=("basis", "gaussian"),
    ),
)


@dataclass(frozen=True, eq=False)
class FeatureMap:
    """x -> φ((x − centre) / scale). This base class is the linear basis."""

    dimension: int
    centre: Floats | None = None
    scale: Floats | None = None

    @property
    def is_linear(self) -> bool:
        return type(self) is FeatureMap

    @property
    def is_identity(self) -> bool:
        return self.is_linear and self.centre is None

    @property
    def width(self) -> int:
        return self.dimension

    def __call__(self, points: Floats) -> Floats:
        if self.centre is not None and self.scale is not None:
            points = (points - self.centre) / self.scale
        return self._expand(points)

    def names(self, inputs: tuple[str, ...]) -> tuple[str, ...]:
        return inputs

    def to_data_units(self, coefficients: Floats) -> Floats:
        """Turn rows (w, b) for these features into rows for the unscaled ones."""
        if self.centre is None or self.scale is None:
            return coefficients
        weights = coefficients[:, :-1] / self.scale
        return np.column_stack([weights, coefficients[:, -1] - weights @ self.centre])

    def from_data_units(self, coefficients: Floats) -> Floats:
        if self.centre is None or self.scale is None:
            return coefficients
        inverse = replace(self, centre=-self.centre / self.scale, scale=1 / self.scale)
        return inverse.to_data_units(coefficients)

    def _expand(self, points: Floats) -> Floats:
        return points


@dataclass(frozen=True, eq=False)
class Polynomial(FeatureMap):
    """Every product of up to `degree` inputs: x₁, x₂, x₁², x₁x₂, x₂², …"""

    degree: int = 2

    @cached_property
    def monomials(self) -> dict[tuple[int, ...], int]:
        """Each monomial's factors, and its column."""
        products = (
            factors
            for power in range(1, self.degree + 1)
            for factors in combinations_with_replacement(range(self.dimension), power)
        )
        return {factors: column for column, factors in enumerate(products)}

    @property
    def width(self) -> int:
        return len(self.monomials)

    def names(self, inputs: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(
            "·".join(
                inputs[factor] + (superscript(power) if power > 1 else "")
                for factor, power in Counter(factors).items()
            )
            for factors in self.monomials
        )

    def to_data_units(self, coefficients: Floats) -> Floats:
        return coefficients if self.centre is None else coefficients @ self._expansion

    @cached_property
    def _expansion(self) -> Floats:
        """Row m: scaled monomial m multiplied out into plain ones, the constant last."""
        assert self.centre is not None and self.scale is not None
        columns = {**self.monomials, (): len(self.monomials)}
        terms = list(columns)
        table = np.zeros((len(columns), len(columns)))
        table[-1, -1] = 1
        for factors, row in self.monomials.items():
            parent, last = table[columns[factors[:-1]]], factors[-1]
            table[row] = -self.centre[last] * parent
            for column in np.flatnonzero(parent).tolist():
                table[row, columns[tuple(sorted((*terms[column], last)))]] += parent[column]
            table[row] /= self.scale[last]
        return table

    def _expand(self, points: Floats) -> Floats:
        features = np.empty((len(points), len(self.monomials)), order="F")
        for factors, column in self.monomials.items():
            parent = features[:, self.monomials[factors[:-1]]] if factors[1:] else 1.0
            np.multiply(parent, points[:, factors[-1]], out=features[:, column])
        return features


@dataclass(frozen=True, eq=False, kw_only=True)
class Bumps(FeatureMap):
    """exp(−‖z − μ‖² / 2·reach²) around each site μ, where z is the standardised point."""

    sites: Floats
    reach: float

    @property
    def width(self) -> int:
        return len(self.sites)

    def names(self, inputs: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(f"φ{subscript(index + 1)}" for index in range(len(self.sites)))

    def to_data_units(self, coefficients: Floats) -> Floats:
        return coefficients  # a bump has no units

    def _expand(self, points: Floats) -> Floats:
        return gaussian_similarity(self.sites, points, self.reach).T


def gaussian_similarity(left: Floats, right: Floats, width: float) -> Floats:
    """exp(−‖l − r‖² / 2·width²) for each row l of `left` and r of `right`."""
    origin = left[0] if len(left) else 0.0  # keeps the digits of points far from zero
    left, right = (left - origin) / width, (right - origin) / width
    exponent: Floats = left @ right.T
    exponent -= 0.5 * np.einsum("ij,ij->i", left, left)[:, None]
    exponent -= 0.5 * np.einsum("ij,ij->i", right, right)
    np.clip(exponent, -700, 0, out=exponent)
    return np.exp(exponent, out=exponent)


def standardisation(points: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation; a constant column keeps the scale 1."""
    shifted = points - points[0]
    mean = shifted.mean(axis=0)
    shifted -= mean
    spread = np.sqrt(np.einsum("ij,ij->j", shifted, shifted) / len(points))
    return points[0] + mean, np.where(spread > 0, spread, 1.0)


def build_feature_map(points: Floats, settings: Settings, standardise: bool) -> FeatureMap:
    rows, dimension = points.shape
    basis = settings["basis"]
    centre, scale = standardisation(points) if standardise or basis == "gaussian" else (None, None)
    if basis == "linear":
        return FeatureMap(dimension, centre, scale)
    if basis == "gaussian":
        _check_width(rows, settings["bumps"])
        sample = FeatureMap(dimension, centre, scale)(points[even_sample(rows, 5000)])
        sites, reach = _spread_sites(sample, settings["bumps"])
        return Bumps(dimension, centre, scale, sites=sites, reach=reach)
    degree = 2 if basis == "quadratic" else settings["degree"]
    _check_width(rows, comb(dimension + degree, degree) - 1)
    return Polynomial(dimension, centre, scale, degree)


def _spread_sites(points: Floats, most: int) -> tuple[Floats, float]:
    """Start at the most central point, then keep adding the point farthest from all chosen."""
    sites = [points[np.argmin((points**2).sum(axis=1))]]
    gaps = ((points - sites[0]) ** 2).sum(axis=1)
    spacing = gaps.max()
    while len(sites) < most and gaps.max() > 0:
        spacing = gaps.max()
        sites.append(points[np.argmax(gaps)])
        gaps = np.minimum(gaps, ((points - sites[-1]) ** 2).sum(axis=1))
    return np.array(sites), 0.7 * float(np.sqrt(spacing)) or 1.0


def _check_width(rows: int, width: int) -> None:
    if width > MOST_FEATURES or rows * width > MOST_CELLS:
        raise LimitError(
            f"This basis makes {width:,} features for each of {rows:,} points; the limit is "
            f"{MOST_FEATURES:,} features and {MOST_CELLS:,} cells. Choose a smaller basis."
        )
