"""Predict, then reveal: the student works out the perceptron's next update before it is taken."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QVBoxLayout

from separatrix.errors import SeparatrixError
from separatrix.frame import Frame
from separatrix.teaching.prediction import can_predict, mark_prediction, question
from separatrix_app.controls import button, described, label, set_role
from separatrix_app.session import Session
from separatrix_app.views.base import LinkedView


class PredictView(LinkedView):
    name, title = "predict", "Predict"
    tip = "Work out the next update yourself, then see whether you were right."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.question, self.feedback = label(wrap=True), label(wrap=True)
        self.check = button(
            "Check and step", "Mark your answer and take the step.", self._check, "primary"
        )
        self._marked: object = None  # the run and step that the feedback is about
        form = QFormLayout()
        self.fields = []
        for name, example in (
            ("Next mistake", "its number, such as 3"),
            ("New w", "such as 2, -1"),
            ("New b", "such as -1"),
        ):
            field = described(QLineEdit(placeholderText=example), name, f"{name}: {example}.")
            field.returnPressed.connect(self._check)
            form.addRow(name, field)
            self.fields.append(field)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 8, 12, 8)
        layout.addWidget(self.question)
        layout.addLayout(form)
        layout.addWidget(self.check)
        layout.addWidget(self.feedback)
        layout.addStretch()

    @classmethod
    def applies(cls, frame: Frame) -> bool:
        return can_predict(frame)

    def refresh(self) -> None:
        frame = self.session.frame
        open_question = (
            frame is not None and can_predict(frame) and not self.session.timeline.at_end
        )
        self.question.setText(
            question(frame)
            if frame and open_question
            else self.session.timeline.refusal or "Training has ended. Reset it to predict again."
        )
        for control in (*self.fields, self.check):
            control.setEnabled(open_question)
        if self._place() != self._marked:
            self.feedback.clear()

    def _place(self) -> object:
        return self.session.timeline.run, self.session.timeline.wanted

    def _check(self) -> None:
        run = self.session.timeline.run
        if run is None:
            return
        try:
            right, sentences = mark_prediction(
                run.look_at(run.steps + 1), *(field.text() for field in self.fields)
            )
        except SeparatrixError as error:
            right, sentences = False, [str(error)]
        else:
            for field in self.fields:
                field.clear()
            self.fields[0].setFocus()
            self.session.timeline.step_by(1)
        self._marked = self._place()
        self.feedback.setText("\n".join(sentences))
        set_role(self.feedback, "good" if right else "bad")
