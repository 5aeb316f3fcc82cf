"""A user's hands on the real window: mouse and key events, in the data's coordinates."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from separatrix.dataset import Dataset
from separatrix.samples import make_sample
from separatrix.scene import Method, Scene
from separatrix_app import launch

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class Hands:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.session, self.canvas = window.session, window.canvas
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        self.settle()

    @classmethod
    def open(cls, qtbot, data="textbook", classifier="perceptron", **settings):
        if not isinstance(data, Dataset):
            data = make_sample(data) if isinstance(data, str) else Dataset.from_arrays(*data)
        return cls(qtbot, launch.open_window(Scene(data, Method(classifier, settings))))

    @property
    def run(self):
        return self.window.run

    @property
    def points(self):
        return self.session.dataset.points

    def settle(self):
        timeline = self.session.timeline
        QApplication.processEvents()
        while timeline.busy and not timeline.playing:
            QApplication.processEvents()
        QApplication.processEvents()

    def pixel(self, place, viewport=None):
        x, y = (viewport or self.canvas.mapping()).to_pixels(np.array(place, float))
        return QPoint(round(x), round(y))

    def click(self, place, button=LEFT):
        QTest.mouseClick(self.canvas.viewport(), button, pos=self.pixel(place))
        self.settle()

    def point_at(self, place):
        self._move(self.canvas.viewport(), self.pixel(place))

    def drag(self, *places, button=LEFT):
        self.drag_pixels(self.canvas.viewport(), [self.pixel(place) for place in places], button)

    def drag_pixels(self, widget, pixels, button=LEFT):
        QTest.mousePress(widget, button, pos=pixels[0])
        for pixel in pixels[1:]:
            QTest.mouseMove(widget, pixel)
            self.settle()
        QTest.mouseRelease(widget, button, pos=pixels[-1])
        self.settle()

    def drag_in(self, view, plot, *places):
        self.drag_pixels(view, [self.pixel(place, view.plots[plot]) for place in places])

    def point_in(self, view, plot, place):
        self._move(view, self.pixel(place, view.plots[plot]))

    def _move(self, widget, pixel):
        top = widget.window()
        for nudge in (QPoint(1, 1), QPoint()):
            QTest.mouseMove(top.windowHandle(), widget.mapTo(top, pixel + nudge))
        self.settle()

    def press(self, *keys):
        for key in keys:
            if not self.window.isActiveWindow():  # there is no window manager to do it
                self.window.activateWindow()
                self.qtbot.waitUntil(self.window.isActiveWindow)
            QTest.keySequence(QApplication.focusWidget() or self.window, key)
            self.settle()

    def tap(self, widget):
        QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        self.settle()

    def tap_cell(self, table, row, column):
        cell = table.visualRect(table.model().index(row, column))
        QTest.mouseClick(table.viewport(), LEFT, pos=cell.center())
        self.settle()

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def choose(self, box, text):
        box.showPopup()
        index = box.model().index(box.findText(text), 0)
        box.view().setCurrentIndex(index)
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def command(self, name):
        assert self.window.commands[name].isEnabled()
        self.window.commands[name].trigger()
        self.settle()

    def field(self, name):
        return self.window.side_panel.form.fields[name].widget

    def view(self, name):
        self.window.docks.set_open(name, True)
        self.settle()
        view = self.window.docks.slots[name].view
        self.qtbot.waitUntil(lambda: not self.session.ledger.busy)
        self.settle()
        return view

    def dialog(self, kind):
        def shown():
            return [each for each in self.window.findChildren(kind) if each.isVisible()]

        self.qtbot.waitUntil(lambda: bool(shown()))
        return shown()[-1]

    def answer(self, text):
        """Click this button of the message that is up, and return what the message said."""
        box = self.dialog(QMessageBox)
        said = box.text()
        self.tap(next(button for button in box.buttons() if button.text() == text))
        self.window.activateWindow()
        return said

    def choose_file(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit).setText(str(path))
        dialog.accept()
        self.settle()

    def picture(self):
        return self.canvas.grab().toImage()

    def colour_at(self, place):
        return self.picture().pixelColor(self.pixel(place))
