"""Linear discriminant analysis: Gaussian classes that share one covariance."""

import numpy as np

from separatrix.arrays import Floats
from separatrix.geometry.discriminants import gaussian_log_odds
from separatrix.learners.base import Ability, Explanation
from separatrix.learners.generative import Generative
from separatrix.learners.staged import RIDGE_NOTE, Stage
from separatrix.notation import matrix, number
from separatrix.rules import Rule


class LinearDiscriminant(Generative):
    title = "LDA"
    summary = "Fits a Gaussian to each class, all of one shape, so the boundary is straight."
    abilities = (
        Ability.JOINT | Ability.START | Ability.PROBABILITIES | Ability.DENSITIES | Ability.MEANS
    )

    @property
    def covariances(self) -> Floats:
        pooled = self.moments.within / self.moments.degrees_of_freedom
        return np.broadcast_to(pooled, (self.problem.class_count, *pooled.shape))

    def solve(self) -> Rule:
        return self.problem.linear_rule(gaussian_log_odds(self.moments))

    def notes(self, state: Stage) -> list[str]:
        return ([RIDGE_NOTE] if self.moments.within_root[1] else []) + self.redundancy_notes()

    def explain_stage(self, stage: str) -> Explanation:
        if stage == "posterior":
            rows = self.solution.linear()
            assert rows is not None
            return self.explain_posterior(["The quadratic terms cancel:", *self.describe(rows)])
        lines = [
            f"S_W = {matrix(self.moments.within)}",
            f"N − K = {number(self.moments.degrees_of_freedom)}",
            f"Σ = {matrix(self.covariances[0])}",
        ]
        formula = r"\Sigma = \mathbf{S}_W / (N - K)"
        return Explanation("The shared covariance", formula, lines + self.unit_lines())
