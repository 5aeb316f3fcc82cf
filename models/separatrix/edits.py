"""Undo and redo in bounded memory. An entry holds only the rows in which two scenes differ."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from separatrix.arrays import blocks
from separatrix.coordinates import stacked
from separatrix.scene import Scene

MOST_ENTRIES = 500
MOST_BYTES = 256 * 2**20


@dataclass(frozen=True, eq=False)
class _Patch:
    """Turns one array back into another: its rows between a head and a tail that both share."""

    head: int
    middle: NDArray[Any]
    tail: int

    @classmethod
    def leading_back(cls, old: NDArray[Any], new: NDArray[Any]) -> "_Patch":
        shared = min(len(old), len(new)) if old.shape[1:] == new.shape[1:] else 0
        head = shared if old is new else _rows_alike(old[:shared], new[:shared])
        tail = _rows_alike(old[::-1][: shared - head], new[::-1][: shared - head])
        return cls.between(head, old, tail)

    @classmethod
    def between(cls, head: int, old: NDArray[Any], tail: int) -> "_Patch":
        middle = old[head : len(old) - tail]
        return cls(head, middle.copy(order="F") if head or tail else old, tail)

    def parts(self, new: NDArray[Any]) -> list[NDArray[Any]]:
        """Just the one array, if no copy is needed."""
        if not self.head and not self.tail:
            return [self.middle]
        if self.head == len(new) and not len(self.middle):
            return [new]
        return [new[: self.head], self.middle, new[len(new) - self.tail :]]


def _rows_alike(left: NDArray[Any], right: NDArray[Any]) -> int:
    """How many rows are the same, counting from the first."""
    for rows in blocks(len(left), left[:1].size):
        differs = left[rows] != right[rows]
        if differs.any():
            return int(rows.start + differs.reshape(len(differs), -1).any(axis=1).argmax())
    return len(left)


@dataclass(frozen=True, eq=False)
class _Entry:
    title: str
    scene: Scene  # without its rows
    patches: tuple[_Patch, ...]  # for the points, the labels and the held-out marks

    @classmethod
    def leading_back(cls, title: str, old: Scene, new: Scene) -> "_Entry":
        patches = map(_Patch.leading_back, _arrays(old), _arrays(new))
        return cls(title, _without_rows(old), tuple(patches))

    def opposite(self, current: Scene) -> "_Entry":
        """The way back from what this restores. The same rows differ, so none are compared."""
        pairs = zip(self.patches, _arrays(current), strict=True)
        patches = (_Patch.between(patch.head, array, patch.tail) for patch, array in pairs)
        return _Entry(self.title, _without_rows(current), tuple(patches))

    @property
    def nbytes(self) -> int:
        return sum(patch.middle.nbytes for patch in self.patches)

    def restored(self, current: Scene) -> Scene:
        now = current.dataset
        parts, labels, held_out = map(_Patch.parts, self.patches, _arrays(current))
        points, bounds = stacked(*parts) if len(parts) > 1 else (parts[0], None)
        dataset = replace(
            self.scene.dataset,
            points=points,
            measured=now.bounds if points is now.points else bounds,
            labels=np.concatenate(labels),
            held_out=np.concatenate(held_out),
        )
        return replace(self.scene, dataset=dataset)


def _arrays(scene: Scene) -> tuple[NDArray[Any], ...]:
    return scene.dataset.points, scene.dataset.labels, scene.dataset.held_out


def _without_rows(scene: Scene) -> Scene:
    return replace(scene, dataset=scene.dataset.keeping(np.zeros(0, bool)))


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
        size = sum(entry.nbytes for entry in self._past)
        while len(self._past) > MOST_ENTRIES or (size > MOST_BYTES and len(self._past) > 1):
            size -= self._past.pop(0).nbytes

    def undo(self, current: Scene) -> Scene:
        return _travel(self._past, self._future, current)

    def redo(self, current: Scene) -> Scene:
        return _travel(self._future, self._past, current)


def _travel(source: list[_Entry], destination: list[_Entry], current: Scene) -> Scene:
    if not source:
        return current
    entry = source.pop()
    scene = entry.restored(current)
    destination.append(entry.opposite(current))
    return scene
