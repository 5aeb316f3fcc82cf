"""The steps' figures for tables and curves, worked out on a thread as the views ask for them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QObject, QTimer, Signal

from separatrix.progress import Progress
from separatrix.readings.ledger import Entry, Ledger, curve_steps, entries_of
from separatrix_app import jobs
from separatrix_app.training.timeline import Timeline

SLICE = 0.006
# Figures that come more slowly than this wait for the edits to pause, and leave them the time.
FEWEST_IN_A_SLICE, PAUSE_MS = 3, 200


class Bookkeeper(QObject):
    grew = Signal()  # a view that was given too little should ask again

    def __init__(self, parent: QObject, timeline: Timeline) -> None:
        super().__init__(parent)
        self._timeline, self._seconds = timeline, SLICE
        self._ledger: Ledger | None = None
        self._worker = jobs.Worker()
        self._gave_up = self._is_slow = False
        self._rest = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._rest.timeout.connect(self.grew)
        self._again = QTimer(self, singleShot=True, interval=1)
        self._again.timeout.connect(self.grew)
        timeline.moved.connect(self._follow)

    @property
    def busy(self) -> bool:
        return self._worker.is_working or self._again.isActive() or self._rest.isActive()

    def get(self, step: int) -> Entry | None:
        return self._ledger.get(step) if self._ledger else None

    def fill(self, steps: Sequence[int], reader: str) -> None:
        """Work on these steps for a slice. If more is needed, `grew` follows."""
        ledger, seconds = self._ledger, self._seconds
        if ledger is None or self._gave_up or self._rest.isActive():
            return
        if seconds == math.inf:
            self._worker.wait()
        if self._worker.is_working or not (missing := ledger.missing(steps)):
            return

        def enter(entries: list[Entry]) -> None:
            self._is_slow = len(entries) < min(len(missing), FEWEST_IN_A_SLICE)
            ledger.add(entries)
            self._again.start()

        def work(_: Progress) -> list[Entry]:
            return entries_of(ledger.run, missing, seconds, reader)

        others_wait = self._again.isActive()
        self._worker.take(jobs.Job(self, work, enter, self._give_up, self._give_up))
        self._worker.wait(seconds + jobs.GLANCE / 4)
        if not others_wait and not ledger.missing(steps):
            self._again.stop()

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
        self._worker.wait(seconds)
        self._again.stop()

    def stop(self) -> None:
        self._again.stop()
        self._rest.stop()
        self._worker.interrupt()

    def _give_up(self, why: str = "") -> None:
        """For this run, so that the same fault is not met again and again."""
        self._gave_up = True

    def _follow(self) -> None:
        run = self._timeline.run
        if run is not (self._ledger and self._ledger.run):
            self.stop()
            self._ledger, self._gave_up = Ledger(run) if run else None, False
            if self._is_slow:
                self._rest.start()
        if run and self._ledger and self._ledger.get(run.steps) is None:
            self._ledger.add([Entry.of(run.frame)])
