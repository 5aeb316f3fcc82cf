"""This step: the rule, the rule with this step's numbers, and the table of all steps."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from separatrix.frame import Frame
from separatrix.learners.base import Ability
from separatrix.readings.verdict import bound_sentence
from separatrix.typesetting import line_html
from separatrix_app.controls import label
from separatrix_app.drawing.formula import Formula, draw_formula
from separatrix_app.drawing.tables import draw_table, rows_that_fit
from separatrix_app.drawing.text import write
from separatrix_app.faults import guarded
from separatrix_app.session import Session
from separatrix_app.views.base import LinkedView
from separatrix_app.views.steps import ROW_HEIGHT, StepsTable


class ExplanationView(LinkedView):
    name, title = "explanation", "This step"
    tip = "The rule with this step's numbers, and the table of steps."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.heading, self.formula = label(role="heading", wrap=True), Formula()
        self.lines, self.verdict = label(wrap=True, html=True), label(role="muted", wrap=True)
        self.lines.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.lines.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.steps = StepsTable(session)
        self._case: object = None
        self._tallest = 0
        page = self._page = QWidget()
        page.setProperty("role", "paper")
        text = QVBoxLayout(page)
        text.setContentsMargins(12, 8, 10, 2)
        text.setSpacing(2)
        for part in (self.heading, self.formula, self.lines, self.verdict):
            text.addWidget(part)
        text.addStretch()
        self._text = QScrollArea(widgetResizable=True)
        self._text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._text.setWidget(page)
        self._text.verticalScrollBar().rangeChanged.connect(
            self._share_height, Qt.ConnectionType.QueuedConnection
        )
        # Placed by hand: in a layout, each step's new text would lay the whole window out again.
        self._text.setParent(self)
        self.steps.setParent(self)
        self.setMinimumHeight(160)

    def refresh(self) -> None:
        frame = self.session.frame
        if frame is None:
            timeline = self.session.timeline
            self.heading.setText(timeline.refusal if timeline.can_train else "Nothing to train yet")
            self.formula.set_formula("", self.session.look)
            self.lines.setText("" if timeline.can_train else line_html(timeline.refusal))
        else:
            told = frame.explanation
            self.heading.setText(f"Step {frame.step:,}: {told.title}" if frame.step else told.title)
            self.formula.set_formula(told.formula, self.session.look)
            self.lines.setText(
                f"<p style='line-height:112%'>{'<br>'.join(map(line_html, told.lines))}</p>"
            )
        self.verdict.setText(self._verdict(frame) if frame else "")
        self.verdict.setVisible(bool(self.verdict.text()))
        session = self.session
        case = session.scene.method.classifier, session.dataset.classes, session.look
        if frame and case != self._case:
            self._case, self._tallest = case, 0
            self._share_height()
        self.steps.refresh()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._tallest = 0
        self._share_height()

    def _share_height(self) -> None:
        """The table takes, in whole rows, the room that this method's text has never needed."""
        self._tallest = max(self._tallest, self._page.heightForWidth(self.width()))
        header = self.steps.horizontalHeader().sizeHint().height()
        row = round(ROW_HEIGHT * self.session.look.zoom)
        spare = self.height() - self._tallest - header
        table = header + row * max(spare // row, 2)
        self._text.setGeometry(0, 0, self.width(), self.height() - table)
        self.steps.setGeometry(0, self.height() - table, self.width(), table)

    def sizeHint(self) -> QSize:
        return QSize(300, 320)

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        frame, look = self.session.frame, self.session.look
        assert frame is not None
        area = rect.adjusted(16, 10, -16, -8)
        write(
            painter,
            QRectF(area.left(), area.top(), area.width(), 20),
            self.heading.text(),
            look.font(14, True),
            look.theme.ink,
        )
        draw_formula(
            painter,
            QRectF(area.left(), area.top() + 24, area.width(), 44),
            frame.explanation.formula,
            look,
        )
        text = QTextDocument(documentMargin=0, defaultFont=look.font(), textWidth=area.width())
        html = self.lines.text() + line_html(self.verdict.text())
        text.setHtml(f"<div style='color:{look.theme.ink}'>{html}</div>")
        painter.save()
        painter.translate(area.left(), area.top() + 72)
        text.drawContents(painter)
        painter.restore()
        area.setTop(area.top() + 80 + text.size().height())
        model, steps = self.steps.steps, range(frame.step + 1)[-rows_that_fit(area) :]
        self.session.ledger.fill(steps, "table")
        rows = range(steps.start - model.first, steps.stop - model.first)
        draw_table(painter, area, look, model, rows, list(range(model.columnCount())))

    def show_hover(self) -> None:
        self.steps.viewport().update()

    def _verdict(self, frame: Frame) -> str:
        verdict = (
            self.session.verdicts.current() if frame.setup.can(Ability.MISTAKE_DRIVEN) else None
        )
        if verdict is None:
            return ""
        return f"{verdict.sentence} {bound_sentence(verdict, frame.setup, frame.step)}"
