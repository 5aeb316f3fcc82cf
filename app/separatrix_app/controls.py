"""Small makers of widgets, so that every control has a name and a tooltip and text stays text."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHeaderView,
    QLabel,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QTableView,
    QWidget,
)

W = TypeVar("W", bound=QWidget)
Table = TypeVar("Table", bound=QTableView)


def described(widget: W, name: str, tip: str) -> W:
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(tip))
    return widget


def tooltip(text: str) -> str:
    return f"<qt>{escape(text)}</qt>"


def caption(text: str) -> str:
    """For a button or menu entry, where & would otherwise mark a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", wrap: bool = False, html: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.RichText if html else Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(1)
    return made


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def button(
    text: str, tip: str, clicked: Callable[[], object] | None = None, role: str = ""
) -> QPushButton:
    made = described(QPushButton(text), text, tip)
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click must leave Space to run and pause
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def combo(name: str, tip: str) -> QComboBox:
    made = described(QComboBox(), name, tip)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    made.setMinimumWidth(70)
    made.setMaxVisibleItems(24)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, End must not pick the last entry
    return made


def plain_table(table: Table, name: str, tip: str) -> Table:
    described(table, name, tip)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setMouseTracking(True)
    table.setTabKeyNavigation(False)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.horizontalHeader().setHighlightSections(False)
    table.horizontalHeader().setMinimumSectionSize(24)
    rows = table.verticalHeader()
    rows.hide()
    rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    rows.setMinimumSectionSize(20)
    rows.setDefaultSectionSize(21)
    return table


def form_dialog(
    parent: QWidget, title: str, fields: list[QWidget], accepted: Callable[[], None]
) -> None:
    """A few described fields over OK and Cancel."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    form = QFormLayout(dialog)
    for field in fields:
        field.setMinimumWidth(200)
        form.addRow(field.accessibleName(), field)
    form.addRow(ok_cancel(dialog))
    dialog.accepted.connect(accepted)
    dialog.open()


def ok_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(
        QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel, dialog
    )
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def ask(parent: QWidget, text: str, answers: dict[str, Callable[[], object] | None]) -> QMessageBox:
    """A message over the window. The first answer is the default, and Escape gives the last."""
    box = QMessageBox(parent)
    box.setWindowTitle("Separatrix")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])

    def answered() -> None:
        chosen = box.clickedButton()
        if chosen in buttons and (then := list(answers.values())[buttons.index(chosen)]):
            then()

    box.finished.connect(answered)
    box.open()
    return box


def tell(parent: QWidget, text: str) -> None:
    ask(parent, text, {"OK": None})
