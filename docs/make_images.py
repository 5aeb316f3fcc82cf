"""Redraws the pictures in docs/images with the product itself."""

import os
import tempfile
from pathlib import Path

os.environ.update(QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="1.5")

from PySide6.QtTest import QTest

from separatrix.files.scenes import Document
from separatrix.samples import make_sample
from separatrix.scene import Scene
from separatrix_app.export.formats import Request, export_now
from separatrix_app.launch import open_window

IMAGES = Path(__file__).with_name("images")

with tempfile.TemporaryDirectory() as home:
    os.environ["SEPARATRIX_HOME"] = home
    window = open_window()
    for _ in range(3):
        window.commands["step"].trigger()
        QTest.qWait(400)
    window.session.verdicts.current(patience=10)
    window.session.changed.emit()
    QTest.qWait(400)
    window.grab().save(str(IMAGES / "window.png"))
    document = Document(Scene(make_sample("separable", seed=2)))
    export_now(Request(IMAGES / "perceptron.gif", document, window.session.look))
