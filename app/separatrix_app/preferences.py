"""Where the window keeps what it remembers."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def folder() -> Path:
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("SEPARATRIX_HOME") or Path(usual, "separatrix"))


def store() -> QSettings:
    return QSettings(str(folder() / "preferences.ini"), QSettings.Format.IniFormat)
