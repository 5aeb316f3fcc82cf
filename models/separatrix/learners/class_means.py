"""The first try at a direction: from one class mean to the other."""

import numpy as np

from separatrix.arrays import Floats
from separatrix.learners.base import Ability, Explanation
from separatrix.learners.projecting import THRESHOLD_PARAMETERS, Projecting
from separatrix.notation import vector
from separatrix.parameters import Settings


class ClassMeans(Projecting):
    title = "Class means"
    summary = "Projects onto the line through the class means. Poor for elongated classes."
    parameters = THRESHOLD_PARAMETERS
    abilities = Ability.JOINT | Ability.START | Ability.THRESHOLD | Ability.MEANS
    stages = ("means", "direction", "projection", "threshold")

    @classmethod
    def standardises(cls, settings: Settings) -> bool:
        return False  # distances, and so the answer, depend on the units

    @property
    def direction(self) -> Floats:
        return self.mean_gap

    @property
    def axes(self) -> Floats:
        return np.eye(self.problem.width)

    def explain_stage(self, stage: str) -> Explanation:
        if stage == "threshold":
            return self.explain_threshold()
        if stage == "projection":
            return self.explain_projection()
        means = self.moments.means
        if self.problem.is_binary:
            line = f"w = {vector(means[1])} − {vector(means[0])} = {vector(self.direction)}"
            formula = r"\mathbf{w} = \mathbf{m}_+ - \mathbf{m}_-"
            return Explanation("The direction", formula, [line])
        lines = self.per_class([f"w = {vector(offset)}" for offset in self.moments.offsets])
        return Explanation("The directions", r"\mathbf{w}_k = \mathbf{m}_k - \mathbf{m}", lines)
