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
        figures = frame.loss, frame.train_errors, frame.test_errors
        return cls(frame.step, frame.point, frame.working_classifier.coefficients, *figures, stage)


class Ledger:
    def __init__(self, run: Run) -> None:
        self.run = run
        self._entries: dict[int, Entry] = {}

    def get(self, step: int) -> Entry | None:
        return self._entries.get(step)

    def missing(self, steps: Iterable[int]) -> list[int]:
        """Those that are not known. The others are the last to be forgotten."""
        unknown = []
        for step in steps:
            if step in self._entries:
                self._entries[step] = self._entries.pop(step)
            else:
                unknown.append(step)
        return unknown

    def add(self, entries: Iterable[Entry]) -> None:
        self._entries.update((entry.step, entry) for entry in entries)
        while len(self._entries) > MOST_ENTRIES:
            del self._entries[next(iter(self._entries))]


def entries_of(run: Run, steps: Iterable[int], seconds: float, reader: str) -> list[Entry]:
    """Work out as many of these steps as about `seconds` allow."""
    entries, deadline = [], perf_counter() + seconds
    for step in steps:
        frame = run.look_at(step, deadline - perf_counter(), reader)
        if frame.step == step:
            entries.append(Entry.of(frame))
        if perf_counter() > deadline:
            break
    return entries


def curve_steps(last: int, current: int) -> list[int]:
    """Evenly spaced steps up to the last, the current one, and some of the wild first few."""
    stride = curve_stride(last)
    early = (1 << power for power in range(stride.bit_length() - 1))
    return sorted({*range(0, last, stride), *early, min(current, last), last})


def curve_stride(last: int) -> int:
    return 1 << (last // MOST_CURVE_POINTS).bit_length()
