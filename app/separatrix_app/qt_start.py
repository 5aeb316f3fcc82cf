"""Starting Qt, or saying what is missing. Left to itself, Qt would abort the process."""

import ctypes
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from separatrix.errors import SeparatrixError

if TYPE_CHECKING:
    from PySide6.QtCore import QMessageLogContext, QtMsgType
    from PySide6.QtWidgets import QApplication

_ADVICE = (
    "On Debian or Ubuntu: sudo apt install libxcb-cursor0 libxkbcommon-x11-0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0 libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1"
)


class StartError(SeparatrixError):
    """Qt cannot start on this machine as it is."""


def application(needs_display: bool = True) -> "QApplication":
    try:
        from PySide6.QtCore import QLibraryInfo, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise StartError(f"Qt cannot start: {error}. {_ADVICE}") from error
    if isinstance(running := QApplication.instance(), QApplication):
        return running

    platform = os.environ.get("QT_QPA_PLATFORM", "") if needs_display else "offscreen"
    if (
        sys.platform == "linux"
        and platform in ("", "xcb")
        and not os.environ.get("WAYLAND_DISPLAY")
    ):
        if not os.environ.get("DISPLAY"):
            raise StartError(
                "There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. "
                "The commands fit, export and exercise work without one."
            )
        plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
        try:
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        except OSError as error:
            raise StartError(f"Qt cannot start: {error}. {_ADVICE}") from error

    handler = qInstallMessageHandler(_StartupMessages())
    started = QApplication(["separatrix", *([] if needs_display else ["-platform", platform])])
    qInstallMessageHandler(handler)
    started.setApplicationName("Separatrix")
    started.setStyle("Fusion")
    return started


class _StartupMessages:
    """Holds Qt's first complaint, and gives it as the cause if Qt then gives up."""

    def __init__(self) -> None:
        self._first = ""

    def __call__(self, kind: "QtMsgType", context: "QMessageLogContext", message: str) -> None:
        self._first = self._first or message.strip()
        if kind.name == "QtFatalMsg":
            print(f"separatrix: Qt cannot start: {self._first}", file=sys.stderr, flush=True)
            os._exit(2)
