"""One-vs-rest and one-vs-one around any two-class learner. All members step together."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from separatrix.arrays import Floats, Integers
from separatrix.errors import LimitError
from separatrix.learners.base import Ability, Explanation, Learner, Scored, Status
from separatrix.learners.member import Member, Members
from separatrix.limits import MOST_CELLS
from separatrix.notation import first_lines
from separatrix.parameters import Settings
from separatrix.problem import Problem
from separatrix.progress import stop_if_asked
from separatrix.rules import Rule
from separatrix.voting import REST, Ballot, Committee

MOST_REMEMBERED_CELLS = 100_000
MOST_LISTED = 5  # with the one explained, every duel of four classes
_INHERITED = Ability.DUAL | Ability.MARGIN | Ability.MEANS
_WORST_FIRST = (Status.RUNNING, Status.DIVERGED, Status.NO_OPTIMUM, Status.CONVERGED)


class CommitteeState(NamedTuple):
    status: Status
    members: tuple[Any, ...]
    step: int


class CommitteeLearner(Learner[CommitteeState]):
    def __init__(
        self, kind: type[Learner[Any]], problem: Problem, settings: Settings, known: Members
    ) -> None:
        super().__init__(problem, settings)
        self.abilities = kind.abilities & _INHERITED
        self.loss_name, self.stages = kind.loss_name, kind.stages
        self.ballot = Ballot(
            settings["multiclass"], problem.class_count, settings["ties"] == "score"
        )
        cells = len(problem) * max(len(self.ballot.duels), problem.class_count * problem.width)
        if cells > 2 * MOST_CELLS:
            raise LimitError(
                f"{len(self.ballot.duels)} classifiers on {len(problem):,} points need {cells:,} "
                f"cells; the limit is {2 * MOST_CELLS:,}. Use fewer points, or K joint functions."
            )
        self.kept: dict[Hashable, Member] = {}  # for the run after the next edit
        self._members: list[Member] = []
        self._points: list[Integers | slice] = []
        for negative, positive in self.ballot.duels:
            part, names = problem, ("the rest", problem.class_names[positive])
            points: Integers | slice = slice(None)
            if negative != REST:
                points = np.flatnonzero((problem.labels == negative) | (problem.labels == positive))
                part, names = problem.subset(points), (problem.class_names[negative], names[1])
            learner = kind(part.two_sided(part.labels == positive, names), settings)
            member = Member(learner, remembers=negative != REST and cells <= MOST_REMEMBERED_CELLS)
            if member.remembers:
                task = member.task
                member = self.kept[task] = known.get(task, member)
            self._members.append(member)
            self._points.append(points)
        self.members = [member.learner for member in self._members]
        self.member_names = tuple(
            " against ".join(reversed(member.problem.class_names)) for member in self.members
        )

    @property
    def has_weights(self) -> bool:
        return self.members[0].has_weights

    @property
    def function_count(self) -> int:
        return len(self.members)

    def check_start(self, start: Sequence[float]) -> None:
        self.members[0].check_start(start)

    def start(self) -> CommitteeState:
        return _gather([member.state_at(0, None) for member in self._members], 0)

    def step(self, state: CommitteeState) -> CommitteeState:
        step, pairs = state.step + 1, zip(self._members, state.members, strict=True)
        return _gather([member.state_at(step, own) for member, own in pairs], step)

    def _each(self, state: CommitteeState) -> Iterator[tuple[Learner[Any], Any]]:
        for pair in zip(self.members, state.members, strict=True):
            stop_if_asked()
            yield pair

    def rule(self, state: CommitteeState) -> Rule | None:
        rules = [rule for member, own in self._each(state) if (rule := member.rule(own))]
        return Committee(tuple(rules), self.ballot) if len(rules) == len(self.members) else None

    def alpha(self, state: CommitteeState) -> Floats | None:
        if Ability.DUAL not in self.abilities:
            return None
        alpha = np.zeros((len(self.members), len(self.problem)))
        for row, points, (member, own) in zip(alpha, self._points, self._each(state), strict=True):
            if (own_alpha := member.alpha(own)) is None:
                return None
            row[points] = own_alpha[0]
        return alpha

    def bias(self, state: CommitteeState) -> Floats | None:
        biases = [
            bias for member, own in self._each(state) if (bias := member.bias(own)) is not None
        ]
        return np.concatenate(biases) if biases else None

    def loss(self, state: CommitteeState, rule: Rule, scored: Scored) -> float | None:
        assert isinstance(rule, Committee)
        losses = [
            member.loss(own, own_rule, member.scored(own, own_rule))
            for own_rule, (member, own) in zip(rule.members, self._each(state), strict=True)
        ]
        return None if None in losses else sum(loss or 0.0 for loss in losses)

    def is_revealed(self, state: CommitteeState, part: str) -> bool:
        return self.members[0].is_revealed(state.members[0], part)

    def outcome(self, state: CommitteeState) -> str:
        index = [own.status for own in state.members].index(state.status)
        outcome = self.members[index].outcome(state.members[index])
        if state.status is Status.CONVERGED:
            return "Every classifier in the vote has finished."
        return f"{self.member_names[index]}: {outcome}"

    def notes(self, state: CommitteeState) -> list[str]:
        notes = (note for member, own in self._each(state) for note in member.notes(own))
        return list(dict.fromkeys(notes))

    def explain(self, before: CommitteeState | None, state: CommitteeState) -> Explanation:
        earlier = before.members if before else (None,) * len(self.members)
        moved = [index for index, own in enumerate(state.members) if own is not earlier[index]]
        first = moved[0]
        told = self.members[first].explain(earlier[first], state.members[first])
        lines = [f"{self.member_names[first]}:", *told.lines]
        if len(moved) > 1:
            lines.append(f"Likewise {len(moved) - 1} more of the {len(self.members)} classifiers.")
        return told._replace(lines=lines + self._weights_of_others(state, first))

    def _weights_of_others(self, state: CommitteeState, explained: int) -> list[str]:
        others = [index for index in range(len(self.members)) if index != explained]
        lines = []
        for index in others[: MOST_LISTED + 1]:
            rule = self.members[index].rule(state.members[index])
            if rule is None or (row := rule.linear()) is None:
                return []
            lines.append(f"{self.member_names[index]}: {self.describe(row)[0]}")
        return first_lines(lines, len(others), MOST_LISTED)


def _gather(states: list[Any], step: int) -> CommitteeState:
    statuses = {state.status for state in states}
    return CommitteeState(next(s for s in _WORST_FIRST if s in statuses), tuple(states), step)
