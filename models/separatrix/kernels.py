"""Kernels: inner products of features that are never written down."""

from dataclasses import dataclass

import numpy as np

from separatrix.arrays import Floats, blocks, even_sample
from separatrix.features import gaussian_similarity, standardisation
from separatrix.parameters import Choice, Real, Settings, Whole
from separatrix.rules import ROUNDING, Rule, settle_ties

# Each term of a kernel sum is itself rounded.
KERNEL_ROUNDING = 4 * ROUNDING
KERNEL_PARAMETERS = (
    Choice(
        name="kernel",
        label="Kernel",
        help="How alike two points are: x·z, (x·z + 1)ᵖ, or exp(−‖x − z‖² / 2σ²).",
        default="linear",
        options={"linear": "Linear", "polynomial": "Polynomial", "gaussian": "Gaussian"},
    ),
    Whole(
        name="power",
        label="Power p",
        help="The power in the polynomial kernel (x·z + 1)ᵖ.",
        default=2,
        low=1,
        high=9,
        needs=("kernel", "polynomial"),
    ),
    Real(
        name="width",
        label="Width σ",
        help="The reach of the Gaussian kernel. Auto is about a third of the points' spread.",
        default=None,
        allowed=lambda width: 1e-100 <= width <= 1e100,
        needs=("kernel", "gaussian"),
    ),
)


@dataclass(frozen=True)
class Kernel:
    name: str
    power: int
    width: float

    @classmethod
    def of(cls, settings: Settings, features: Floats) -> "Kernel":
        width = settings["width"]
        if width is None and settings["kernel"] == "gaussian":
            sample = features[even_sample(len(features), 5000)]
            centre, _ = standardisation(sample)
            spread = np.sqrt(((sample - centre) ** 2).sum(axis=1).mean())
            width = float(f"{0.35 * spread:.2g}")
        return cls(settings["kernel"], settings["power"], width or 1.0)

    def __call__(self, left: Floats, right: Floats) -> Floats:
        if self.name == "gaussian":
            return gaussian_similarity(left, right, self.width)
        products: Floats = left @ right.T
        return products if self.name == "linear" else (products + 1) ** self.power

    def term_sizes(self, products: Floats, largest: float) -> Floats | float:
        """What the products' rounding error is relative to. A Gaussian's tail keeps its digits."""
        return products if self.name == "gaussian" else largest

    def largest(self, extent: Floats) -> float:
        """An upper bound on the kernel between points of this extent."""
        return float(self(extent[None], extent[None])[0, 0])


@dataclass(frozen=True, eq=False)
class KernelRule(Rule):
    """y(x) = Σ αᵢ tᵢ k(xᵢ, x) + b over the points that have weight."""

    kernel: Kernel
    support: Floats
    signed_alpha: Floats  # one row for each function
    bias: Floats  # a column

    def scores(self, features: Floats) -> Floats:
        scores = np.empty((len(self.bias), len(features)))
        weights = np.abs(self.signed_alpha).max(axis=0, initial=0)
        for rows in blocks(len(features), len(self.support)):
            products = self.kernel(self.support, features[rows])
            ties = KERNEL_ROUNDING * (weights @ np.abs(products))
            scores[:, rows] = settle_ties(self.signed_alpha @ products + self.bias, ties)
        return scores

    @property
    def cost(self) -> int:
        return len(self.support) + 1
