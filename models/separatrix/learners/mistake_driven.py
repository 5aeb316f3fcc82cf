"""What the primal and dual perceptrons share: finding a mistake, and saying why it is one."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from separatrix.arrays import Floats, Integers, Mask
from separatrix.cached import cached_property
from separatrix.learners.base import Learner, StateT, Status
from separatrix.learners.visiting import Points, Visitor
from separatrix.notation import number, signed, subscript, vector
from separatrix.parameters import Real

RATE = Real(name="rate", label="Rate η", help="The size of each update.", default=1.0)
LARGEST_SCORE = 1e300

Scorer = Callable[[Points], Floats]


class Plan(NamedTuple):
    """The update that comes next."""

    status: Status
    step: int = 0
    point: int = 0
    visits: int = 0


class MistakeDriven(Learner[StateT]):
    loss_name = "Perceptron criterion"

    def point_loss(self, margins: Floats) -> Floats:
        loss: Floats = np.maximum(-margins, 0)
        return loss

    def summed_loss(self, scores: Floats, labels: Integers) -> float:
        if len(scores) > 1:
            return super().summed_loss(scores, labels)
        # The same sum in a third of the time: prediction less label is −t if wrong, and else 0.
        return float(np.einsum("i,i", scores[0], (scores[0] >= 0).view(np.int8) - labels)) + 0.0

    def outcome(self, state: StateT) -> str:
        return "Converged: no point is a mistake."

    @abstractmethod
    def mistakes(self, state: StateT) -> Mask:
        """Which training points would trigger an update."""

    def plan(self, scores_of: Scorer, tie: float, last: Plan | None) -> Plan:
        """Find the next mistake. A score within `tie` of zero is zero."""
        step, visits = (0, 0) if last is None else (last.step + 1, last.visits)
        is_mistake = partial(self.are_mistakes, scores_of, tie)
        if step in self.picks:
            picked = self.problem.point_at(self.picks[step])
            if picked is not None and is_mistake(slice(picked, picked + 1))[0]:
                return Plan(
                    Status.RUNNING, step, picked, self._visitor.visits_after(picked, visits)
                )
        found = self._visitor.next_mistake(is_mistake, visits, step)
        return Plan(Status.CONVERGED) if found is None else Plan(Status.RUNNING, step, *found)

    def are_mistakes(self, scores_of: Scorer, tie: float, points: Points = slice(None)) -> Mask:
        """t·y ≤ 0."""
        return self.problem.margins(scores_of(points), points) <= tie

    def would_overflow(self, largest_term: float) -> bool:
        """Whether one more update could take a score out of range."""
        return not largest_term + self._largest_push < LARGEST_SCORE

    def push(self, point: int, scores_of: Scorer, tie: float) -> Floats:
        """How much of the point each function gains: η·t, or +η for its class, −η for a rival."""
        label = self.problem.labels.item(point)
        if self.problem.is_binary:
            return self._pushes[label]
        rivals = scores_of(slice(point, point + 1))[:, 0].copy()
        rivals[label] = -np.inf
        rival = np.flatnonzero(rivals >= rivals.max() - tie)[-1]
        push = np.zeros((len(rivals), 1))
        push[label], push[rival] = self.settings["rate"], -self.settings["rate"]
        return push

    def mistake_lines(self, point: int, scores: Floats, push: Floats) -> list[str]:
        """Name the point, and show why its scores made it a mistake."""
        problem, names = self.problem, self.problem.class_names
        symbol = "x" if problem.feature_map.is_identity else "φ"
        place = f"{symbol}{self.index_of(point)} = {vector(problem.features[point])}"
        if problem.is_binary:
            target = problem.targets[point]
            return [
                f"{place},  t = {signed(target)}",
                f"t·y = {number(target * scores[0])} ≤ 0, a mistake",
            ]
        own, rival = int(push.argmax()), int(push.argmin())
        return [
            f"{place},  class {names[own]}",
            f"y({names[own]}) = {number(scores[own])} ≤ y({names[rival]}) = "
            f"{number(scores[rival])}, a mistake",
        ]

    def update_title(self, point: int) -> str:
        return f"Learn from point {self.problem.dataset_row(point) + 1:,}"

    def index_of(self, point: int) -> str:
        return subscript(self.problem.dataset_row(point) + 1)

    def squared_radius(self) -> float:
        """An upper bound on ‖φ̃‖² over the points."""
        return float(self.problem.reach @ self.problem.reach)

    @cached_property
    def _largest_push(self) -> float:
        return float(self.settings["rate"] * self.squared_radius())

    @cached_property
    def _pushes(self) -> list[Floats]:
        return [np.array([[sign * self.settings["rate"]]]) for sign in (-1, 1)]

    @cached_property
    def _visitor(self) -> Visitor:
        return Visitor(self.settings["order"], len(self.problem), self.settings["seed"])
