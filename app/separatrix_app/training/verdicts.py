"""The separability verdict, worked out only when asked for and never in the user's way."""

from PySide6.QtCore import QObject, QTimer, Signal

from separatrix.readings.verdict import Verdict, judge
from separatrix.run import Run
from separatrix_app.jobs import Job
from separatrix_app.training.timeline import Timeline

# Up to this many cells the linear program takes milliseconds, and can follow a drag.
INSTANT_CELLS = 5000
# Larger ones wait until the edits have paused for this long.
PAUSE_MS = 350


class Verdicts(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject, timeline: Timeline) -> None:
        super().__init__(parent)
        self._timeline = timeline
        self._known: tuple[Run, Verdict] | None = None
        self._asked: Run | None = None
        self._job: Job | None = None
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._start)

    def current(self, at_once_if_small: bool = False) -> Verdict | None:
        """The verdict on the current run, or None until `arrived` has been emitted."""
        run = self._timeline.run
        if run is None:
            return None
        if self._known and self._known[0] is run:
            return self._known[1]
        problem = run.setup.problem
        if at_once_if_small and problem.features.size * problem.class_count <= INSTANT_CELLS:
            return self.now()
        if self._asked is not run:
            self._known, self._asked = None, run
            self._pause.start()
        return None

    def now(self) -> Verdict | None:
        run = self._timeline.run
        self._known = (run, judge(run.setup)) if run else None
        return self._known and self._known[1]

    def stop(self) -> None:
        self._pause.stop()

    def _start(self) -> None:
        run = self._timeline.run
        if run is None or run is not self._asked or self._known:
            return
        if self._job and self._job.is_running:
            self._pause.start()
            return

        def keep(verdict: Verdict) -> None:
            if run is self._timeline.run:
                self._known = run, verdict
                self.arrived.emit()

        self._job = Job(self, lambda progress: judge(run.setup), keep)
