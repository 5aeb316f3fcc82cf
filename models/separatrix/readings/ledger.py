"""The figures of a run's steps, worked out a few at a time and kept within bounds."""

from collections.abc import Iterable
from time import perf_counter
from typing import NamedTuple

from separatrix.arrays import Floats
from separatrix.frame import Frame
from separatrix.run import Run

MOST_ENTRIES = 2000
MOST_CURVE_POINTS = 200


class Entry(NamedTuple):
    step: int
    point: int | None
    coefficients: Floats | None  # of the function being trained
    loss: float | None
    train_errors: int | None
    test_errors: int | None
    stage: str

    @classmethod
    def of(cls, frame: Frame) -> "Entry":
        stages = frame.learner.stages
        stage = ("start", *stages)[frame.step] if stages else ""
        if frame.working_classifier is None:
            return cls(frame.step, frame.point, None, None, None, None, stage)
        rows, errors = frame.working_classifier.coefficients, frame.train_errors
        return cls(frame.step, frame.point, rows, frame.loss, errors, frame.test_errors, stage)


class Ledger:
    def __init__(self, run: Run) -> None:
        self.run = run
        self._entries: dict[int, Entry] = {}

    def get(self, step: int) -> Entry | None:
        return self._entries.get(step)

    def fill(self, steps: Iterable[int], seconds: float, reader: str) -> bool:
        """Work out these steps for about `seconds`; say whether all are now known."""
        deadline = perf_counter() + seconds
        for step in steps:
            if step in self._entries:
                self._entries[step] = self._entries.pop(step)  # the least recently wanted go first
                continue
            if perf_counter() > deadline:
                return False
            frame = self.run.look_at(step, deadline - perf_counter(), reader)
            if frame.step < step:
                return False
            self._entries[step] = Entry.of(frame)
            if len(self._entries) > MOST_ENTRIES:
                del self._entries[next(iter(self._entries))]
        return True

    def curve(self, last: int, seconds: float, reader: str) -> tuple[list[Entry], bool]:
        """Evenly spaced entries up to a step, with the current one; and whether that is all."""
        stride = 1 << (last // MOST_CURVE_POINTS).bit_length()
        current = min(self.run.steps, last)
        steps = sorted({*range(0, last, stride), current, last})
        complete = self.fill([current, *steps], seconds, reader)
        return [self._entries[step] for step in steps if step in self._entries], complete
