"""The state of one window. Tools edit the scene here, and every view reads from here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace as changed_view
from PySide6.QtCore import QObject, Signal

from separatrix.arrays import Floats
from separatrix.dataset import Dataset
from separatrix.edits import EditHistory
from separatrix.files.scenes import Document
from separatrix.frame import Frame
from separatrix.geometry.plane import Plane
from separatrix.learners.base import Ability
from separatrix.readings.viewpoint import choose_plane
from separatrix.run import END, Run
from separatrix.scene import Method, Scene
from separatrix.view import View
from separatrix_app.drawing.look import Look
from separatrix_app.training.bookkeeper import Bookkeeper
from separatrix_app.training.timeline import Timeline
from separatrix_app.training.verdicts import Verdicts


def opening_step(method: Method) -> int:
    """A perceptron is there to be watched, so it opens untrained. The others open trained."""
    return 0 if Ability.MISTAKE_DRIVEN in method.learner.abilities else END


class _Shadow(NamedTuple):
    dataset: Dataset
    plane: Plane
    coordinates: Floats


class Session(QObject):
    changed = Signal()  # anything that is drawn
    reframed = Signal()  # the view's box was set from outside the canvas
    replaced = Signal(object)  # other data was loaded; gives the scene as it was
    recorded = Signal()  # a gesture has become an entry in the history
    hovered = Signal()
    restyled = Signal()
    said = Signal(str)  # a passing message for the user

    def __init__(
        self,
        document: Document,
        look: Look,
        parent: QObject | None = None,
        runs: Sequence[Run] = (),
    ) -> None:
        super().__init__(parent)
        self.look = look
        self.current_class = 0
        self.hover: int | None = None  # the dataset row under the pointer, in any view
        self.timeline = Timeline(self, document.scene, runs)
        self.ledger = Bookkeeper(self, self.timeline)
        self.verdicts = Verdicts(self, self.timeline)
        self.timeline.moved.connect(self._moved)  # after those two, which the views then read
        self.verdicts.arrived.connect(self.changed)
        self._gesture: tuple[Scene, Plane] | None = None
        self._gesture_title = ""
        self._plane: Plane | None = None
        self._shadow: _Shadow | None = None
        self.open(document)

    @property
    def dataset(self) -> Dataset:
        return self.scene.dataset

    @property
    def frame(self) -> Frame | None:
        return self.timeline.frame

    @property
    def gesture(self) -> object | None:
        """Something that stands for the gesture under way."""
        return self._gesture

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    @property
    def document(self) -> Document:
        timeline = self.timeline
        follows = timeline.at_end or timeline.wanted == END
        return Document(self.scene, None if follows else timeline.wanted, self.view)

    @property
    def plane(self) -> Plane:
        """It stands still during a gesture, and while the next frame is being worked out."""
        if self._plane is None:
            held = self._gesture[1] if self._gesture else None
            waiting = self.frame is None and self.timeline.can_train
            if waiting and self._shadow and not self._shadow.plane.columns:
                held = held or self._shadow.plane
            self._plane = held or choose_plane(self.dataset, self.frame, self.view)
        return self._plane

    @property
    def coordinates(self) -> Floats:
        """The points on the plane. It is the same array for as long as neither changes."""
        plane, known = self.plane, self._shadow
        if not (known and known.dataset is self.dataset and known.plane.matches(plane)):
            known = self._shadow = _Shadow(self.dataset, plane, plane.shadow(self.dataset))
        return known.coordinates

    def open(self, document: Document, history: EditHistory | None = None) -> None:
        self.history, self._gesture = history or EditHistory(), None
        self.timeline.playing = False
        self.view = document.view
        self._show(document.scene, END if document.step is None else document.step, reframe=True)

    def edit(self, title: str, scene: Scene, step: int | None = None) -> None:
        """Change the scene. Training stays at its step, or follows to the end if it was there."""
        if self._gesture:
            self._gesture_title = title
        else:
            self.history.record(title, self.scene, scene)
        if scene.method.classifier != self.scene.method.classifier:
            self.view = changed_view(self.view, layers={}, angle=None, cut=None)
        self._show(scene, step)

    def edit_dataset(self, title: str, dataset: Dataset) -> None:
        self.edit(title, self.scene.with_dataset(dataset))

    def edit_settings(self, title: str, **settings: Any) -> None:
        scene = self.scene.with_method(self.scene.method.with_settings(**settings))
        self.edit(title, scene, 0 if "start" in settings else None)

    def choose_classifier(self, classifier: str) -> None:
        method = self.scene.method.with_classifier(classifier)
        self.timeline.playing = False
        self.edit("Choose classifier", self.scene.with_method(method), opening_step(method))

    def replace_data(self, title: str, dataset: Dataset) -> None:
        before, scene = self.scene, self.scene.with_data(dataset)
        self.end_gesture()
        self.history.record(title, self.scene, scene)
        self.timeline.playing = False
        self.view = View(layers=self.view.layers)
        self._show(scene, opening_step(scene.method), reframe=True)
        self.replaced.emit(before)

    def begin_gesture(self) -> None:
        """Until it ends, all edits make one entry in the history."""
        self.end_gesture()
        if self.timeline.at_end:
            self.timeline.wanted = END
        self._gesture = self.scene, self.plane

    def end_gesture(self) -> None:
        if self._gesture is None:
            return
        (before, _), self._gesture = self._gesture, None
        if before is not self.scene:
            self.history.record(self._gesture_title, before, self.scene)
            if self.dataset.dimension > 2:
                self._moved()  # the plane is free to turn again
            self.recorded.emit()

    def undo(self) -> None:
        self.end_gesture()
        self._revisit(self.history.undo(self.scene))

    def redo(self) -> None:
        self.end_gesture()
        self._revisit(self.history.redo(self.scene))

    def set_view(self, **changes: Any) -> None:
        self.view = changed_view(self.view, **changes)
        self._plane = None
        if "box" in changes:
            self.reframed.emit()
        self.changed.emit()

    def show_view(self, view: View) -> None:
        self.view = view
        self.set_view(box=view.box)

    def remember_view(self, **changes: Any) -> None:
        """Record what the canvas already shows."""
        self.view = changed_view(self.view, **changes)

    def set_hover(self, row: int | None) -> None:
        if row != self.hover:
            self.hover = row
            self.hovered.emit()

    def set_look(self, look: Look) -> None:
        self.look = look
        self.restyled.emit()
        self.changed.emit()

    def choose_class(self, index: int) -> None:
        if index < len(self.dataset.classes):
            self.current_class = index
            self.changed.emit()

    def stop(self) -> None:
        for worker in (self.timeline, self.ledger, self.verdicts):
            worker.stop()

    def _revisit(self, scene: Scene) -> None:
        old, new = self.dataset, scene.dataset
        replaced = old.feature_names != new.feature_names or (
            min(len(old), len(new)) > 1 and (old.points[[0, -1]] != new.points[[0, -1]]).all()
        )
        if replaced:
            self.view = View()
        elif scene.method.classifier != self.scene.method.classifier:
            self.view = changed_view(self.view, layers={})
        self._show(scene, None, reframe=bool(replaced))

    def _show(self, scene: Scene, step: int | None, reframe: bool = False) -> None:
        if step is None:
            step = END if self.timeline.at_end and not self._gesture else self.timeline.wanted
        self.scene, self.hover = scene, None
        if reframe:
            self._shadow = None
        self.current_class = min(self.current_class, len(scene.dataset.classes) - 1)
        self.timeline.load(scene, step)
        if reframe:
            self.reframed.emit()

    def _moved(self) -> None:
        self._plane = None
        self.changed.emit()
