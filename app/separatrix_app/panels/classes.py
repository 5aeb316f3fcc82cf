"""The classes: a chip for each in the toolbar, and adding, renaming, removing and swapping."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QInputDialog, QMenu, QToolButton, QWidget

from separatrix.errors import SeparatrixError
from separatrix.notation import count
from separatrix_app.controls import caption, described
from separatrix_app.drawing.markers import class_icon
from separatrix_app.session import Session

# With more classes than this, only the current one shows its name.
MOST_NAMED = 5


class ClassBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.chips: list[QToolButton] = []
        self.chip_actions: Sequence[QAction] = ()
        self._shown: object = None
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(2)

    def refresh(self) -> None:
        session, dataset = self.session, self.session.dataset
        shown = dataset.classes, dataset.class_counts, session.current_class, session.look
        if shown == self._shown:
            return
        self._shown, size = shown, len(dataset.classes)
        while len(self.chips) < size:
            self._add_chip()
        self._row.setSpacing(2 if size < 16 else 0)
        for index, chip in enumerate(self.chips):
            chip.setVisible(index < size)
            if index >= size:
                continue
            kind, points = dataset.classes[index], dataset.class_counts[index]
            target = ("  (−1)", "  (+1)")[index] if size == 2 else ""
            name = chip.fontMetrics().elidedText(
                kind.name, Qt.TextElideMode.ElideRight, 150 if size < 4 else 70
            )
            named = size <= MOST_NAMED or (index == session.current_class and size < 24)
            chip.setText(caption(f"{name}{target}  {points:,}"))
            chip.setToolButtonStyle(
                Qt.ToolButtonStyle.ToolButtonTextBesideIcon
                if named
                else Qt.ToolButtonStyle.ToolButtonIconOnly
            )
            chip.setIcon(class_icon(session.look, kind.mark))
            chip.setIconSize(QSize(18, 18) if size < 16 else QSize(10, 18))
            chip.setChecked(index == session.current_class)
            key = f" Key {index + 1}." if index < 9 else ""
            described(
                chip,
                f"Class {kind.name}",
                f"{kind.name}: {count(points, 'point')}.{key} Right-click to rename or remove.",
            )

    def add(self) -> None:
        self._attempt(
            lambda: self.session.edit_dataset("Add class", self.session.dataset.with_new_class())
        )
        self.session.choose_class(len(self.session.dataset.classes) - 1)

    def remove(self) -> None:
        dataset = self.session.dataset
        kept = [
            index for index in range(len(dataset.classes)) if index != self.session.current_class
        ]
        self.session.edit_dataset("Remove class", dataset.with_classes(kept))

    def swap(self) -> None:
        self.session.current_class = 1 - self.session.current_class
        self.session.edit_dataset("Swap +1 and −1", self.session.dataset.with_classes([1, 0]))

    def rename(self) -> None:
        session, index = self.session, self.session.current_class
        dialog = QInputDialog(self.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Rename class")
        dialog.setLabelText("Name:")
        dialog.setTextValue(session.dataset.class_names[index])
        dialog.textValueSelected.connect(
            lambda name: self._attempt(
                lambda: session.edit_dataset(
                    "Rename class", session.dataset.with_class_renamed(index, name)
                )
            )
        )
        dialog.open()

    def _attempt(self, edit: Callable[[], None]) -> None:
        try:
            edit()
        except SeparatrixError as error:
            self.session.said.emit(str(error))

    def _add_chip(self) -> None:
        chip, choose = QToolButton(), partial(self._choose, len(self.chips))
        chip.setCheckable(True)
        chip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        chip.clicked.connect(choose)
        chip.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        chip.customContextMenuRequested.connect(partial(self._pop_up_menu, len(self.chips)))
        self._row.addWidget(chip)
        self.chips.append(chip)

    def _choose(self, index: int, *_: object) -> None:
        self._shown = None  # a click on the current chip has just unticked it
        self.session.choose_class(index)

    def _pop_up_menu(self, index: int, at: QPoint) -> None:
        self._choose(index)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.chip_actions)
        menu.popup(self.chips[index].mapToGlobal(at))
