"""The table of the steps so far. Only the rows on screen are ever worked out."""

from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    QTimer,
)
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from separatrix.learners.base import Ability
from separatrix.notation import number, subscript, vector
from separatrix.readings.ledger import Entry
from separatrix_app.controls import plain_table
from separatrix_app.drawing.look import tint
from separatrix_app.drawing.text import CENTRE, write
from separatrix_app.faults import guarded
from separatrix_app.session import Session

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()

# A longer run is shown as a window of this many rows, which moves with the timeline.
MOST_ROWS = 20_000
ROW_HEIGHT = 21
_WIDTHS = {"Step": 52, "Point": 48, "b": 68, "Loss": 62, "Wrong": 60}


class StepsModel(QAbstractTableModel):
    def __init__(self, table: "StepsTable") -> None:
        super().__init__(table)
        self.session = table.session
        self.first, self.rows = 0, 0
        self.columns: tuple[str, ...] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        shown = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.columns[section] if shown else None

    def entry(self, row: int) -> Entry | None:
        return self.session.ledger.get(self.first + row)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return self.text(index.row(), index.column()) if role == Role.DisplayRole else None

    def text(self, row: int, column: int) -> str:
        name, entry = self.columns[column], self.entry(row)
        if name == "Step":
            return f"{self.first + row:,}"
        return "…" if entry is None else _cell(entry, name)

    def resize(self, rows: int) -> None:
        if rows > self.rows:
            self.beginInsertRows(ROOT, self.rows, rows - 1)
            self.rows = rows
            self.endInsertRows()
        elif rows < self.rows:
            self.beginRemoveRows(ROOT, rows, self.rows - 1)
            self.rows = rows
            self.endRemoveRows()


def _cell(entry: Entry, column: str) -> str:
    rows = entry.coefficients
    if column == "Point":
        return "" if entry.point is None else f"x{subscript(entry.point + 1)}"
    if column == "Stage":
        return entry.stage
    if column == "Loss":
        return "" if entry.loss is None else number(entry.loss, 4)
    if column == "Wrong":
        return "" if entry.train_errors is None else f"{entry.train_errors:,}"
    if rows is None:
        return ""
    return vector(rows[0, :-1], 3) if column == "w" else number(rows[0, -1], 3)


class StepsTable(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.steps = StepsModel(self)
        self.setModel(self.steps)
        plain_table(self, "Steps", "Every step so far. Click one to go there.")
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        self._followed: object = None
        for chosen in (self.clicked, self.activated):
            chosen.connect(lambda index: session.timeline.go(self.steps.first + index.row()))
        self.entered.connect(self._hover)
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.refresh)
        self.verticalScrollBar().valueChanged.connect(lambda: self._soon.start())

    def refresh(self) -> None:
        run, model = self.session.timeline.run, self.steps
        if run is None:
            model.resize(0)
            return
        self._choose_columns()
        self.verticalHeader().setDefaultSectionSize(round(ROW_HEIGHT * self.session.look.zoom))
        model.first = max(min(run.reached + 1 - MOST_ROWS, run.steps - MOST_ROWS // 2), 0)
        model.resize(min(run.reached + 1, MOST_ROWS))
        if self._followed != (followed := (run, run.steps, self.height())):
            self._followed = followed
            self.updateGeometries()
            self.selectRow(run.steps - model.first)
            self.scrollTo(model.index(run.steps - model.first, 0))
        self.session.ledger.fill([model.first + row for row in self._rows_on_screen()], "table")
        self._soon.stop()
        self.viewport().update()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._soon.start()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own painting asks the model nine questions a cell, which would slow every step."""
        model, session, look = self.steps, self.session, self.session.look
        theme, font, height = look.theme, look.font(12), self.rowHeight(0)
        spans = [
            (self.columnViewportPosition(c), self.columnWidth(c)) for c in range(len(model.columns))
        ]
        focused = self.currentIndex().row() if self.hasFocus() else None
        with QPainter(self.viewport()) as painter:
            for row in self._rows_on_screen():
                entry, top = model.entry(row), self.rowViewportPosition(row)
                if session.frame and model.first + row == session.frame.step:
                    painter.fillRect(0, top, self.width(), height, theme.raised)
                pointed = entry and entry.point is not None and entry.point == session.hover
                if pointed or row == focused:
                    painter.fillRect(0, top, self.width(), height, tint(theme.accent, 0.2))
                for column, (left, width) in enumerate(spans):
                    cell = QRectF(left, top, width, height)
                    write(painter, cell, model.text(row, column), font, theme.ink, CENTRE)

    def _rows_on_screen(self) -> range:
        last = self.rowAt(self.viewport().height() - 1)
        return range(max(self.rowAt(0), 0), self.steps.rows if last < 0 else last + 1)

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self.session.set_hover(None)

    def _hover(self, index: QModelIndex) -> None:
        entry = self.steps.entry(index.row())
        self.session.set_hover(entry.point if entry else None)

    def _choose_columns(self) -> None:
        frame = self.session.frame
        assert frame is not None
        weights = frame.setup.problem.is_binary and frame.learner.has_weights
        staged, point = bool(frame.learner.stages), frame.setup.can(Ability.MISTAKE_DRIVEN)
        shown = {
            "Step": True,
            "Point": point,
            "Stage": staged,
            "w": weights,
            "b": weights,
            "Loss": not staged and not (point and weights),
            "Wrong": True,
        }
        columns = tuple(name for name, on in shown.items() if on)
        if columns == self.steps.columns:
            return
        self.steps.beginResetModel()
        self.steps.columns = columns
        self.steps.endResetModel()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for place, name in enumerate(columns if weights else ()):
            if name != "w":
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Fixed)
                header.resizeSection(
                    place, round(_WIDTHS.get(name, 72) * self.session.look.zoom**0.5)
                )
