import math
import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=30, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's preferences or autosaves, or another test's."""
    monkeypatch.setenv("SEPARATRIX_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def patience(monkeypatch):
    """Sets how long the window waits for its threads. At first it waits until they are done."""
    from separatrix_app import jobs

    def set_patience(seconds):
        for name in ("BLINK", "GLANCE"):
            monkeypatch.setattr(jobs, name, seconds)

    set_patience(math.inf)
    return set_patience


@pytest.fixture
def open_window(qtbot, patience):
    """Opens real windows, and afterwards destroys them and checks that none is left."""
    from PySide6.QtWidgets import QApplication, QMainWindow

    from hands import Hands
    from separatrix_app import launch

    QApplication.setStyle("Fusion")
    yield lambda *arguments, **options: Hands.open(qtbot, *arguments, **options)
    launch.close_windows()
    assert not [
        widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QMainWindow)
    ]
