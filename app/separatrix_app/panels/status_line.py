"""One line at the foot of the window: a passing message, why training ended, or what to do."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from separatrix.learners.base import Ability
from separatrix_app.controls import label, set_role, tooltip
from separatrix_app.session import Session

HINT = "Click to add a point, right-click for the other class, drag to move one. Space runs."
PICK_HINT = "Space runs, → takes one step. Click a mistake to learn from it next."
MESSAGE_MS = 7000


class StatusLine(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.tool_hint = self.reminder = ""
        self.text = label()
        self.text.setContentsMargins(10, 0, 4, 2)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.addWidget(self.text, 1)
        self.activity = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self.activity.setAccessibleName("Training")
        self.activity.setFixedSize(120, 6)
        self.addPermanentWidget(self.activity)
        self.setSizeGripEnabled(False)
        self._message = QTimer(self, singleShot=True, interval=MESSAGE_MS)
        self._message.timeout.connect(self.refresh)
        self._said_of: object = None
        session.said.connect(self._say)

    def refresh(self) -> None:
        timeline, frame = self.session.timeline, self.session.frame
        working = timeline.catching_up and not timeline.playing
        self.activity.setVisible(working)
        if self._message.isActive() and frame is self._said_of:
            return
        if working:
            self._show("Training… Space stops it.", "hint")
        elif frame is not None and frame.outcome:
            self._show(frame.outcome, "")
        else:
            picks = frame is not None and frame.step and frame.setup.can(Ability.MISTAKE_DRIVEN)
            self._show(self.tool_hint or (PICK_HINT if picks else HINT), "hint")

    def _say(self, message: str) -> None:
        self._said_of = self.session.frame
        self._message.start()
        self._show(message, "heading")

    def _show(self, text: str, role: str) -> None:
        if self.reminder:
            text = self.reminder if role == "hint" else f"{text}  {self.reminder}"
        if text != self.text.text():
            self.text.setText(text)
            self.text.setToolTip(tooltip(text))
            set_role(self.text, role)
