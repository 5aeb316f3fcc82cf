"""One member of a vote. On small data it remembers its steps, and can serve the next run too.

Moving a point changes only the duels of its own class: 11 of the 66 among twelve classes.
"""

from collections.abc import Hashable, Mapping
from typing import Any

from separatrix.learners.base import Learner, Status
from separatrix.progress import stop_if_asked

MOST_REMEMBERED_STEPS = 64


class Member:
    def __init__(self, learner: Learner[Any], remembers: bool) -> None:
        self.learner, self.remembers = learner, remembers
        self._states: dict[int, Any] = {}

    @property
    def task(self) -> Hashable:
        """All that its steps and their explanations depend on."""
        learner, problem = self.learner, self.learner.problem
        basis = problem.feature_map
        arrays = problem.features, problem.labels, problem.rows, *problem.bounds
        return (
            type(learner),
            tuple(learner.settings.items()),
            problem.class_names,
            *(
                None if each is None else each.tobytes()
                for each in (*arrays, basis.centre, basis.scale)
            ),
        )

    def state_at(self, step: int, before: Any) -> Any:
        """Given the state a step earlier, or None at the start."""
        if before is not None and before.status is not Status.RUNNING:
            return before
        if step in self._states:
            return self._states[step]
        stop_if_asked()
        state = self.learner.start() if before is None else self.learner.step(before)
        if self.remembers and step <= MOST_REMEMBERED_STEPS:
            self._states[step] = state
        return state


Members = Mapping[Hashable, Member]  # by task
