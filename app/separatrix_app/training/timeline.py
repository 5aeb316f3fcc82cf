"""Where training stands, and the timer that moves it a slice at a time."""

import math
from collections.abc import Sequence
from copy import copy
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from separatrix.frame import Frame
from separatrix.learners.base import Status
from separatrix.run import END, Run
from separatrix.scene import Method, Scene
from separatrix_app import jobs
from separatrix_app.training.trainer import STOPPED, Trainer

SPEEDS = (1, 2, 4, 10, 30, 100, 1000, math.inf)  # steps a second
# An edit may take this long to retrain before anything half-trained is drawn.
FIRST_SLICE, SLICE, LONGEST_SLICE = 0.045, 0.012, 0.05
# More than this cannot be refitted within a blink.
MOST_AWAITED_CELLS = 10_000_000


class Timeline(QObject):
    moved = Signal()

    def __init__(self, parent: QObject, scene: Scene, runs: Sequence[Run] = ()) -> None:
        """`runs` lend their histories to the scenes that they belong to, if those are loaded."""
        super().__init__(parent)
        self.wanted = 0  # a step, or END
        self.playing = False
        self.speed: float = 2
        self._main, *self._pins = [
            Trainer(self, run.scene, self._landed, copy(run), pinned=index > 0)
            for index, run in enumerate(runs)
        ] or [Trainer(self, scene, self._landed)]
        self._owed, self._last_tick, self._advancing = 0.0, 0.0, False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._tick)

    @property
    def run(self) -> Run | None:
        return self._main.run

    @property
    def frame(self) -> Frame | None:
        return self.run.frame if self.run else None

    @property
    def refusal(self) -> str:
        """Why there is no run."""
        return "" if self.run else self._main.absence

    @property
    def pinned(self) -> list[tuple[Method, Run | str]]:
        """Each pinned method with its run, or why there is none."""
        return [(pin.scene.method, pin.run or pin.absence) for pin in self._pins]

    @property
    def runs(self) -> list[Run]:
        return [each.run for each in (self._main, *self._pins) if each.run]

    @property
    def loading(self) -> bool:
        """Whether the scene's first frame is still being worked out."""
        return self._main.is_loading

    @property
    def can_train(self) -> bool:
        return self.run is not None or self.loading or self.refusal == STOPPED

    @property
    def at_end(self) -> bool:
        return self.run is not None and self.run.status is not Status.RUNNING

    @property
    def catching_up(self) -> bool:
        return self._main.is_short_of(self.wanted)

    @property
    def busy(self) -> bool:
        return self.playing or self.catching_up or self.pins_busy

    @property
    def pins_busy(self) -> bool:
        return bool(self._unfinished_pins())

    def load(self, scene: Scene, wanted: int) -> None:
        # Once a drag has fallen behind, waiting for each of its moves would only make it jerky.
        behind = self.loading and self._main.is_working
        hopeless = scene.dataset.points.size > MOST_AWAITED_CELLS
        patience = jobs.GLANCE if behind or hopeless else jobs.BLINK
        if scene is not self._main.scene:
            self._main = self._main.successor(scene)
        earlier, self._pins = self._pins, [self._pin(scene, method) for method in scene.pinned]
        for pin in earlier:
            if pin not in self._pins:
                pin.interrupt()
        self.wanted = wanted
        self._resume(patience)

    def go(self, step: int) -> None:
        self.playing, self.wanted = False, max(step, 0)
        self._resume(jobs.GLANCE if self._main.is_working else jobs.BLINK)

    def step_by(self, steps: int) -> None:
        """Counted from the step that is on its way, if one is, so that no key press is lost."""
        heading = self.catching_up and not self.playing and self.wanted != END
        start = self.wanted if heading or self.run is None else self.run.steps
        self.go(END if start == END else start + steps)

    def toggle(self) -> None:
        """Run, from the start if training has ended; or pause, also on the way to a far step."""
        if self.loading:
            self.stop()
            self._moved()
        elif self.run is None:
            self._resume(jobs.BLINK)
        elif self.playing or self.catching_up:
            self.go(self.run.steps)
        else:
            self.wanted = 0 if self.at_end else self.run.steps + 1
            self.playing, self._owed = True, 0.0
            self._resume(jobs.BLINK)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._moved()

    def stop(self) -> None:
        self.playing = False
        self._timer.stop()
        for trainer in (self._main, *self._pins):
            trainer.stop()

    def advance(self, seconds: float, patience: float) -> None:
        """Train for about `seconds`. What is not done within `patience` is shown when it is."""
        start, self._advancing = perf_counter(), True
        try:
            self._main.head_for(self.wanted, seconds)
            self._main.wait(patience)
            pins = self._unfinished_pins()
            for pin in [pin for pin in pins if not pin.is_working]:
                spent = perf_counter() - start
                pin.head_for(END, max(seconds - spent, SLICE) / len(pins))
                pin.wait(patience - spent)
        finally:
            self._advancing = False
            self._moved()

    def wait_for_run(self) -> Run | None:
        """Block until the scene has its first frame, even if training was stopped before that."""
        if self.run is None and self.can_train:
            was_stopped = not self.loading
            self._resume(math.inf)
            if was_stopped and self.frame:
                self.go(self.frame.step)
        return self.run

    def _resume(self, patience: float) -> None:
        for trainer in (self._main, *self._pins):
            trainer.resume()
        self.advance(FIRST_SLICE, patience)

    def _tick(self) -> None:
        # When drawing is slow, train for as long as it took, so that training still gets on.
        elapsed = perf_counter() - self._last_tick
        if (
            self.playing
            and self.run
            and not self._main.is_working
            and self.wanted >= self.run.steps
        ):
            self._owed += min(elapsed, 1.0) * self.speed
            steps = int(min(self._owed + 0.2, 10**9))
            self._owed = self._owed - steps if math.isfinite(self._owed) else 0.0
            self.wanted = self.run.steps + steps
        if self.playing:
            seconds = min(max(SLICE, elapsed), LONGEST_SLICE)
            self.advance(seconds, seconds + jobs.GLANCE)
        else:
            self.advance(LONGEST_SLICE, jobs.GLANCE)

    def _landed(self) -> None:
        if not self._advancing:
            self._moved()

    def _moved(self) -> None:
        self.playing = self.playing and self.can_train and (self.catching_up or not self.at_end)
        self._last_tick = perf_counter()
        self._timer.stop()
        idle = not self._main.is_working
        if (idle and self.catching_up) or not all(p.is_working for p in self._unfinished_pins()):
            self._timer.start(0)
        elif idle and self.playing:
            self._timer.start(round(max(1000 / self.speed, 16 * (self.speed < math.inf))))
        self.moved.emit()

    def _pin(self, scene: Scene, method: Method) -> Trainer:
        for pin in self._pins:
            if pin.scene.dataset is scene.dataset and pin.scene.method == method:
                return pin
        return Trainer(self, Scene(scene.dataset, method), self._landed, pinned=True)

    def _unfinished_pins(self) -> list[Trainer]:
        return [pin for pin in self._pins if pin.is_short_of(END)]
