"""A copy of unsaved work, kept under a lock that only a living window holds."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from separatrix.files.disk import write_bytes
from separatrix.files.scenes import SUFFIX, Document, save_scene
from separatrix_app import preferences
from separatrix_app.jobs import Job, stop_jobs

DELAY_MS = 1000
# A large scene is written less often: a second more for each this many cells.
CELLS_A_SECOND = 100_000


class Copy(NamedTuple):
    path: Path
    lock: QLockFile

    @classmethod
    def claim(cls, path: Path) -> "Copy | None":
        lock = QLockFile(str(path.with_suffix(".lock")))
        lock.setStaleLockTime(0)  # stale only when its process is gone, however old it is
        return cls(path, lock) if lock.tryLock(0) else None

    @property
    def origin_note(self) -> Path:
        """Holds the path of the file that the work belongs to."""
        return self.path.with_suffix(".origin")

    @property
    def origin(self) -> Path | None:
        noted = self.origin_note.read_bytes() if self.origin_note.exists() else b""
        return Path(os.fsdecode(noted)) if noted else None

    def write(self, document: Document, origin: Path | None) -> None:
        write_bytes(self.origin_note, os.fsencode(origin or ""))
        save_scene(self.path, document)

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
            self.origin_note.unlink(missing_ok=True)
        self.lock.unlock()


def orphans() -> Iterator[Copy]:
    """The copies that crashed windows left, the newest first."""
    paths = (preferences.folder() / "autosave").glob(f"*{SUFFIX}")
    for path in sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True):
        if copy := Copy.claim(path):
            yield copy


class Autosave(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject, work: Callable[[], tuple[Document, Path | None]]) -> None:
        super().__init__(parent)
        self._work = work
        self.copy: Copy | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write)

    def schedule(self) -> None:
        if not self._timer.isActive():
            cells = self._work()[0].scene.dataset.points.size
            self._timer.start(DELAY_MS + min(1000 * cells // CELLS_A_SECOND, 120_000))

    def adopt(self, copy: Copy) -> None:
        self.clear()
        self.copy = copy

    def clear(self) -> None:
        self._timer.stop()
        stop_jobs(self)
        if self.copy:
            self.copy.discard()
        self.copy = None

    def _write(self) -> None:
        if Job.under(self):
            self.schedule()
            return
        folder = preferences.folder() / "autosave"
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        copy = self.copy = self.copy or Copy.claim(folder / f"{secrets.token_hex(8)}{SUFFIX}")
        if copy is None:
            self.failed.emit(f"Autosave cannot write to {folder}.")
            return
        document, origin = self._work()
        Job(
            self,
            lambda progress: copy.write(document, origin),
            refused=lambda why: self.failed.emit(f"Autosave failed. {why}"),
        )
