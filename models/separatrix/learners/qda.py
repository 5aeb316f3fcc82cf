"""Quadratic discriminant analysis: each class is a Gaussian of its own shape."""

from dataclasses import dataclass

import numpy as np

from separatrix.arrays import Floats, blocks
from separatrix.cached import cached_property
from separatrix.learners.base import Ability, Explanation
from separatrix.learners.generative import Generative
from separatrix.learners.staged import Stage
from separatrix.moments import Moments
from separatrix.notation import listing, matrix
from separatrix.rules import Rule

# A flat class is given this share of the data's variance: thin, but wide enough to see.
FLAT_CLASS_RIDGE = 1e-4


@dataclass(frozen=True, eq=False)
class QuadraticRule(Rule):
    means: Floats
    roots: Floats  # V for each class, with V Vᵀ its inverse covariance
    constants: Floats

    def scores(self, features: Floats) -> Floats:
        scores = np.empty((len(self.means), len(features)))
        for rows in blocks(*features.shape):
            for score, mean, root in zip(scores, self.means, self.roots, strict=True):
                whitened = root.T @ (features[rows] - mean).T
                score[rows] = -0.5 * np.einsum("ij,ij->j", whitened, whitened)
        scores += self.constants[:, None]
        return scores[1:] - scores[0] if len(scores) == 2 else scores

    @property
    def cost(self) -> int:
        return int(self.roots.size)


class QuadraticDiscriminant(Generative):
    title = "QDA"
    summary = "Fits each class a Gaussian of its own shape, so the boundary curves."
    abilities = Ability.JOINT | Ability.PROBABILITIES | Ability.DENSITIES | Ability.MEANS

    @property
    def has_weights(self) -> bool:
        return False

    @cached_property
    def moments(self) -> Moments:
        problem = self.problem
        return Moments.of(problem.features, problem.labels, problem.class_count, per_class=True)

    @property
    def covariances(self) -> Floats:
        return self.moments.scatters / np.maximum(self.moments.counts - 1, 1)[:, None, None]

    @cached_property
    def _shapes(self) -> list[tuple[Floats, bool]]:
        size = self.moments.size  # puts a covariance on the scale of the total scatter
        return [self.moments.root_of(size * shape, FLAT_CLASS_RIDGE) for shape in self.covariances]

    def solve(self) -> Rule:
        moments, roots = self.moments, np.array([root for root, _ in self._shapes])
        # ln |Σₖ⁻¹|, up to a constant, in the directions in which the points vary.
        sharpness = np.linalg.slogdet(roots.mT @ moments.total @ roots).logabsdet
        constants = moments.log_priors + 0.5 * sharpness
        return QuadraticRule(moments.means, roots * moments.size**0.5, constants)

    def notes(self, state: Stage) -> list[str]:
        names = self.problem.class_names
        flat = [name for name, shape in zip(names, self._shapes, strict=True) if shape[1]]
        ridge = f"A small ridge was added where a class has no spread: {listing(flat)}."
        return ([ridge] if flat else []) + self.redundancy_notes()

    def explain_stage(self, stage: str) -> Explanation:
        if stage == "posterior":
            return self.explain_posterior(["The shapes differ, so the quadratic terms remain."])
        lines = self.per_class([f"Σ = {matrix(shape)}" for shape in self.covariances])
        formula = r"\Sigma_k = \mathbf{S}_k / (N_k - 1)"
        return Explanation("Each class's covariance", formula, lines + self.unit_lines())
