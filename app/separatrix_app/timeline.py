"""Where training stands, and the timer that moves it a slice at a time."""

import math
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from separatrix.errors import SeparatrixError
from separatrix.frame import Frame
from separatrix.learners.base import Status
from separatrix.readings.ledger import Ledger
from separatrix.run import END, Run
from separatrix.scene import Method, Scene

SPEEDS = (1, 2, 4, 10, 30, 100, 1000, math.inf)  # steps a second
# An edit may take this long to retrain before anything half-trained is drawn.
FIRST_SLICE, SLICE, LONGEST_SLICE = 0.045, 0.012, 0.05


class Timeline(QObject):
    moved = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.run: Run | None = None
        self.ledger: Ledger | None = None
        self.refusal = ""
        self.pinned: list[tuple[Method, Run | str]] = []  # a run, or why there is none
        self.wanted = 0  # a step, or END
        self.playing = False
        self.speed: float = 2
        self._owed, self._last_tick = 0.0, 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._tick)

    @property
    def frame(self) -> Frame | None:
        return self.run.frame if self.run else None

    @property
    def at_end(self) -> bool:
        return self.run is not None and self.run.status is not Status.RUNNING

    @property
    def catching_up(self) -> bool:
        return self.run is not None and self.run.steps != self.wanted and not self.at_end

    @property
    def busy(self) -> bool:
        return self.playing or self.catching_up or bool(self._unfinished_pins())

    def load(self, scene: Scene, wanted: int) -> None:
        earlier = [run for _, run in self.pinned if isinstance(run, Run)]
        self.run = self.ledger = None
        self.pinned, self.wanted = [], wanted
        started = _start(scene)
        if isinstance(started, Run):
            self.run, self.ledger, self.refusal = started, Ledger(started), ""
        else:
            self.refusal, self.playing = started, False
        kept = [run for run in earlier if run.scene.dataset is scene.dataset]
        for method in scene.pinned:
            same = next((run for run in kept if run.scene.method == method), None)
            self.pinned.append((method, same or _start(Scene(scene.dataset, method))))
        self._advance(FIRST_SLICE)

    def go(self, step: int) -> None:
        self.playing, self.wanted = False, max(step, 0)
        self._advance(FIRST_SLICE)

    def step_by(self, steps: int) -> None:
        if self.run:
            self.go(self.run.steps + steps)

    def toggle(self) -> None:
        """Run, from the start if training has ended; or pause, also on the way to a far step."""
        if self.run is None:
            return
        if self.playing or self.catching_up:
            self.go(self.run.steps)
            return
        self.wanted = 0 if self.at_end else self.run.steps + 1
        self.playing, self._owed = True, 0.0
        self._advance(FIRST_SLICE)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._advance(0)

    def stop(self) -> None:
        self.playing = False
        self._timer.stop()

    def _tick(self) -> None:
        # When drawing is slow, train for as long as it took, so that training still gets on.
        elapsed = perf_counter() - self._last_tick
        if self.playing and self.run:
            self._owed += min(elapsed, 1.0) * self.speed
            steps = int(min(self._owed + 0.2, 10**9))
            self._owed = self._owed - steps if math.isfinite(self._owed) else 0.0
            self.wanted = self.run.steps + steps
        self._advance(min(max(SLICE, elapsed), LONGEST_SLICE))

    def _advance(self, seconds: float) -> None:
        deadline = perf_counter() + seconds
        if run := self.run:
            arrived = run.seek(self.wanted, seconds)
            # The last stages of a derivation cost nothing, and without them there is no picture.
            while not arrived and run.setup.learner.stages:
                arrived = run.seek(self.wanted, SLICE)
            self.playing = self.playing and not self.at_end
        pins = self._unfinished_pins()
        for pin in pins:
            pin.seek(END, max(deadline - perf_counter(), SLICE) / len(pins))
        self._last_tick = perf_counter()
        self._timer.stop()
        if self.busy:
            waits = self.playing and not self.catching_up and not self._unfinished_pins()
            self._timer.start(round(max(1000 / self.speed, 16 * (self.speed < math.inf))) * waits)
        self.moved.emit()

    def _unfinished_pins(self) -> list[Run]:
        runs = (run for _, run in self.pinned if isinstance(run, Run))
        return [run for run in runs if run.status is Status.RUNNING]


def _start(scene: Scene) -> Run | str:
    try:
        return Run(scene)
    except SeparatrixError as error:
        return str(error)
