"""One scene's run, moved a slice at a time on a thread. The window sees only finished frames."""

import math
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from threading import Semaphore

from PySide6.QtCore import QObject

from separatrix.frame import Frame
from separatrix.learners.base import Status
from separatrix.learners.member import Members
from separatrix.progress import Progress, stop_if_asked
from separatrix.readings.rehearsal import rehearse
from separatrix.run import Run
from separatrix.scene import Scene
from separatrix_app.jobs import Job, Worker

TRAINING = "Training…"
STOPPED = "Training was stopped. Space starts it again."
FAILED = "Training went wrong. Undo, or choose another classifier."


class Trainer(Worker):
    def __init__(
        self,
        owner: QObject,
        scene: Scene,
        landed: Callable[[], None],
        run: Run | None = None,
        pinned: bool = False,
    ) -> None:
        super().__init__()
        self.scene, self.run = scene, run
        self.absence = TRAINING  # why there is no run, while there is none
        self._owner, self._landed = owner, landed
        self._target = 0
        self._known: Members = {}
        self._rehearse = attrgetter("train_errors") if pinned else rehearse
        # Abandoned work ends only between library calls. Quick edits must not pile it up.
        self._turns = Semaphore(2)

    def successor(self, scene: Scene) -> "Trainer":
        """This one's work is dropped, but for what the next scene can use."""
        self.interrupt()
        trainer = Trainer(self._owner, scene, self._landed)
        trainer._known = self.run.setup.reusable if self.run else self._known
        trainer._turns = self._turns
        return trainer

    @property
    def is_loading(self) -> bool:
        return self.run is None and self.absence == TRAINING

    def is_short_of(self, step: int) -> bool:
        if self.run is None:
            return self.is_loading
        return step < self.run.steps or (
            step > self.run.steps and self.run.status is Status.RUNNING
        )

    def head_for(self, step: int, seconds: float) -> None:
        """Begin a slice of work, unless there is no need or a useful one is under way."""
        if self.run and step < self._target:
            self.interrupt()
        if self.is_working or not self.is_short_of(step):
            return
        self._target, work = step, partial(self._slice, self.run, step, seconds)
        self.take(Job(self._owner, work, self._land, self._refuse, partial(self._refuse, FAILED)))

    def stop(self) -> None:
        self.interrupt()
        if self.is_loading:
            self.absence = STOPPED

    def resume(self) -> None:
        if self.absence == STOPPED:
            self.absence = TRAINING

    def _slice(self, run: Run | None, step: int, seconds: float, _: Progress) -> tuple[Run, Frame]:
        """The only method that runs on the thread."""
        while not self._turns.acquire(timeout=0.01):
            stop_if_asked()
        try:
            run = run or Run(self.scene, self._known)
            # A derivation's last stages cost nothing, and without them there is no picture.
            frame = run.look_at(step, math.inf if run.setup.learner.stages else seconds, "main")
            self._rehearse(frame)
        finally:
            self._turns.release()
        return run, frame

    def _land(self, result: tuple[Run, Frame]) -> None:
        run, frame = result
        run.frame = frame
        self.run = run
        self._landed()

    def _refuse(self, why: str) -> None:
        self.run, self.absence = None, why
        self._landed()
