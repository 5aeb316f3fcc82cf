"""Every command of the window in one table: its text, keys and tooltip."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from separatrix_app.canvas.tools import TOOLS
from separatrix_app.controls import tooltip


class Command(NamedTuple):
    text: str
    keys: str  # alternatives are parted by a space
    tip: str
    checkable: bool = False
    clicker_keys: str = ""  # instead, while presenting a lesson: clickers may send the arrow keys


COMMANDS = {
    "new": Command("&New", "Ctrl+N", "Start an empty scene."),
    "open": Command("&Open…", "Ctrl+O", "Open a scene or a table."),
    "save": Command("&Save", "Ctrl+S", "Save the scene."),
    "save_as": Command("Save &as…", "Ctrl+Shift+S", "Save the scene under another name."),
    "export": Command(
        "&Export…", "Ctrl+E", "Write a picture, animation, table or worked solution."
    ),
    "quit": Command("&Quit", "Ctrl+Q", "Close the window."),
    "undo": Command("&Undo", "Ctrl+Z", "Undo the last edit."),
    "redo": Command("&Redo", "Ctrl+Shift+Z Ctrl+Y", "Redo the last undone edit."),
    "copy": Command("&Copy picture", "Ctrl+C", "Copy the canvas to the clipboard."),
    "paste": Command("&Paste table…", "Ctrl+V", "Read points from the clipboard."),
    "clear": Command("C&lear all points", "Ctrl+Backspace", "Remove every point, in view or not."),
    "snap": Command("Snap to &grid", "G", "Put placed and dragged points on the grid.", True),
    "add_class": Command("&Add class", "N", "Add a class."),
    "next_class": Command("Ne&xt class", "C", "Make the next class the current one."),
    "rename_class": Command("Re&name class…", "F2", "Rename the current class."),
    "remove_class": Command("Re&move class", "", "Remove the current class and its points."),
    "swap_classes": Command("S&wap +1 and −1", "", "Swap which of two classes is +1."),
    **{name: Command(tool.title, tool.key, tool.tip, True) for name, tool in TOOLS.items()},
    "sample_options": Command(
        "Size and &noise…", "Ctrl+D", "Choose a sample's size, noise and seed."
    ),
    "test_file": Command("From a test &file…", "", "Add a table's points as held out."),
    "reset": Command("Reset", "Home", "Go back to step 0."),
    "step_back": Command("Back", "Left [", "Go back one step.", clicker_keys="["),
    "run": Command("Run", "Space", "Run or pause."),
    "step": Command("Step", "Right ]", "Take one step.", clicker_keys="]"),
    "finish": Command("Finish", "End", "Train to the end."),
    "slower": Command("Slower", "<", "Run more slowly."),
    "faster": Command("Faster", ">", "Run faster."),
    "fit": Command("&Fit to data", "F", "Bring all the points into view."),
    "zoom_in": Command("Zoom &in", "+ =", "Zoom in. The mouse wheel does too."),
    "zoom_out": Command("Zoom &out", "-", "Zoom out."),
    "equal_axes": Command(
        "&Equal axis scales", "", "Draw both columns to one scale, whatever their units.", True
    ),
    "dark": Command("&Dark theme", "Ctrl+T", "Switch between light and dark.", True),
    "present": Command("&Present", "F5", "Full screen, with large type. Esc leaves it.", True),
    "present_views": Command(
        "Views", "V", "While presenting, show the views instead of the lesson's text."
    ),
    "reset_layout": Command("&Reset layout", "", "Put the panels and views back."),
    "open_lesson": Command("&Open a lesson file…", "", "Open a lesson of your own."),
    "previous_page": Command(
        "Previous page", "PgUp", "Go to the lesson's previous page.", clicker_keys="PgUp Left Up"
    ),
    "next_page": Command(
        "Next page", "PgDown", "Go to the lesson's next page.", clicker_keys="PgDown Right Down"
    ),
    "leave_lesson": Command("&Leave the lesson", "Ctrl+L", "Go back to your own scene."),
    "exercise": Command("Make an e&xercise…", "", "Write a printable problem and its solution."),
    "shortcuts": Command("&Keys and mouse", "F1", "List the shortcuts."),
    "glossary": Command("&Notation", "", "Explain the symbols."),
    "about": Command("&About", "", "The version, licence and credits."),
}


def make_actions(
    window: QWidget, handlers: Mapping[str, Callable[[], object]], first: Callable[[], None]
) -> dict[str, QAction]:
    """`first` is called before any handler."""
    actions = {}
    for name, command in COMMANDS.items():
        action = actions[name] = QAction(command.text, window, checkable=command.checkable)
        action.setObjectName(name)
        keys = f" ({key_names(name)[0]})" if command.keys else ""
        action.setToolTip(tooltip(command.tip.removesuffix(".") + keys))
        action.triggered.connect(lambda: first())
        action.triggered.connect(lambda _=False, name=name: handlers[name]())
        window.addAction(action)  # so that its keys also work while the menus are hidden
    bind_keys(actions, clicker=False)
    return actions


def bind_keys(actions: Mapping[str, QAction], clicker: bool) -> None:
    for name, command in COMMANDS.items():
        keys = (clicker and command.clicker_keys) or command.keys
        actions[name].setShortcuts([QKeySequence(key) for key in keys.split()])


def key_names(name: str) -> list[str]:
    native = QKeySequence.SequenceFormat.NativeText
    return [QKeySequence(keys).toString(native) for keys in COMMANDS[name].keys.split()]
