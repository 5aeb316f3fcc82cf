"""What the gradient methods share."""

from separatrix.arrays import Floats
from separatrix.learners.base import Explanation
from separatrix.notation import number, vector
from separatrix.parameters import Real, Settings, Switch

GRADIENT_DESCENT = "gradient-descent"
DESCENT_PARAMETERS = (
    Real(
        name="rate",
        label="Rate η",
        help="The step along the mean gradient. Auto is a rate that cannot diverge.",
        default=None,
        needs=("solver", GRADIENT_DESCENT),
    ),
    Switch(
        name="standardise",
        label="Standardise",
        help="Descend in centred and scaled features. Weights are still in the data's units.",
        default=True,
        rare=True,
        needs=("solver", GRADIENT_DESCENT),
    ),
)
DESCENT_FORMULA = r"\mathbf{w} \leftarrow \mathbf{w} - \eta\, \nabla E / N"
# Descent has converged when no entry of the mean gradient is larger.
FLAT_GRADIENT = 1e-8


def safe_rate(curvature: float) -> float:
    """One over the largest curvature, to two figures."""
    return float(f"{1 / curvature:.2g}")


def descent_step(
    gradient: Floats, rate: float, settings: Settings, result: list[str]
) -> Explanation:
    units = ", in standardised features" if settings["standardise"] else ""
    lines = [f"∇E / N = {vector(gradient.ravel())}{units}", f"η = {number(rate)}", *result]
    return Explanation("Step down the gradient", DESCENT_FORMULA, lines)
