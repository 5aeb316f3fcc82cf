"""An unexpected exception is logged and shown once, and the window carries on."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import wraps
from types import TracebackType
from typing import ParamSpec

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from separatrix_app import preferences
from separatrix_app.controls import tell

P = ParamSpec("P")


def guarded(handler: Callable[P, None]) -> Callable[P, None]:
    """For Qt's event handlers: an exception that leaves one can crash PySide, so report it here."""

    @wraps(handler)
    def run(*arguments: P.args, **options: P.kwargs) -> None:
        try:
            handler(*arguments, **options)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return run


@contextmanager
def reporting_faults(window: QWidget) -> Iterator[None]:
    seen: set[tuple[type, str, int | None]] = set()
    log = preferences.folder() / "faults.log"

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if kind is KeyboardInterrupt:
            window.close()
            return
        frames = traceback.extract_tb(trace)
        place = (kind, frames[-1].filename, frames[-1].lineno) if frames else (kind, "", None)
        if place in seen:
            return
        seen.add(place)
        text = "".join(traceback.format_exception(kind, error, trace))
        print(text, file=sys.stderr)
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8") as file:
                file.write(f"{datetime.now().isoformat(timespec='seconds')}\n{text}\n")
        if any(box.isVisible() for box in window.findChildren(QMessageBox)):
            return  # one fault often sets off others
        message = f"Something went wrong: {kind.__name__}: {error}\n\n"
        message += f"Your scene is unharmed. The details are in {log}."
        QTimer.singleShot(0, window, lambda: tell(window, message))  # never from within a paint

    previous, sys.excepthook = sys.excepthook, report
    try:
        yield
    finally:
        sys.excepthook = previous
