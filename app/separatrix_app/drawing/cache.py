"""The latest result of each slow piece of drawing."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Cache:
    def __init__(self) -> None:
        self._slots: dict[str, tuple[tuple[object, ...], object, Any]] = {}

    def get(
        self, slot: str, objects: tuple[object, ...], value: object, make: Callable[[], T]
    ) -> T:
        """Make it again unless `objects` are the very same and `value` is equal."""
        known = self._slots.get(slot)
        if (
            known is None
            or known[1] != value
            or any(a is not b for a, b in zip(known[0], objects, strict=True))
        ):
            self._slots.pop(slot, None)
            known = self._slots[slot] = objects, value, make()
        result: T = known[2]
        return result
