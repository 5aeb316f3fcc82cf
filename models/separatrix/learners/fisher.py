"""Fisher's linear discriminant."""

from separatrix.arrays import Floats
from separatrix.cached import cached_property
from separatrix.geometry.discriminants import Discriminants, discriminants, fisher_direction
from separatrix.learners.base import Ability, Explanation
from separatrix.learners.projecting import THRESHOLD_PARAMETERS, Projecting
from separatrix.learners.staged import RIDGE_NOTE, Stage
from separatrix.notation import matrix, number, subscript, vector
from separatrix.parameters import Whole

DIMENSIONS = Whole(
    name="dimensions",
    label="Directions",
    help="How many of the K − 1 directions to keep. Auto keeps them all.",
    default=None,
    low=1,
    high=31,
    rare=True,
    many_classes_only=True,
)


class Fisher(Projecting):
    title = "Fisher's discriminant"
    summary = "Finds the projection that parts the means most, for the spread within the classes."
    parameters = (*THRESHOLD_PARAMETERS, DIMENSIONS)
    abilities = Ability.JOINT | Ability.START | Ability.THRESHOLD | Ability.MEANS | Ability.SCATTER
    stages = ("means", "scatter", "direction", "projection", "threshold")

    @cached_property
    def direction(self) -> Floats:
        return fisher_direction(self.moments)

    @cached_property
    def discriminants(self) -> Discriminants:
        return discriminants(self.moments)

    @property
    def axes(self) -> Floats:
        return self.discriminants.directions[: self.settings["dimensions"]].T

    def notes(self, state: Stage) -> list[str]:
        ridge = [RIDGE_NOTE] if self.moments.within_root[1] else []
        return ridge + self.redundancy_notes() + super().notes(state)

    def explain_stage(self, stage: str) -> Explanation:
        if stage == "threshold":
            return self.explain_threshold()
        if stage == "projection":
            return self.explain_projection()
        return self._explain_scatter() if stage == "scatter" else self._explain_direction()

    def _explain_scatter(self) -> Explanation:
        formula = (
            r"\mathbf{S}_W = \sum\nolimits_k \sum\nolimits_{n \in C_k}"
            r"(\mathbf{x}_n - \mathbf{m}_k)(\mathbf{x}_n - \mathbf{m}_k)^T"
        )
        sums = "(m₊ − m₋)(m₊ − m₋)ᵀ" if self.problem.is_binary else "Σ Nₖ(mₖ − m)(mₖ − m)ᵀ"
        between = f"S_B = {sums} = {matrix(self.moments.fisher_between)}"
        lines = [f"S_W = {matrix(self.moments.within)}", between, *self.unit_lines()]
        return Explanation("The scatter", formula, lines)

    def _explain_direction(self) -> Explanation:
        if self.problem.is_binary:
            root, _ = self.moments.within_root
            lines = [
                f"m₊ − m₋ = {vector(self.mean_gap)}",
                f"S_W⁻¹ = {matrix(root @ root.T)}",
                f"w = {vector(self.direction)}",
            ]
            formula = r"\mathbf{w} = \mathbf{S}_W^{-1} (\mathbf{m}_+ - \mathbf{m}_-)"
            return Explanation("The direction", formula, lines)
        found = self.discriminants
        lines = [
            f"λ{subscript(index + 1)} = {number(found.eigenvalues[index])} "
            f"({found.explained[index]:.1%}),  v = {vector(direction, 4)}"
            for index, direction in enumerate(found.directions[:4])
        ]
        formula = r"\mathbf{S}_B \mathbf{v} = \lambda\, \mathbf{S}_W \mathbf{v}"
        return Explanation("The directions", formula, lines)
