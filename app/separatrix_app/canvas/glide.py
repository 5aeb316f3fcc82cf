"""After a single step the boundary glides to its new place and leaves a fading trail."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation

from separatrix.frame import Frame
from separatrix.rules import LinearRule
from separatrix_app.canvas.picture import Motion
from separatrix_app.session import Session

FASTEST_GLIDE, FASTEST_TRAIL = 4, 30  # steps a second
TRAIL_LENGTH = 4


class Glide(QObject):
    def __init__(self, parent: QObject, session: Session, repaint: Callable[[], None]) -> None:
        super().__init__(parent)
        self.motion = Motion()
        self._session, self._repaint = session, repaint
        self._shown: Frame | None = session.frame
        self._ends: tuple[LinearRule, LinearRule] | None = None
        self._since = 0.0
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._animation.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._animation.valueChanged.connect(self._glide)
        session.reframed.connect(lambda: self.motion.trail.clear() if not session.frame else None)

    def follow(self) -> None:
        frame, before, timeline = self._session.frame, self._shown, self._session.timeline
        if frame is None:
            self._linger(before)
        if frame is before:
            return
        # Steps from a held key come faster than a glide could follow.
        hurried, self._since = perf_counter() - self._since < 0.15, perf_counter()
        self._shown, self._ends, self.motion.gliding = frame, None, None
        self._animation.stop()
        speed = timeline.speed if timeline.playing else 1
        if not (
            frame
            and before
            and frame.setup is before.setup
            and abs(frame.step - before.step) == 1
            and frame.classifier
            and before.classifier
            and frame.dataset.dimension <= 2
            and speed <= FASTEST_TRAIL
        ):
            self.motion.trail = [] if frame else self.motion.trail
            return
        forwards = (
            frame.step > before.step and frame.setup.problem.is_binary and frame.learner.has_weights
        )
        self.motion.trail = (
            [*self.motion.trail, before.classifier][-TRAIL_LENGTH:] if forwards else []
        )
        old, new = before.classifier.rule, frame.classifier.rule
        if (
            not hurried
            and speed <= FASTEST_GLIDE
            and isinstance(old, LinearRule)
            and isinstance(new, LinearRule)
        ):
            self._ends = old, new
            self._animation.setDuration(round(min(320, 750 / speed)))
            self._animation.start()
            self._glide(0.0)

    def _linger(self, before: Frame | None) -> None:
        """While an edit is being retrained, the last straight boundary stays, faded."""
        last = [before.classifier] if before and before.classifier else self.motion.trail
        dimension, loading = self._session.dataset.dimension, self._session.timeline.loading
        self.motion.trail = [
            each
            for each in last
            if loading and each.hyperplanes is not None and each.feature_map.dimension == dimension
        ]

    def _glide(self, share: float) -> None:
        frame = self._shown
        self.motion.gliding = None
        if self._ends and frame and frame.classifier and share < 1:
            old, new = (rule.coefficients for rule in self._ends)
            self.motion.gliding = replace(
                frame.classifier, rule=LinearRule(old + max(share, 0.02) * (new - old))
            )
        self._repaint()
