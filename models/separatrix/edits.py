"""Undo and redo in bounded memory. An entry holds only the rows in which two scenes differ."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from separatrix.dataset import Dataset
from separatrix.scene import Scene

MOST_ENTRIES = 500
MOST_BYTES = 256 * 2**20


@dataclass(frozen=True, eq=False)
class _Entry:
    title: str
    scene: Scene  # with just the rows between the shared head and tail
    head: int
    tail: int

    @classmethod
    def leading_back(cls, title: str, old: Scene, new: Scene) -> "_Entry":
        before, after = old.dataset, new.dataset
        shared = min(len(before), len(after)) if before.dimension == after.dimension else 0
        head = _rows_alike(before, after, slice(0, shared), slice(0, shared), 1)
        rest = shared - head
        ends = slice(len(before) - rest, None), slice(len(after) - rest, None)
        tail = _rows_alike(before, after, *ends, -1)
        changed = np.zeros(len(before), bool)
        changed[head : len(before) - tail] = True
        return cls(title, replace(old, dataset=before.keeping(changed)), head, tail)

    def restored(self, current: Scene) -> Scene:
        middle, now = self.scene.dataset, current.dataset
        if not self.head and not self.tail:
            return self.scene

        def spliced(outer: NDArray[Any], inner: NDArray[Any]) -> NDArray[Any]:
            return np.concatenate([outer[: self.head], inner, outer[len(now) - self.tail :]])

        dataset = replace(
            middle,
            points=np.asfortranarray(spliced(now.points, middle.points)),
            labels=spliced(now.labels, middle.labels),
            held_out=spliced(now.held_out, middle.held_out),
        )
        return replace(self.scene, dataset=dataset)


def _rows_alike(left: Dataset, right: Dataset, in_left: slice, in_right: slice, way: int) -> int:
    """How many of these rows are the same, counting from the start (way 1) or the end (−1)."""
    differs = left.labels[in_left] != right.labels[in_right]
    if not len(differs) or left is right:
        return len(differs)
    differs |= left.held_out[in_left] != right.held_out[in_right]
    for column in range(left.dimension):
        differs |= left.points[in_left, column] != right.points[in_right, column]
    return int(differs[::way].argmax()) if differs.any() else len(differs)


class EditHistory:
    def __init__(self) -> None:
        self._past: list[_Entry] = []
        self._future: list[_Entry] = []

    @property
    def undo_title(self) -> str | None:
        return self._past[-1].title if self._past else None

    @property
    def redo_title(self) -> str | None:
        return self._future[-1].title if self._future else None

    def record(self, title: str, old: Scene, new: Scene) -> None:
        self._past.append(_Entry.leading_back(title, old, new))
        self._future.clear()
        size = sum(entry.scene.dataset.points.nbytes for entry in self._past)
        while len(self._past) > MOST_ENTRIES or (size > MOST_BYTES and len(self._past) > 1):
            size -= self._past.pop(0).scene.dataset.points.nbytes

    def undo(self, current: Scene) -> Scene:
        return _travel(self._past, self._future, current)

    def redo(self, current: Scene) -> Scene:
        return _travel(self._future, self._past, current)


def _travel(source: list[_Entry], destination: list[_Entry], current: Scene) -> Scene:
    if not source:
        return current
    entry = source.pop()
    scene = entry.restored(current)
    destination.append(_Entry.leading_back(entry.title, current, scene))
    return scene
