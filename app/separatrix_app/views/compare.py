"""The errors and margins of the classifier and of those pinned beside it."""

from dataclasses import replace

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QVBoxLayout

from separatrix.frame import Frame
from separatrix.notation import number
from separatrix.readings.probe import geometric_margin
from separatrix.run import Run
from separatrix_app.canvas.layers.pinned import pin_style
from separatrix_app.controls import label, plain_table, tooltip
from separatrix_app.drawing.style import icon
from separatrix_app.drawing.tables import draw_table
from separatrix_app.session import Session
from separatrix_app.views.base import LinkedView

COLUMNS = ("Classifier", "Wrong", "Held out", "Margin", "")
_UNPIN = 4


class CompareView(LinkedView):
    name, title = "compare", "Compare"
    tip = "The pinned classifiers' errors and margins."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = plain_table(
            QTableWidget(0, len(COLUMNS)),
            "Comparison",
            "Click ×, or press Delete on a row, to unpin it.",
        )
        self.table.setHorizontalHeaderLabels(COLUMNS)
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.table.setIconSize(QSize(14, 14))
        self.table.verticalHeader().setDefaultSectionSize(28)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column, width in enumerate((54, 60, 62, 26), start=1):
            self.table.setColumnWidth(column, width)
        self.table.cellClicked.connect(lambda row, column: self._unpin(row * (column == _UNPIN)))
        delete = QShortcut(
            QKeySequence.StandardKey.Delete,
            self.table,
            lambda: self._unpin(self.table.currentRow()),
        )
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 8)
        layout.addWidget(self.table)
        layout.addWidget(
            label(
                "The margin is the least t·y / ‖w‖; it is negative if a point is wrong.",
                "muted",
                wrap=True,
            )
        )

    @classmethod
    def applies(cls, frame: Frame) -> bool:
        return bool(frame.setup.scene.pinned)

    leads = applies

    def refresh(self) -> None:
        session, theme = self.session, self.session.look.theme
        rows = [
            (session.scene.method, session.timeline.run or session.timeline.refusal),
            *session.timeline.pinned,
        ]
        self.table.setRowCount(len(rows))
        self.table.setColumnHidden(2, not session.dataset.held_out_count)
        for row, (method, run) in enumerate(rows):
            for column, text in enumerate([method.title, *_figures(run), ""]):
                item = QTableWidgetItem(text)
                if column:
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                else:
                    item.setForeground(QColor(pin_style(theme, row - 1)[0] if row else theme.ink))
                    item.setToolTip(
                        tooltip(
                            f"{method.title}. {run.frame.outcome if isinstance(run, Run) else run}"
                        )
                    )
                if row and column == _UNPIN:
                    item.setIcon(icon("close", theme.muted))
                self.table.setItem(row, column, item)

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        columns = [column for column in range(_UNPIN) if not self.table.isColumnHidden(column)]
        rows = range(self.table.rowCount())
        draw_table(
            painter,
            rect.adjusted(12, 8, -12, -8),
            self.session.look,
            self.table.model(),
            rows,
            columns,
        )

    def _unpin(self, row: int) -> None:
        scene = self.session.scene
        if row > 0:
            self.session.edit(
                "Unpin", replace(scene, pinned=scene.pinned[: row - 1] + scene.pinned[row:])
            )


def _figures(run: Run | str) -> list[str]:
    if isinstance(run, str) or run.frame.classifier is None:
        return ["–"] * 3
    frame, margin = run.frame, geometric_margin(run.frame)
    return [
        f"{frame.train_errors:,}",
        f"{frame.test_errors or 0:,}",
        "–" if margin is None else number(margin, 3),
    ]
