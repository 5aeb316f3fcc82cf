"""Opening the window, from the command line or from Python."""

import atexit
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from separatrix.dataset import Dataset
from separatrix.errors import DataError
from separatrix.files.scenes import Document
from separatrix.parameters import Settings
from separatrix.samples import make_sample
from separatrix.scene import Method, Scene
from separatrix.teaching.lessons import Lesson
from separatrix_app.qt_start import application

if TYPE_CHECKING:
    from separatrix_app.window import MainWindow

# A plot window that is left to the garbage collector crashes Python, so each is held to the end.
_windows: list["MainWindow"] = []


def show_arrays(
    X: ArrayLike | None, y: ArrayLike | None, classifier: str, settings: Settings, block: bool
) -> "MainWindow":
    if (X is None) != (y is None):
        raise DataError("Give both the points X and their labels y, or neither.")
    dataset = make_sample("separable") if X is None or y is None else Dataset.from_arrays(X, y)
    while len(dataset.classes) < 2:
        dataset = dataset.with_new_class()
    window = open_window(Scene(dataset, Method(classifier, settings)))
    window.documents.caller_keeps_work = True
    if block:
        _run_until_closed(window)
    return window


def show_file(path: Path | None) -> None:
    _show(lambda window: window.documents.open(path) if path else None)


def show_lesson(lesson: Lesson) -> None:
    _show(lambda window: window.classroom.begin(lesson))


def open_window(scene: Scene | None = None) -> "MainWindow":
    app = application()
    from separatrix_app.drawing.look import Look
    from separatrix_app.session import opening_step
    from separatrix_app.window import MainWindow

    app.setFont(Look().font())
    scene = scene or Scene(make_sample("separable"))
    window = MainWindow(Document(scene, opening_step(scene.method)))
    _windows.append(window)
    window.show()
    return window


def _show(first: Callable[["MainWindow"], None]) -> None:
    window = open_window()
    first(window)
    window.documents.offer_recovery()
    _run_until_closed(window)


def _run_until_closed(window: "MainWindow") -> None:
    from separatrix_app.faults import reporting_faults

    with reporting_faults(window):
        application().exec()


@atexit.register
def close_windows() -> None:
    if not _windows:
        return
    from shiboken6 import delete, isValid

    from separatrix_app.jobs import stop_jobs

    while _windows:
        if isValid(window := _windows.pop()):
            stop_jobs(window)
            delete(window)
