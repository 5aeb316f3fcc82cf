"""The real window, driven by real events. A sample ends when the screen is up to date."""

import time

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from separatrix.run import END
from separatrix_app import show


class Driver:
    def __init__(self, X, y, classifier, trained=True, **settings):
        self.window = show(X, y, classifier, block=False, **settings)
        self.window.resize(1280, 800)
        self.window.documents.autosave.schedule = lambda: None
        self.session, self.canvas = self.window.session, self.window.canvas
        self.paints = 0
        self.canvas.painted.connect(self._count)
        if trained:
            self.session.timeline.go(END)
        self.idle(0.7)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.window.close()

    def _count(self):
        self.paints += 1

    def settle(self):
        """Wait until training has caught up and everything is painted."""
        before = self.paints
        QApplication.processEvents()
        while self.session.timeline.busy:
            QApplication.processEvents()
        QApplication.processEvents()
        if self.paints == before:
            raise RuntimeError("The canvas was not painted.")

    def idle(self, seconds):
        deadline = time.perf_counter() + seconds
        while time.perf_counter() < deadline or self.session.timeline.busy:
            QApplication.processEvents()
            time.sleep(0.001)

    def press(self, index):
        QTest.mouseClick(
            self.canvas.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(90 + 9 * index, 90)
        )

    def click(self, index):
        size = len(self.session.dataset)
        self.press(index)
        self.settle()
        if len(self.session.dataset) != size + 1:
            raise RuntimeError("No point was added.")

    def command(self, name):
        self.window.commands[name].trigger()
        self.settle()

    def drag(self, start):
        """Press there, and return the action that drags a little further."""
        viewport, at = self.canvas.viewport(), QPoint(*map(round, start))
        QTest.mousePress(viewport, Qt.MouseButton.LeftButton, pos=at)

        def move(index):
            QTest.mouseMove(viewport, at + QPoint(9, 4) * (index + 1))
            self.settle()

        return move

    def release(self):
        QTest.mouseRelease(
            self.canvas.viewport(),
            Qt.MouseButton.LeftButton,
            pos=QPoint(*map(round, self.canvas.pointer.position)),
        )
