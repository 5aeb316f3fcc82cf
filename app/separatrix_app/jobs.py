"""Work that cannot be sliced, done on a thread that touches no Qt object."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, ClassVar

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from separatrix.errors import SeparatrixError
from separatrix.progress import Cancelled, Progress

_POOL = ThreadPoolExecutor(3, thread_name_prefix="separatrix")


class Job(QObject):
    """Runs `work` on a thread, then `done` or `refused` on the window's own."""

    _running: ClassVar[set["Job"]] = set()

    def __init__(
        self,
        parent: QObject,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object] = lambda result: None,
        refused: Callable[[str], None] = lambda message: None,
    ) -> None:
        super().__init__(parent)
        self.share, self._cancelled = 0.0, False
        self._done, self._refused = done, refused
        # A collection started by the worker would destroy Qt objects on the wrong thread.
        gc.disable()
        Job._running.add(self)
        self._future: Future[Any] = _POOL.submit(work, self._report)
        self.timer = QTimer(self, interval=15)
        self.timer.timeout.connect(self._poll)
        self.timer.start()

    @property
    def is_running(self) -> bool:
        return self in Job._running

    def cancel(self) -> None:
        self._cancelled = True

    def wait(self) -> None:
        self._future.exception()
        self._poll()

    def _report(self, share: float) -> None:
        self.share = share
        if self._cancelled:
            raise Cancelled

    def _poll(self) -> None:
        if not self._future.done() or not self.is_running:
            return
        self.timer.stop()
        Job._running.discard(self)
        if not Job._running:
            gc.enable()
        self.deleteLater()
        if self._cancelled:
            return
        if isinstance(error := self._future.exception(), SeparatrixError):
            self._refused(str(error))
        else:
            self._done(self._future.result())


def stop_jobs(owner: QObject) -> None:
    jobs = owner.findChildren(Job)
    for job in jobs:
        job.cancel()
    for job in jobs:
        job.wait()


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
    job.timer.timeout.connect(lambda: dialog.setValue(int(999 * job.share)))
    job.destroyed.connect(dialog.deleteLater)
    return job
