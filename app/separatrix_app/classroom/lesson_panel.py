"""A lesson's page: its text and formula, its few controls, and something to try."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from separatrix.teaching.lessons import Lesson
from separatrix.typesetting import prose_html
from separatrix_app.controls import button, label
from separatrix_app.drawing.formula import Formula
from separatrix_app.panels.classifier_box import classifier_box
from separatrix_app.panels.form import SettingsForm
from separatrix_app.panels.plane_chooser import PlaneChooser
from separatrix_app.panels.side_panel import scrolling
from separatrix_app.session import Session


class LessonPanel(QWidget):
    def __init__(
        self,
        session: Session,
        turn: Callable[[int], None],
        answer: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__()
        self.session = session
        self._latex, self._controls = "", frozenset[str]()
        self.lesson_title = label(role="muted", wrap=True)
        self.title = label(role="title", wrap=True)
        self.text, self.formula = label(role="prose", wrap=True, html=True), Formula()
        self.classifier = classifier_box(session)
        self.form = SettingsForm(session)
        self.plane = PlaneChooser(session)
        self.card, self.prompt = QFrame(), label("Try it", "heading")
        self.task = label(role="prose", wrap=True, html=True)
        self.success = label(role="success", wrap=True, html=True)
        self.show_me = button("Show me", "Do it for me.", answer, "small")
        self.back = button("Back", "The previous page (Page Up).", lambda: turn(-1))
        self.next = button("Next", "The next page (Page Down).", lambda: turn(1), "primary")
        self.leave = button("Leave", "Go back to your own scene (Ctrl+L).", leave)

        self.card.setProperty("role", "card")
        card, heading = QVBoxLayout(self.card), QHBoxLayout()
        heading.addWidget(self.prompt, 1)
        heading.addWidget(self.show_me)
        card.addLayout(heading)
        card.addWidget(self.task)
        card.addWidget(self.success)
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(14, 10, 12, 4)
        for part in (
            self.lesson_title,
            self.title,
            self.text,
            self.formula,
            self.classifier,
            self.form,
            self.plane,
            self.card,
        ):
            column.addWidget(part)
        column.addStretch()
        self.page = scrolling(page)
        buttons = QHBoxLayout()
        buttons.setContentsMargins(14, 4, 12, 8)
        buttons.addWidget(self.leave)
        buttons.addStretch()
        buttons.addWidget(self.back)
        buttons.addWidget(self.next)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.page)
        layout.addLayout(buttons)

    def show_page(self, lesson: Lesson, index: int, has_previous: bool, next_text: str) -> None:
        page = lesson.pages[index]
        self.lesson_title.setText(f"{lesson.title}  ·  {index + 1} of {len(lesson.pages)}")
        self.title.setText(page.title)
        self.text.setText(prose_html(page.text))
        self._latex, self._controls = page.formula, frozenset(page.controls)
        self.form.only = self._controls
        self.classifier.setVisible("classifier" in page.controls)
        self.card.setVisible(page.task is not None)
        if page.task:
            self.task.setText(prose_html(page.task.text))
        self.back.setEnabled(has_previous)
        self.next.setText(next_text)
        self.page.verticalScrollBar().setValue(0)
        self.show_done("")
        self.show_me.setVisible(page.task is not None and page.task.answer is not None)

    def show_done(self, success: str) -> None:
        done = bool(success)
        self.success.setText(prose_html(success))
        self.prompt.setText("✓ Done" if done else "Try it")
        self.success.setVisible(done)
        self.task.setVisible(not done)
        self.show_me.setVisible(not done)

    def refresh(self) -> None:
        self.formula.set_formula(self._latex, self.session.look)
        self.form.refresh()
        self.form.setVisible(bool(self._controls - {"classifier", "plane"}))
        if "plane" in self._controls:
            self.plane.refresh()
        else:
            self.plane.hide()
