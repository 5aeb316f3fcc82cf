"""A control reached by Tab keeps the keys that work it, which are otherwise shortcuts."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QSlider,
    QTabBar,
    QWidget,
)

_MOVES = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End)


class FocusedKeys(QObject):
    def __init__(self, window: QWidget, home: QWidget) -> None:
        super().__init__(window)
        self._home = home
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if (
            old
            and new
            and new.window() is old.window() is self._home.window()
            and not (old.isVisible() and old.isEnabled())
        ):
            # Qt hands a vanished control's focus to the next button, where Space would press it.
            self._home.setFocus()
        elif isinstance(new, QAbstractButton | QSlider | QTabBar | QAbstractItemView):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            watched.removeEventFilter(self)
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if isinstance(watched, QAbstractButton):
            keeps = event.key() == Qt.Key.Key_Space
        else:
            types = bool(event.text().strip()) and event.text().isprintable()
            keeps = event.key() in _MOVES or (types and isinstance(watched, QAbstractItemView))
        event.setAccepted(keeps)
        return keeps
