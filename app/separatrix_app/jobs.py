"""Work done on a thread that touches no Qt object."""

import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from threading import Event
from typing import Any, ClassVar

from PySide6.QtCore import QCoreApplication, QObject, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from separatrix.errors import SeparatrixError
from separatrix.progress import STOP, Progress, stop_if_asked
from separatrix.threads import collector_paused

# In seconds: the window may wait a blink for an answer, and a glance for work that goes on anyway.
BLINK, GLANCE = 0.12, 0.025
POLL_MS = 10

_POOL = ThreadPoolExecutor(16, thread_name_prefix="separatrix")


class Job:
    """Runs `work` on a thread, then `done` or `refused` on the window's own."""

    _running: ClassVar[set["Job"]] = set()

    def __init__(
        self,
        owner: QObject,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object] = lambda result: None,
        refused: Callable[[str], None] = lambda message: None,
        failed: Callable[[], None] = lambda: None,  # called before a fault is raised
    ) -> None:
        self.owner, self.share = owner, 0.0
        self.watcher: Callable[[], None] = lambda: None  # called while it runs, and once after
        self._done, self._refused, self._failed = done, refused, failed
        self._stop = Event()
        self._cleanup = ExitStack()
        self._cleanup.enter_context(collector_paused())
        Job._running.add(self)
        self._future: Future[Any] | None = _POOL.submit(self._work, work)
        QTimer.singleShot(POLL_MS, owner, self._poll)

    @classmethod
    def under(cls, ancestor: QObject) -> list["Job"]:
        """The running jobs of this object and its descendants."""
        return [job for job in cls._running if _descends(job.owner, ancestor)]

    @property
    def is_running(self) -> bool:
        return self._future is not None

    @property
    def is_wanted(self) -> bool:
        return self.is_running and not self._stop.is_set()

    def cancel(self) -> None:
        self._stop.set()

    def wait(self, seconds: float = math.inf) -> bool:
        """Deliver the result if it comes in time, and say whether it has."""
        future = self._future
        if future is None:
            return True
        if not wait([future], None if seconds == math.inf else max(seconds, 0)).done:
            return False
        self._future = None
        Job._running.discard(self)
        self._cleanup.close()
        self.watcher()
        if not self._stop.is_set():
            if isinstance(error := future.exception(), SeparatrixError):
                self._refused(str(error))
            elif error:
                self._failed()
                raise error
            else:
                self._done(future.result())
        return True

    def disown(self) -> None:
        self.owner = QCoreApplication.instance() or self.owner
        self._poll()

    def _work(self, work: Callable[[Progress], Any]) -> Any:
        STOP.set(self._stop)
        stop_if_asked()
        return work(self._report)

    def _report(self, share: float) -> None:
        self.share = share
        stop_if_asked()

    def _poll(self) -> None:
        if not self.wait(0):
            QTimer.singleShot(POLL_MS, self.owner, self._poll)
            self.watcher()


class Worker:
    """Does one job at a time: to start another is to drop the first."""

    def __init__(self) -> None:
        self._job: Job | None = None

    @property
    def is_working(self) -> bool:
        return self._job is not None and self._job.is_running

    def take(self, job: Job) -> None:
        self.interrupt()
        self._job = job

    def wait(self, seconds: float = math.inf) -> bool:
        return self._job is None or self._job.wait(seconds)

    def interrupt(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None


def _descends(child: QObject | None, ancestor: QObject) -> bool:
    return child is not None and (child is ancestor or _descends(child.parent(), ancestor))


def stop_jobs(owner: QObject, seconds: float = math.inf) -> None:
    """Afterwards the owner may be deleted. A job still in a long library call outlives it."""
    jobs = Job.under(owner)
    for job in jobs:
        job.cancel()
    for job in jobs:
        if not job.wait(seconds):
            job.disown()


def progress_dialog(window: QWidget, title: str) -> QProgressDialog:
    """Appears only if the work takes longer than a blink."""
    dialog = QProgressDialog(title, "Cancel", 0, 1000, window, autoClose=False, autoReset=False)
    dialog.setWindowTitle("Separatrix")
    dialog.setMinimumDuration(300)
    dialog.setValue(0)
    return dialog


def with_progress(job: Job, window: QWidget, title: str) -> Job:
    dialog = progress_dialog(window, title)
    dialog.canceled.connect(job.cancel)

    def watch() -> None:
        if job.is_wanted:
            dialog.setValue(int(999 * job.share))
        else:
            job.watcher = lambda: None
            dialog.deleteLater()

    job.watcher = watch
    return job
