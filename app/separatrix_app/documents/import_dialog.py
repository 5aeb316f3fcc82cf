"""The preview of a table: what was understood, and the means to correct it."""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from separatrix.files.tables.cells import Decimal
from separatrix.files.tables.classes import classes_in
from separatrix.files.tables.roles import guess_label, reason_to_leave_out
from separatrix.files.tables.selection import Imported, Selection, select
from separatrix.files.tables.table import Table
from separatrix.notation import count
from separatrix.progress import Progress
from separatrix_app import jobs
from separatrix_app.controls import combo, described, label, ok_cancel, plain_table, set_role
from separatrix_app.jobs import Job, Worker, stop_jobs, with_progress

T = TypeVar("T")
TableReader = Callable[[str | None, Decimal | None, Progress], Table]
PREVIEW_ROWS, PREVIEW_COLUMNS, MOST_LISTED_CLASSES = 50, 60, 200
_DECIMALS: dict[str, Decimal | None] = {
    "As the file shows": None,
    "Point, as in 1.5": "point",
    "Comma, as in 1,5": "comma",
}


class _Stage(IntEnum):
    """Each is done on a thread, and leads to the next."""

    READ, LABEL, SELECT = range(3)


class ImportDialog(QDialog):
    def __init__(
        self,
        window: QWidget,
        title: str,
        table: Table,
        reader: TableReader,
        then: Callable[[Imported], None],
    ) -> None:
        super().__init__(window)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(900, 560)
        self._reader, self.table = reader, table
        self.imported: Imported | None = None
        self._worker, self._stage = Worker(), _Stage.READ
        self._usual_features: list[str] = []
        self.sheet = combo("Sheet", "The sheet to read.")
        self.decimal = combo("Decimal mark", "How to read a number such as 1,234.")
        self.label_column = combo("Label", "The column that gives each point's class.")
        self.features = described(QListWidget(), "Features", "The columns to train on.")
        self.classes = described(QListWidget(), "Classes", "The classes to keep.")
        self.preview = plain_table(
            QTableWidget(), "Preview", "The first rows, by their line in the file."
        )
        self.summary = label(role="heading", wrap=True)
        self.notes = described(QTextBrowser(), "Notes", "What was assumed or left out.")
        self.buttons = ok_cancel(self)
        self._lay_out()
        self.sheet.addItems(table.sheets)
        self.sheet.setCurrentText(table.sheet or "")
        self.decimal.addItems(list(_DECIMALS))
        self.label_column.setPlaceholderText("Choose…")
        for box in (self.sheet, self.decimal):
            box.activated.connect(self._read_again)
        self.label_column.activated.connect(self._label_by)
        for choices in (self.features, self.classes):
            choices.itemChanged.connect(self._select)
        self.accepted.connect(lambda: self.imported and then(self.imported))
        self.finished.connect(lambda: stop_jobs(self, 0))
        self._show_table(table)

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        for field in (self.sheet, self.label_column, self.features, self.classes, self.decimal):
            field.setFixedWidth(220)
            form.addRow(field.accessibleName(), field)
        form.setRowVisible(self.sheet, len(self.table.sheets) > 1)
        self.preview.verticalHeader().show()
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.notes.setFixedHeight(96)
        right = QVBoxLayout()
        for part in (self.preview, self.summary, self.notes, self.buttons):
            right.addWidget(part)
        layout = QHBoxLayout(self)
        layout.setSpacing(12)
        layout.addLayout(form)
        layout.addLayout(right, 1)

    def _read_again(self) -> None:
        work = partial(
            self._reader, self.sheet.currentText() or None, _DECIMALS[self.decimal.currentText()]
        )
        if job := self._begin(_Stage.READ, work, self._show_table):
            with_progress(job, self, "Reading…")

    def _begin(
        self, stage: _Stage, work: Callable[[Progress], T], then: Callable[[T], None]
    ) -> Job | None:
        """Return the job if it is still running. One of an earlier stage leads here by itself."""
        if self._worker.is_working and self._stage < stage:
            return None
        self._stage = stage
        self._worker.take(job := Job(self, work, then, self._refuse))
        if job.wait(jobs.GLANCE):
            return None
        self._refuse("Reading…", "muted")
        return job

    def _show_table(self, table: Table) -> None:
        self.table = table
        self.label_column.clear()
        self.label_column.addItems([column.name for column in table.columns])
        columns, rows = table.columns[:PREVIEW_COLUMNS], min(len(table.lines), PREVIEW_ROWS)
        self.preview.setColumnCount(len(columns))
        self.preview.setRowCount(rows)
        self.preview.setHorizontalHeaderLabels([column.name for column in columns])
        self.preview.setVerticalHeaderLabels([str(line) for line in table.lines[:rows]])
        for place, column in enumerate(columns):
            for row in range(rows):
                item = QTableWidgetItem(column.cell(row)[:60])
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self.preview.setItem(row, place, item)
        self.preview.resizeColumnsToContents()
        self.label_column.setCurrentIndex(-1)
        self.features.clear()
        self.classes.clear()
        self._begin(_Stage.LABEL, lambda _: table.columns.index(guess_label(table)), self._label_by)

    def _label_by(self, place: int) -> None:
        self.label_column.setCurrentIndex(place)
        self._begin(_Stage.LABEL, partial(_choices, self.table, place), self._offer_choices)

    def _offer_choices(self, choices: tuple[dict[str, bool], list[str]]) -> None:
        features, classes = choices
        self._usual_features = [name for name, is_usual in features.items() if is_usual]
        _offer(self.features, features.items())
        _offer(self.classes, ((name, True) for name in classes))
        self._select()

    def _select(self) -> None:
        table, features = self.table, _ticked(self.features)
        selection = Selection(
            self.label_column.currentText(),
            None if features == self._usual_features else features,
            _ticked(self.classes) if self.classes.count() else None,
        )
        self._begin(_Stage.SELECT, lambda _: select(table, selection), self._show_selected)

    def _show_selected(self, imported: Imported) -> None:
        self.imported, table = imported, self.table
        dataset, skipped, name = imported.dataset, imported.skipped_rows, imported.label
        parts = [
            count(len(dataset), "point"),
            count(dataset.dimension, "feature"),
            count(len(dataset.classes), "class", "classes"),
        ]
        self._report(
            ", ".join(parts) + (f"; {count(len(skipped), 'row')} skipped" if skipped else ""),
            "heading",
        )
        self.notes.setPlainText("\n".join(imported.notes) or "Nothing was left out.")
        names = {name, *dataset.feature_names}
        palette, left_out = self.palette(), set(skipped[:PREVIEW_ROWS])
        for place, column in enumerate(table.columns[:PREVIEW_COLUMNS]):
            for row in range(self.preview.rowCount()):
                used = column.name in names and table.lines[row] not in left_out
                colour: QColor = (palette.link() if column.name == name else palette.text()).color()
                colour.setAlphaF(1 if used else 0.35)
                if item := self.preview.item(row, place):
                    item.setForeground(colour)

    def _refuse(self, message: str, role: str = "bad") -> None:
        self.imported = None
        self.notes.clear()
        self._report(re.sub(r" \(--[^)]*\)", "", message), role)  # less the command line's flags

    def _report(self, text: str, role: str) -> None:
        self.summary.setText(text)
        set_role(self.summary, role)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(
            self.imported is not None
        )


def _choices(table: Table, place: int, _: Progress) -> tuple[dict[str, bool], list[str]]:
    """Beside this label: the possible features, whether each is usual, and the classes to list."""
    chosen = table.columns[place]
    others = [c for c in table.columns if c is not chosen and c.has_number.any()]
    classes = classes_in(chosen).names
    features = {column.name: reason_to_leave_out(table, column) is None for column in others}
    return features, classes if len(classes) <= MOST_LISTED_CLASSES else []


def _offer(choices: QListWidget, entries: Iterable[tuple[str, bool]]) -> None:
    choices.clear()
    for name, ticked in entries:
        item = QListWidgetItem(name)
        item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        choices.addItem(item)


def _ticked(choices: QListWidget) -> list[str]:
    items = (choices.item(row) for row in range(choices.count()))
    return [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]
