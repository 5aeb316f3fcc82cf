"""The history that a scene determines."""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from separatrix.arrays import Floats
from separatrix.cached import cached_property
from separatrix.dataset import Dataset
from separatrix.frame import Frame, Setup
from separatrix.history import History
from separatrix.labels import label_array
from separatrix.learners.base import Status
from separatrix.learners.member import Members
from separatrix.scene import Method, Scene

END = sys.maxsize


class Run:
    """A training run that stands at one step. It can seek to any other, or look at it."""

    def __init__(self, scene: Scene, known: Members | None = None) -> None:
        self.scene = scene
        with np.errstate(all="ignore"):
            self.setup = Setup.of(scene, known or {})
            learner = self.setup.learner
            start = learner.start()
        self._history = History(start, learner.step, scene.method.settings["steps"])
        self.frame = Frame(self.setup, self._history, 0, start)

    def seek(self, step: int = END) -> None:
        """Move to a step, or to the end if that comes first."""
        self.frame = self.look_at(step, reader="main")

    def look_at(self, step: int, seconds: float = np.inf, reader: str = "aside") -> Frame:
        """The frame at a step, or as near as time allows, without moving the run."""
        reached, state = self._history.approach(step, seconds, reader)
        shown = self.frame  # read once, since another thread may be moving the run
        return shown if reached == shown.step else Frame(self.setup, self._history, reached, state)

    def __getitem__(self, step: int) -> Frame:
        index = step + self.steps + 1 if step < 0 else step
        if not 0 <= index <= self.reached:
            raise IndexError(f"There is no step {step}: the run has steps 0 to {self.reached}.")
        return self.look_at(index)

    def __iter__(self) -> Iterator[Frame]:
        return (self[step] for step in range(self.steps + 1))

    def __repr__(self) -> str:
        return f"<Run of {self.scene.method.classifier}: {self.status} at step {self.steps}>"

    @property
    def reached(self) -> int:
        """The furthest step computed so far."""
        return self._history.reached

    @property
    def last_step(self) -> int | None:
        """The step at which training ends, once that is known."""
        return self.reached if self._history.ended else None

    @property
    def steps(self) -> int:
        return self.frame.step

    @property
    def status(self) -> Status:
        return self.frame.status

    @property
    def weights(self) -> Floats | None:
        return self.frame.weights

    @property
    def bias(self) -> Floats | None:
        return self.frame.bias

    @property
    def alpha(self) -> Floats | None:
        return self.frame.alpha

    @property
    def notes(self) -> list[str]:
        return self.frame.notes

    @property
    def points(self) -> Floats:
        return self.scene.dataset.points

    @cached_property
    def classes(self) -> NDArray[Any]:
        return label_array([kind.label for kind in self.scene.dataset.classes])

    @property
    def labels(self) -> NDArray[Any]:
        return self.classes[self.scene.dataset.labels]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self.frame.predict(X)


def train(X: ArrayLike, y: ArrayLike, classifier: str = "perceptron", **settings: Any) -> Run:
    """Train a classifier on points X with labels y, and return the finished run."""
    method = Method(classifier, settings)
    run = Run(Scene(Dataset.from_arrays(X, y), method))
    run.seek()
    return run
