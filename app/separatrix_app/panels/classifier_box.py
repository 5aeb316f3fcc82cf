"""The list of classifiers, grouped by family, each with a sentence on what it does."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from separatrix.learners import LEARNERS
from separatrix.learners.base import Family
from separatrix_app.controls import combo
from separatrix_app.drawing.look import Look
from separatrix_app.drawing.text import write
from separatrix_app.faults import guarded
from separatrix_app.session import Session
from separatrix_app.views.steps import Index

LIST_WIDTH = 510


def classifier_box(session: Session) -> QComboBox:
    box = combo("Classifier", "The method that finds the boundary.")
    box.setObjectName("classifier")
    model = QStandardItemModel(box)
    for family in Family:
        heading = QStandardItem(family.value)
        heading.setEnabled(False)
        model.appendRow(heading)
        for name, learner in LEARNERS.items():
            if learner.family is family:
                entry = QStandardItem(learner.title)
                entry.setData(name, Qt.ItemDataRole.UserRole)
                entry.setAccessibleDescription(learner.summary)
                model.appendRow(entry)
    box.setModel(model)
    box.setItemDelegate(_Entries(box, session))
    box.view().setMinimumWidth(LIST_WIDTH)
    box.setCurrentIndex(box.findData(session.scene.method.classifier))

    def choose() -> None:
        if box.currentData() not in (None, session.scene.method.classifier):
            session.choose_classifier(box.currentData())

    box.currentIndexChanged.connect(choose)
    session.changed.connect(
        lambda: box.setCurrentIndex(box.findData(session.scene.method.classifier))
    )
    return box


class _Entries(QStyledItemDelegate):
    def __init__(self, box: QComboBox, session: Session) -> None:
        super().__init__(box)
        self._session = session

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(LIST_WIDTH, 42 if index.data(Qt.ItemDataRole.UserRole) else 26)

    @guarded
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look = Look(self._session.look.theme)
        theme, rect = look.theme, option.rect.toRectF().adjusted(8, 3, -4, -3)
        if not (name := index.data(Qt.ItemDataRole.UserRole)):
            write(
                painter,
                rect.adjusted(0, 4, 0, 0),
                index.data().upper(),
                look.font(10, True),
                theme.accent,
            )
            return
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.raised)
        write(painter, rect.adjusted(0, 0, 0, -18), index.data(), look.font(13, True), theme.ink)
        write(
            painter, rect.adjusted(0, 18, 0, 0), LEARNERS[name].summary, look.font(12), theme.muted
        )
