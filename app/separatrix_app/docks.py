"""The docks that hold the linked views. A view is built when first seen, and idle while hidden."""

from collections.abc import Collection

from PySide6.QtCore import QByteArray, QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from separatrix_app.controls import tooltip
from separatrix_app.session import Session
from separatrix_app.views import LOWER_VIEWS, UPPER_VIEWS, VIEWS
from separatrix_app.views.base import LinkedView

WIDTH = 372
RIGHT = Qt.DockWidgetArea.RightDockWidgetArea


def bare_dock(name: str, title: str) -> QDockWidget:
    dock = QDockWidget(title)
    dock.setObjectName(name)
    dock.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
    dock.setTitleBarWidget(QWidget())
    return dock


class ViewSlot(QObject):
    def __init__(self, parent: QObject, kind: type[LinkedView], session: Session) -> None:
        super().__init__(parent)
        self.kind, self._session = kind, session
        self.dock = bare_dock(kind.name, kind.title)
        self.dock.setMinimumWidth(300)
        self.view: LinkedView | None = None
        self.on_screen = False
        self.action = QAction(kind.title, self, checkable=True)
        self.action.setToolTip(tooltip(kind.tip))
        self.dock.visibilityChanged.connect(self._seen)

    def refresh(self) -> None:
        if self.on_screen:
            if self.view is None:
                self.view = self.kind(self._session)
                self.dock.setWidget(self.view)
            self.view.refresh()

    def _seen(self, on_screen: bool) -> None:
        self.on_screen = on_screen
        self.refresh()


class Docks(QObject):
    def __init__(self, window: QMainWindow, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self.slots = {name: ViewSlot(self, kind, session) for name, kind in VIEWS.items()}
        self.closed: set[str] = set()  # by the user
        self._only: Collection[str] | None = None
        self._offered: set[str] | None = None
        self._led_for: object = None
        self._own_layout = QByteArray()
        window.setTabPosition(RIGHT, QTabWidget.TabPosition.North)
        upper, lower = (self.slots[group[0].name].dock for group in (UPPER_VIEWS, LOWER_VIEWS))
        window.addDockWidget(RIGHT, upper)
        window.splitDockWidget(upper, lower, Qt.Orientation.Vertical)
        for first, group in ((upper, UPPER_VIEWS), (lower, LOWER_VIEWS)):
            for kind in group[1:]:
                window.tabifyDockWidget(first, self.slots[kind.name].dock)
        for name, slot in self.slots.items():
            slot.action.triggered.connect(lambda on, name=name: self.set_open(name, on))
        session.changed.connect(self.refresh)
        session.ledger.grew.connect(self._refresh_views)
        session.hovered.connect(self._show_hover)

    def set_open(self, name: str, on: bool) -> None:
        if self._only is None:
            self.closed = self.closed - {name} if on else self.closed | {name}
        else:
            self._only = {*self._only, name} if on else {*self._only} - {name}
        self.refresh()
        if on:
            self.slots[name].dock.raise_()

    def restrict(self, names: Collection[str] | None) -> None:
        """Show only these views, or with None those that the user keeps open."""
        if names is not None and self._only is None:
            self._own_layout = self._window.saveState()
        elif names is None and self._only is not None:
            self._window.restoreState(self._own_layout)
            self._offered = None
        self._only, self._led_for = names, None
        self.refresh()
        for name in reversed(list(names or ())):
            self.slots[name].dock.raise_()
        if names:
            self._resize()

    def restore(self, closed: set[str]) -> None:
        """A restored layout has the views of another scene open; choose them for this one."""
        self.closed, self._offered = closed, None
        self.restrict(None)

    def reset(self) -> None:
        self.closed = set()
        self.restrict(self._only)
        self._resize()

    def _resize(self) -> None:
        shown = [slot.dock for slot in self.slots.values() if not slot.dock.isHidden()]
        zoom = self._session.look.zoom
        width = round(min(WIDTH, 0.3 * self._window.width()) * zoom)
        if shown:
            self._window.resizeDocks(shown, [width] * len(shown), Qt.Orientation.Horizontal)
            self._window.resizeDocks([shown[0], shown[-1]], [320, 280], Qt.Orientation.Vertical)

    def refresh(self) -> None:
        frame = self._session.frame
        # While there is nothing to train, the tabs stay as they were.
        applicable = {
            name
            for name, slot in self.slots.items()
            if (
                slot.kind.applies(frame)
                if frame
                else self._offered is None or slot.action.isEnabled()
            )
        }
        offered = applicable - self.closed if self._only is None else applicable & set(self._only)
        for name, slot in self.slots.items():
            slot.action.setEnabled(name in applicable)
            slot.action.setChecked(name in offered)
            if self._offered is None or (name in offered) != (name in self._offered):
                slot.dock.setVisible(name in offered)
        self._offered = offered
        scene = self._session.scene
        if frame and self._led_for != (leading := (scene.method.classifier, len(scene.pinned))):
            self._led_for = leading
            for group in (UPPER_VIEWS, LOWER_VIEWS):
                kinds = [kind for kind in group if kind.name in offered]
                for kind in (kinds[:1] + [kind for kind in kinds if kind.leads(frame)])[-1:]:
                    self.slots[kind.name].dock.raise_()
        self._refresh_views()

    def _refresh_views(self) -> None:
        for slot in self.slots.values():
            slot.refresh()

    def _show_hover(self) -> None:
        for slot in self.slots.values():
            if slot.on_screen and slot.view:
                slot.view.show_hover()
