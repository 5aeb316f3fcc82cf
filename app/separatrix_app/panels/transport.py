"""The bar under the canvas: stepping, running, the timeline, the speed and the error count."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QStyle, QToolBar, QToolButton

from separatrix.frame import Frame
from separatrix_app.controls import described, label
from separatrix_app.faults import guarded
from separatrix_app.session import Session
from separatrix_app.training.timeline import SPEEDS

_KNOB = 14


class _Slider(QSlider):
    """A click on the track goes straight there."""

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        x, span = round(event.position().x()) - _KNOB // 2, self.width() - _KNOB
        self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), x, span))
        super().mousePressEvent(event)


class Transport(QToolBar):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__("Transport", movable=False)
        self.setObjectName("transport")
        self.session = session
        self.addActions([actions[name] for name in ("reset", "step_back", "run", "step", "finish")])
        self._run = self.widgetForAction(actions["run"])
        assert isinstance(self._run, QToolButton)
        self._run.setProperty("role", "primary")
        self._run.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.timeline = described(
            _Slider(Qt.Orientation.Horizontal), "Timeline", "Drag to go to any step reached so far."
        )
        self.timeline.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.timeline.valueChanged.connect(session.timeline.go)
        self.speed = described(
            _Slider(Qt.Orientation.Horizontal), "Speed", "From one step a second to flat out."
        )
        self.speed.setRange(0, len(SPEEDS) - 1)
        self.speed.setPageStep(1)
        self.speed.setValue(SPEEDS.index(session.timeline.speed))
        self.speed.valueChanged.connect(lambda index: session.timeline.set_speed(SPEEDS[index]))
        self.step_text = label()
        self.speed_text = label(role="muted")
        self.errors = label(role="heading")
        self.errors.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for slider in (self.timeline, self.speed):
            slider.setMinimumWidth(30)
            slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.addSeparator()
        for part in (self.timeline, self.step_text, self.speed, self.speed_text, self.errors):
            self.addWidget(part)
        self.restyle()

    def restyle(self) -> None:
        zoom = self.session.look.zoom
        for part, width in ((self._run, 78 * zoom), (self.speed, 76), (self.speed_text, 76 * zoom)):
            part.setFixedWidth(round(width))
        for text in (self.step_text, self.speed_text):
            text.setIndent(8)

    def refresh(self) -> None:
        timeline = self.session.timeline
        run, speed = timeline.run, timeline.speed
        stages = len(run.setup.learner.stages) if run else 0
        last = (run.last_step if run.last_step is not None else stages or None) if run else None
        with QSignalBlocker(self.timeline):
            self.timeline.setEnabled(run is not None)
            if not self.timeline.isSliderDown():
                self.timeline.setMaximum(max(run.reached, last or 0) if run else 0)
                self.timeline.setPageStep(max(self.timeline.maximum() // 10, 1))
                self.timeline.setValue(run.steps if run else 0)
        self.step_text.setText(
            "" if run is None else f"step {run.steps:,}" + ("" if last is None else f" of {last:,}")
        )
        self.speed_text.setText("flat out" if speed == math.inf else f"{speed:,} a sec")
        self.errors.setText(error_count(run.frame) if run else "")
        # Fixed, and in coarse steps, so that a new digit neither moves nor lays out anything.
        for text in (self.step_text, self.errors):
            width = text.fontMetrics().horizontalAdvance(text.text()) + 20
            text.setFixedSize(max(120, math.ceil(width / 30) * 30), text.fontMetrics().height() + 4)


def error_count(frame: Frame) -> str:
    if frame.classifier is None:
        return "no boundary yet" if not frame.outcome else "no boundary"
    text = f"{frame.train_errors:,} of {len(frame.setup.problem):,} wrong"
    if frame.test_errors is not None:
        text += f", held out {frame.test_errors:,} of {frame.dataset.held_out_count:,}"
    return text
