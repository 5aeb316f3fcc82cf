"""The menu bar and the toolbar, and which of their commands can be used just now."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QActionGroup, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from separatrix.limits import MOST_CLASSES
from separatrix_app.canvas.tools import TOOLS
from separatrix_app.documents.recent import list_recent
from separatrix_app.drawing.style import icon

if TYPE_CHECKING:
    from separatrix_app.window import MainWindow

_WITH_ICONS = (
    *TOOLS,
    "undo",
    "redo",
    "reset",
    "step_back",
    "step",
    "finish",
    "add_class",
    "fit",
    "snap",
)


def build_menus(window: "MainWindow") -> None:
    bar, actions = window.menuBar(), window.commands

    def add(menu: QMenu | QToolBar, names: str) -> None:
        for name in names.split():
            if name == "|":
                menu.addSeparator()
            else:
                menu.addAction(actions[name])

    files = bar.addMenu("&File")
    add(files, "new open")
    recent = files.addMenu("Open &recent")
    recent.aboutToShow.connect(lambda: list_recent(recent, window.documents.open))
    add(files, "| save save_as export | quit")
    edit = bar.addMenu("&Edit")
    add(edit, "undo redo | copy paste | point brush erase probe snap clear |")
    add(edit, "add_class next_class rename_class remove_class swap_classes")
    data = bar.addMenu("&Data")
    window.data_menu.fill(data)
    add(data, "sample_options")
    held_out = data.addMenu("&Hold out")
    window.data_menu.fill_held_out(held_out)
    add(held_out, "| test_file")
    view = bar.addMenu("&View")
    add(view, "fit zoom_in zoom_out equal_axes |")
    view.addActions([slot.action for slot in window.docks.slots.values()])
    add(view, "reset_layout | dark present")
    lessons = bar.addMenu("&Lessons")
    add(lessons, "| open_lesson leave_lesson | exercise")
    lessons.aboutToShow.connect(
        lambda: window.classroom.list_lessons(lessons), Qt.ConnectionType.SingleShotConnection
    )
    add(bar.addMenu("&Help"), "shortcuts glossary about")

    tools, group = window.toolbar, QActionGroup(window)
    for name in TOOLS:
        group.addAction(actions[name])
    actions["point"].setChecked(True)
    add(tools, "point brush erase probe |")
    tools.addWidget(window.classes)
    add(tools, "add_class")
    gap = QWidget()
    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    tools.addWidget(gap)
    add(tools, "snap fit | undo redo")
    window.classes.chip_actions = [
        actions[name] for name in ("rename_class", "remove_class", "swap_classes")
    ]
    for index in range(9):
        QShortcut(QKeySequence(str(index + 1)), window, partial(window.session.choose_class, index))
    for each_bar in (tools, window.transport):
        for action in each_bar.actions():
            if isinstance(button := each_bar.widgetForAction(action), QToolButton):
                action.setIconVisibleInMenu(False)
                button.setAccessibleName(action.iconText())
                if action.objectName() in TOOLS:
                    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)


def restyle_commands(window: "MainWindow") -> None:
    look = window.session.look
    for name in _WITH_ICONS:
        window.commands[name].setIcon(icon(name, look.theme.ink))
    window.commands["dark"].setChecked(look.theme.name == "dark")
    for bar in (window.toolbar, window.transport):
        bar.setIconSize(QSize(20, 20) * look.zoom)


def refresh_commands(window: "MainWindow") -> None:
    session, actions = window.session, window.commands
    timeline, history, classes = session.timeline, session.history, len(session.dataset.classes)
    trains, in_lesson = timeline.can_train, window.classroom.lesson is not None
    moved = (timeline.run and timeline.run.steps) or (timeline.catching_up and timeline.wanted)
    for names, enabled in (
        ("run", trains),
        ("export", timeline.run),
        ("copy", timeline.run or not trains),
        ("step finish", trains and not timeline.at_end),
        ("reset step_back", moved),
        ("undo", history.undo_title),
        ("redo", history.redo_title),
        ("clear", len(session.dataset)),
        ("add_class", classes < MOST_CLASSES),
        ("remove_class", classes > 2),
        ("swap_classes", classes == 2),
        ("equal_axes", len(session.plane.columns) == 2),
        ("present_views", window.classroom.is_presenting),
        ("save save_as", not in_lesson),
        ("previous_page next_page leave_lesson", in_lesson),
    ):
        for name in names.split():
            actions[name].setEnabled(bool(enabled))
    actions["equal_axes"].setChecked(not session.plane.standardised)
    actions["undo"].setText(f"&Undo {(history.undo_title or '').lower()}".strip())
    actions["redo"].setText(f"&Redo {(history.redo_title or '').lower()}".strip())
    text = "Pause" if timeline.playing or timeline.catching_up else "Run"
    if actions["run"].text() != text or actions["run"].icon().isNull():
        actions["run"].setText(text)
        actions["run"].setIcon(icon(text.lower(), "#ffffff"))
