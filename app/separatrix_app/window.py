"""The main window: it assembles the parts and connects each command to the one that does it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QApplication, QMainWindow, QSlider, QStackedWidget, QToolBar

from separatrix.files.scenes import Document
from separatrix.geometry.plane import spread_ratio
from separatrix.run import END, Run
from separatrix_app import preferences
from separatrix_app.actions import make_actions
from separatrix_app.canvas.tools import TOOLS
from separatrix_app.canvas.widget import Canvas
from separatrix_app.classroom import help_pages
from separatrix_app.classroom.classroom import Classroom
from separatrix_app.classroom.exercise_dialog import ask_for_exercise
from separatrix_app.docks import Docks, bare_dock
from separatrix_app.documents.documents import Documents
from separatrix_app.drawing.look import DARK, LIGHT, THEMES, Look
from separatrix_app.drawing.style import ICONS, apply_look
from separatrix_app.export.dialog import Export, ExportDialog, copy_picture
from separatrix_app.faults import guarded
from separatrix_app.focus import FocusedKeys
from separatrix_app.jobs import stop_jobs
from separatrix_app.menus import build_menus, refresh_commands, restyle_commands
from separatrix_app.panels.classes import ClassBar
from separatrix_app.panels.data_menu import DataMenu
from separatrix_app.panels.side_panel import SidePanel, scrolling
from separatrix_app.panels.status_line import StatusLine
from separatrix_app.panels.transport import Transport
from separatrix_app.session import Session

SIZE, SIDE_WIDTH = QSize(1280, 720), 244
FRAME = QSize(10, 40)  # about what a window manager adds


class MainWindow(QMainWindow):
    def __init__(self, document: Document) -> None:
        super().__init__()
        stored = preferences.store()
        self.session = session = Session(
            document, Look(THEMES.get(str(stored.value("theme")), LIGHT)), self
        )
        apply_look(self, session.look)
        self.setWindowIcon(QIcon(str(ICONS / "separatrix.svg")))
        self.setAcceptDrops(True)
        self.setDockOptions(QMainWindow.DockOption.AllowTabbedDocks)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

        self.canvas, self.side_panel = Canvas(session), SidePanel(session)
        self.side, self.side_dock = QStackedWidget(), bare_dock("side", "Settings")
        self.side.addWidget(scrolling(self.side_panel))
        self.side.setMinimumWidth(SIDE_WIDTH - 10)
        self.side_dock.setWidget(self.side)
        self.toolbar = QToolBar("Tools", movable=False)
        self.toolbar.setObjectName("tools")
        self.classes = ClassBar(session)
        self.status_line = StatusLine(session)
        self.data_menu = DataMenu(self, session)
        self.setCentralWidget(self.canvas)
        self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, self.side_dock)
        self.docks = Docks(self, session)
        self.classroom = Classroom(self)
        self.documents = Documents(self, session, self.classroom)
        self.commands = make_actions(self, self._handlers(), session.end_gesture)
        self.transport = Transport(session, self.commands)
        self.addToolBar(self.toolbar)
        self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, self.transport)
        self.setStatusBar(self.status_line)
        build_menus(self)
        FocusedKeys(self, self.canvas)
        restyle_commands(self)
        session.restyled.connect(self._restyle)
        session.changed.connect(self._refresh)
        session.recorded.connect(lambda: refresh_commands(self))

        self._fit_screen()
        self.reset_layout()
        if isinstance(layout := stored.value("layout"), QByteArray):
            self.restoreGeometry(stored.value("geometry"))
            self.restoreState(layout)
            self.docks.restore(set(str(stored.value("closed", "")).split()))
        self._refresh()
        self.canvas.setFocus()

    @property
    def run(self) -> Run | None:
        """The current run, at the step shown; None while there is nothing to train."""
        return self.session.timeline.wait_for_run()

    def reset_layout(self) -> None:
        self.docks.reset()
        self.resizeDocks([self.side_dock], [SIDE_WIDTH], Qt.Orientation.Horizontal)

    def _fit_screen(self) -> None:
        room = self.screen().availableSize()
        cramped = room.boundedTo(SIZE + FRAME) != SIZE + FRAME
        self.resize(SIZE)
        if cramped and QApplication.platformName() != "offscreen":
            self.resize(SIZE.boundedTo(room))
            self.setWindowState(Qt.WindowState.WindowMaximized)  # or its foot would be off screen

    def _handlers(self) -> dict[str, Callable[[], object]]:
        session = self.session
        timeline = self.session.timeline
        documents = self.documents
        classroom = self.classroom
        return {
            "new": documents.new,
            "open": documents.choose_and_open,
            "save": documents.save,
            "save_as": documents.save_as,
            "export": lambda: ExportDialog(self, session, documents.sources).open(),
            "quit": self.close,
            "undo": session.undo,
            "redo": session.redo,
            "copy": lambda: copy_picture(session),
            "paste": lambda: documents.receive(QApplication.clipboard().mimeData()),
            "clear": lambda: session.edit_dataset(
                "Clear", session.dataset.keeping(np.zeros(0, bool))
            ),
            "snap": lambda: setattr(
                self.canvas.pointer, "snaps", self.commands["snap"].isChecked()
            ),
            "add_class": self.classes.add,
            "next_class": lambda: session.choose_class(
                (session.current_class + 1) % len(session.dataset.classes)
            ),
            "rename_class": self.classes.rename,
            "remove_class": self.classes.remove,
            "swap_classes": self.classes.swap,
            **{name: partial(self._choose_tool, name) for name in TOOLS},
            "sample_options": self.data_menu.customise,
            "test_file": documents.choose_test_file,
            "reset": partial(timeline.go, 0),
            "step_back": partial(timeline.step_by, -1),
            "run": timeline.toggle,
            "step": partial(timeline.step_by, 1),
            "finish": partial(timeline.go, END),
            "slower": lambda: self.transport.speed.triggerAction(
                QSlider.SliderAction.SliderSingleStepSub
            ),
            "faster": lambda: self.transport.speed.triggerAction(
                QSlider.SliderAction.SliderSingleStepAdd
            ),
            "fit": lambda: session.set_view(box=None),
            "zoom_in": partial(self.canvas.zoom_by, 0.8),
            "zoom_out": partial(self.canvas.zoom_by, 1.25),
            "equal_axes": self._toggle_equal_axes,
            "dark": self._toggle_theme,
            "present": classroom.toggle_presenting,
            "present_views": classroom.toggle_views,
            "reset_layout": self.reset_layout,
            "open_lesson": classroom.choose_lesson_file,
            "previous_page": partial(classroom.turn, -1),
            "next_page": partial(classroom.turn, 1),
            "leave_lesson": classroom.leave,
            "exercise": lambda: ask_for_exercise(self, session),
            "shortcuts": lambda: help_pages.show_shortcuts(self),
            "glossary": lambda: help_pages.show_glossary(self),
            "about": lambda: help_pages.show_about(self),
        }

    def _choose_tool(self, name: str) -> None:
        self.canvas.set_tool(name)
        self.status_line.tool_hint = "" if name == "point" else TOOLS[name].tip
        self.status_line.refresh()

    def _toggle_equal_axes(self) -> None:
        session = self.session
        equal = session.plane.standardised
        session.set_view(
            stretch=1.0 if equal else spread_ratio(session.dataset, session.plane.columns), box=None
        )

    def _toggle_theme(self) -> None:
        look = self.session.look
        self.session.set_look(replace(look, theme=LIGHT if look.theme is DARK else DARK))
        preferences.store().setValue("theme", self.session.look.theme.name)

    def _restyle(self) -> None:
        apply_look(self, self.session.look)
        restyle_commands(self)
        self.transport.restyle()

    def _refresh(self) -> None:
        refresh_commands(self)
        self.classes.refresh()
        self.transport.refresh()
        self.status_line.refresh()

    @guarded
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    @guarded
    def dropEvent(self, event: QDropEvent) -> None:
        self.documents.receive(event.mimeData())

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.documents.may_close():
            event.ignore()
            return
        if self.classroom.is_presenting:
            self.classroom.toggle_presenting()
        self.classroom.leave()  # so that `run` is the user's own
        stored = preferences.store()
        stored.setValue("geometry", self.saveGeometry())
        stored.setValue("layout", self.saveState())
        stored.setValue("closed", " ".join(sorted(self.docks.closed)))
        self.session.stop()
        self.documents.shut_down()
        for export in self.findChildren(Export):
            export.stop()
        stop_jobs(self, 0)
        self.hide()  # a step that cannot be interrupted ends out of sight
        stop_jobs(QApplication.instance() or self)
