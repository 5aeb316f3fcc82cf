"""What LDA and QDA share: Gaussian classes, priors from the counts, and Bayes' rule."""

from abc import abstractmethod

import numpy as np

from separatrix.arrays import Floats
from separatrix.learners.base import Explanation, Family
from separatrix.learners.staged import Staged
from separatrix.notation import number
from separatrix.rules import softmax


class Generative(Staged):
    family = Family.GENERATIVE
    stages = ("means", "covariance", "posterior")
    loss_name = "Cross-entropy"

    @property
    @abstractmethod
    def covariances(self) -> Floats:
        """One matrix for each class."""

    def outputs(self, scores: Floats) -> Floats:
        return softmax(scores)

    def explain_posterior(self, lines: list[str]) -> Explanation:
        priors = ", ".join(number(prior, 3) for prior in np.exp(self.moments.log_priors)[:6])
        more = ", …" if self.problem.class_count > 6 else ""
        formula = (
            r"p(C_k \mid \mathbf{x}) \propto \pi_k\,"
            r"\mathcal{N}(\mathbf{x} \mid \mathbf{m}_k, \Sigma_k)"
        )
        return Explanation("Bayes' rule", formula, [f"Priors π = {priors}{more}", *lines])
