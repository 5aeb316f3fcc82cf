"""Closed-form methods, whose steps are the stages of their derivation."""

from abc import abstractmethod
from typing import NamedTuple

from separatrix.cached import cached_property
from separatrix.learners.base import Explanation, Status, UnitFreeLearner
from separatrix.moments import Moments
from separatrix.notation import count, first_lines, vector
from separatrix.rules import Rule

RIDGE_NOTE = (
    "The within-class scatter is singular: in some direction no class has any spread. "
    "A tiny ridge was added there."
)


class Stage(NamedTuple):
    status: Status
    number: int  # of stages done


class Staged(UnitFreeLearner[Stage]):
    @abstractmethod
    def solve(self) -> Rule: ...

    @abstractmethod
    def explain_stage(self, stage: str) -> Explanation: ...

    @property
    def moments(self) -> Moments:
        return self.problem.moments

    @cached_property
    def solution(self) -> Rule:
        return self.solve()

    def start(self) -> Stage:
        self.guess()  # refuses a start of the wrong length
        return Stage(Status.RUNNING, 0)

    def step(self, state: Stage) -> Stage:
        self.solution  # noqa: B018  (the work belongs to training, not to whoever first draws it)
        done = state.number + 1
        return Stage(Status.CONVERGED if done == len(self.stages) else Status.RUNNING, done)

    def rule(self, state: Stage) -> Rule | None:
        if state.number == len(self.stages):
            return self.solution
        guess = self.guess()
        return self.problem.linear_rule(guess) if guess.any() and not state.number else None

    def is_revealed(self, state: Stage, part: str) -> bool:
        return part not in self.stages[state.number :]

    def explain(self, before: Stage | None, state: Stage) -> Explanation:
        if not state.number:
            lines = self.describe(self.guess()) if self.guess().any() else []
            lines.append(f"Step through the derivation: {', '.join(self.stages)}.")
            return Explanation("The start", self.explain_stage(self.stages[-1]).formula, lines)
        stage = self.stages[state.number - 1]
        return self._explain_means() if stage == "means" else self.explain_stage(stage)

    def per_class(self, lines: list[str], most: int = 5) -> list[str]:
        """Put each class's name before its line."""
        named = [f"{n}: {line}" for n, line in zip(self.problem.class_names, lines, strict=True)]
        return first_lines(named, len(named), most)

    def _explain_means(self) -> Explanation:
        lines = [
            f"m = {vector(mean)} from {count(int(size), 'point')}"
            for mean, size in zip(self.moments.means, self.moments.counts, strict=True)
        ]
        formula = r"\mathbf{m}_k = \frac{1}{N_k} \sum\nolimits_{n \in C_k} \mathbf{x}_n"
        return Explanation("The class means", formula, self.per_class(lines) + self.unit_lines())

    def unit_lines(self) -> list[str]:
        scaled = self.problem.feature_map.centre is not None
        return ["These are features of the standardised points."] if scaled else []
