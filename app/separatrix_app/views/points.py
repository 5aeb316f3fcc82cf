"""The table of points, for typing exact coordinates."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QTableView, QVBoxLayout

from separatrix.dataset import Dataset
from separatrix.errors import DataError, SeparatrixError
from separatrix.files.tables.cells import read_number
from separatrix.notation import listing, signed, vector
from separatrix.parameters import show
from separatrix_app.controls import label, plain_table
from separatrix_app.drawing.look import tint
from separatrix_app.drawing.markers import class_icon
from separatrix_app.drawing.tables import draw_table, rows_that_fit
from separatrix_app.faults import guarded
from separatrix_app.session import Session
from separatrix_app.views.base import LinkedView
from separatrix_app.views.steps import ROOT, Index, Role


class PointsModel(QAbstractTableModel):
    """The features, then the class and its target. A last, empty row takes a new point."""

    def __init__(self, view: "PointsView") -> None:
        super().__init__(view)
        self.session = view.session
        self.dataset = view.session.dataset

    def follow(self) -> None:
        new, old = self.session.dataset, self.dataset
        if new.feature_names != old.feature_names:
            self.beginResetModel()
            self.dataset = new
            self.endResetModel()
        elif len(new) > len(old):
            self.beginInsertRows(ROOT, len(old) + 1, len(new))
            self.dataset = new
            self.endInsertRows()
        elif len(new) < len(old):
            self.beginRemoveRows(ROOT, len(new) + 1, len(old))
            self.dataset = new
            self.endRemoveRows()
        self.dataset = new

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.dataset) + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.dataset.dimension + 2

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(section + 1) if section < len(self.dataset) else "new"
        return (*self.dataset.feature_names, "Class", "Target t")[section]

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = index.column() <= self.dataset.dimension
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if editable else Qt.ItemFlag(0))

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        dataset, row, column, look = self.dataset, index.row(), index.column(), self.session.look
        if row == len(dataset):
            return None
        if role in (Role.DisplayRole, Role.EditRole):
            if column < dataset.dimension:
                value = float(dataset.points[row, column])
                return show(value) if role == Role.DisplayRole else repr(value).removesuffix(".0")
            kind, count = dataset.labels[row], len(dataset.classes)
            if column == dataset.dimension:
                return dataset.class_names[kind]
            return signed(2 * int(kind) - 1) if count == 2 else vector(np.eye(count)[kind])
        if role == Role.DecorationRole and column == dataset.dimension:
            return class_icon(look, dataset.classes[dataset.labels[row]].mark)
        if role == Role.ForegroundRole and dataset.held_out[row]:
            return QColor(look.theme.muted)
        if role == Role.BackgroundRole and row == self.session.hover:
            return tint(look.theme.accent, 0.2)
        return (
            Qt.AlignmentFlag.AlignCenter
            if role == Role.TextAlignmentRole and column != dataset.dimension
            else None
        )

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        text = str(value).strip()
        if not text or text == self.data(index, Role.EditRole):
            return False
        try:
            edited = self._with_cell(index.row(), index.column(), text)
        except SeparatrixError as error:
            self.session.said.emit(str(error))
            return False
        self.session.edit_dataset("Type a point", edited)
        return True

    def _with_cell(self, row: int, column: int, text: str) -> Dataset:
        dataset = self.session.dataset
        if row >= len(dataset):
            row = len(dataset)
            dataset = dataset.with_points(np.zeros(dataset.dimension), self.session.current_class)
        if column == dataset.dimension:
            names = dataset.class_names
            matches = [k for k, name in enumerate(names) if text == name] or [
                k for k, name in enumerate(names) if text.casefold() == name.casefold()
            ]
            if not matches:
                raise DataError(f"There is no class {text!r}. The classes: {listing(names)}.")
            return dataset.with_point_relabelled(row, matches[0])
        value = read_number(text)
        if value is None:
            raise DataError(f"{text!r} is not a number.")
        return dataset.with_point_moved(
            row, np.where(np.arange(dataset.dimension) == column, value, dataset.points[row])
        )


class PointsView(LinkedView):
    name, title = "points", "Points"
    tip = "The points as a table. Type to change one, or in the last row to add one."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.points = PointsModel(self)
        self._sized_for: object = None
        self.table = plain_table(QTableView(), "Points", self.tip)
        self.table.setModel(self.points)
        self.table.setTabKeyNavigation(True)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        self.table.verticalHeader().show()
        self.table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.table.entered.connect(
            lambda index: session.set_hover(
                index.row() if index.row() < len(session.dataset) else None
            )
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 4, 4, 6)
        layout.addWidget(self.table)
        layout.addWidget(
            label("Type in the last row to add a point. Delete removes one.", "muted", wrap=True)
        )

    def refresh(self) -> None:
        self.points.follow()
        if self._sized_for != (
            names := (self.session.dataset.feature_names, len(self.session.dataset.classes))
        ):
            self._sized_for, header = names, self.table.horizontalHeader()
            few = self.session.dataset.dimension <= 2
            header.setSectionResizeMode(
                QHeaderView.ResizeMode.Stretch if few else QHeaderView.ResizeMode.Interactive
            )
            for column in range(0 if few else header.count()):
                header.resizeSection(column, min(max(header.sectionSizeHint(column), 90), 200))
        self.table.viewport().update()

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        area, dataset = rect.adjusted(12, 8, -12, -8), self.session.dataset
        rows = range(min(rows_that_fit(area), len(dataset)))
        columns = [*range(min(dataset.dimension, 6)), dataset.dimension]
        draw_table(painter, area, self.session.look, self.points, rows, columns)

    def show_hover(self) -> None:
        if self.session.hover is not None and not self.underMouse():
            self.table.scrollTo(self.points.index(self.session.hover, 0))
        self.table.viewport().update()

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self.session.set_hover(None)

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Delete:
            event.ignore()
            return
        keep = np.ones(len(self.session.dataset), bool)
        for span in self.table.selectionModel().selection():  # type: ignore[attr-defined]
            keep[span.top() : span.bottom() + 1] = False
        if not keep.all():
            self.session.edit_dataset("Delete points", self.session.dataset.keeping(keep))
