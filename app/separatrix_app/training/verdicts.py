"""The separability verdict, worked out only when asked for and never in the user's way."""

from PySide6.QtCore import QObject, QTimer, Signal

from separatrix.readings.verdict import Verdict, judge
from separatrix.run import Run
from separatrix_app.jobs import Job, Worker
from separatrix_app.training.timeline import Timeline

# A verdict that nobody is waiting for is begun once the edits have paused for this long.
PAUSE_MS = 350


class Verdicts(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject, timeline: Timeline) -> None:
        super().__init__(parent)
        self._timeline = timeline
        self._run: Run | None = None  # that the verdict and the job are about
        self._verdict: Verdict | None = None
        self._worker = Worker()
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._start)
        timeline.moved.connect(self._follow)

    def current(self, patience: float = 0.0) -> Verdict | None:
        """The verdict on the current run, or None until `arrived` has been emitted."""
        if self._run is None or self._verdict or self._worker.is_working:
            return self._verdict
        if patience:
            self._start()
            self.wait(patience)
        elif not self._pause.isActive():
            self._pause.start()
        return self._verdict

    def wait(self, seconds: float) -> None:
        self._worker.wait(seconds)

    def stop(self) -> None:
        self._pause.stop()
        self._worker.interrupt()

    def _follow(self) -> None:
        if self._timeline.run is not self._run:
            self.stop()
            self._run, self._verdict = self._timeline.run, None

    def _start(self) -> None:
        self._pause.stop()
        if run := self._run:
            self._worker.take(
                Job(self, lambda _: judge(run.setup), self._keep, self._give_up, self._give_up)
            )

    def _give_up(self, why: str = "") -> None:
        self._keep(Verdict(None, f"Separability was not decided. {why}".strip()))

    def _keep(self, verdict: Verdict) -> None:
        self._verdict = verdict
        QTimer.singleShot(0, self, self.arrived.emit)  # never from within the paint that asked
