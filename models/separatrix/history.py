"""A run's past in bounded memory: checkpoints, thinned when full, and replay from the nearest."""

from collections.abc import Callable
from threading import Lock
from time import perf_counter
from typing import Any, Generic

import numpy as np

from separatrix.learners.base import StateT, Status
from separatrix.progress import stop_if_asked

MOST_CHECKPOINTS = 1000
MOST_BYTES = 96 * 2**20


class History(Generic[StateT]):
    """Several threads may read it at once."""

    def __init__(self, start: StateT, step: Callable[[StateT], StateT], limit: int) -> None:
        self._step = step
        self._limit = limit
        self._checkpoints = [start]  # the states at multiples of the stride
        self._stride = self._next_checkpoint = 1
        self._lock = Lock()
        self._capacity = max(2, min(MOST_CHECKPOINTS, MOST_BYTES // _weight(start)))
        # The furthest state, and those that each reader last stood at, with the ones before them.
        self._recent: dict[str, list[tuple[int, StateT]]] = {"furthest": [(0, start)]}

    @property
    def reached(self) -> int:
        return self._recent["furthest"][-1][0]

    @property
    def ended(self) -> bool:
        step, state = self._recent["furthest"][-1]
        return state.status is not Status.RUNNING or step >= self._limit

    def approach(
        self, target: int, seconds: float = np.inf, reader: str = "main"
    ) -> tuple[int, StateT]:
        """Go towards a step until it, the end or the time is reached; return where that is."""
        target = min(target, self._limit)
        step, state = self._nearest(target)
        if step == target or state.status is not Status.RUNNING:
            return step, state

        deadline, advance = perf_counter() + seconds, self._step
        with np.errstate(all="ignore"):  # learners test for overflow themselves
            while True:
                stop_if_asked()
                before, state, step = state, advance(state), step + 1
                if step == self._next_checkpoint:
                    self._keep(step, state)
                if step == target or state.status is not Status.RUNNING:
                    break
                if perf_counter() >= deadline:
                    break
        with self._lock:
            self._recent[reader] = [(step - 1, before), (step, state)]
            if step >= self.reached:
                self._recent["furthest"] = self._recent[reader]
        return step, state

    def _nearest(self, target: int) -> tuple[int, StateT]:
        """The latest known state that is not beyond the target."""
        with self._lock:
            index = min(target // self._stride, len(self._checkpoints) - 1)
            step, state = index * self._stride, self._checkpoints[index]
            for known in self._recent.values():
                for known_step, known_state in known:
                    if step < known_step <= target:
                        step, state = known_step, known_state
        return step, state

    def _keep(self, step: int, state: StateT) -> None:
        with self._lock:
            if step != self._next_checkpoint:  # another thread was here first
                return
            self._checkpoints.append(state)
            if step > self.reached:  # it counts even if the slice is then stopped
                self._recent["furthest"] = [(step, state)]
            if len(self._checkpoints) > self._capacity:
                del self._checkpoints[1::2]
                self._stride *= 2
            self._next_checkpoint = len(self._checkpoints) * self._stride


def _weight(value: Any) -> int:
    """Roughly the bytes that a state holds."""
    if isinstance(value, tuple):
        return 64 + sum(map(_weight, value))
    return int(getattr(value, "nbytes", 0)) + 32
