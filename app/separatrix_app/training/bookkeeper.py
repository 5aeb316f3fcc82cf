"""The steps' figures for tables and curves, worked out on a thread as the views ask for them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QObject, QTimer, Signal

from separatrix.readings.ledger import Entry, Ledger, curve_steps, entries_of
from separatrix_app import jobs
from separatrix_app.training.timeline import Timeline

SLICE = 0.006


class Bookkeeper(QObject):
    grew = Signal()  # a view that was given too little should ask again

    def __init__(self, parent: QObject, timeline: Timeline) -> None:
        super().__init__(parent)
        self._timeline, self._seconds = timeline, SLICE
        self._ledger: Ledger | None = None
        self._job: jobs.Job | None = None
        self._gave_up = False
        self._again = QTimer(self, singleShot=True, interval=1)
        self._again.timeout.connect(self.grew)
        timeline.moved.connect(self._follow)

    @property
    def busy(self) -> bool:
        return self._job is not None or self._again.isActive()

    def get(self, step: int) -> Entry | None:
        return self._ledger.get(step) if self._ledger else None

    def fill(self, steps: Sequence[int], reader: str) -> bool:
        """Work on these steps for a slice, and say whether all are now known."""
        ledger, seconds = self._ledger, self._seconds
        if ledger is None or self._gave_up or not (missing := ledger.missing(steps)):
            return True
        if self._job and seconds == math.inf:
            self._job.wait()
        if self._job is None:
            self._job = job = jobs.Job(
                self,
                lambda _: entries_of(ledger.run, missing, seconds, reader),
                self._enter,
                self._give_up,
            )
            job.failed = self._give_up
            others_wait = self._again.isActive()
            if job.wait(seconds + jobs.GLANCE / 4) and not ledger.missing(steps):
                if not others_wait:
                    self._again.stop()
                return True
        return False

    def curve(self, last: int, reader: str) -> list[Entry]:
        """What is known of the evenly spaced steps up to this one, and of the current one."""
        steps = curve_steps(last, self._ledger.run.steps) if self._ledger else []
        self.fill(steps, reader)
        return [entry for step in steps if (entry := self.get(step))]

    @contextmanager
    def slices_of(self, seconds: float) -> Iterator[None]:
        usual, self._seconds = self._seconds, seconds
        try:
            yield
        finally:
            self._seconds = usual

    def wait(self, seconds: float) -> None:
        """For a caller that will ask again by itself, and so needs no signal."""
        if self._job:
            self._job.wait(seconds)
        self._again.stop()

    def stop(self) -> None:
        self._again.stop()
        if self._job:
            self._job.cancel()
        self._job = None

    def _enter(self, entries: list[Entry]) -> None:
        assert self._ledger is not None
        self._job = None
        self._ledger.add(entries)
        self._again.start()

    def _give_up(self, why: str = "") -> None:
        """For this run, so that the same fault is not met again and again."""
        self._job, self._gave_up = None, True

    def _follow(self) -> None:
        run = self._timeline.run
        if run is not (self._ledger and self._ledger.run):
            self.stop()
            self._ledger, self._gave_up = Ledger(run) if run else None, False
        if self._ledger:
            self._ledger.add([Entry.of(self._ledger.run.frame)])
