"""Remembering a result for as long as the object that it belongs to lives."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakKeyDictionary

__all__ = ["cached_on_argument", "cached_property"]

Owner = TypeVar("Owner")
T = TypeVar("T")

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        """Python 3.11's own has one lock for all instances, so one slow fit would stall all."""

        def __init__(self, function):
            self._function, self.__doc__ = function, function.__doc__

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            return vars(instance).setdefault(self._function.__name__, self._function(instance))


def cached_on_argument(function: Callable[[Owner], T]) -> Callable[[Owner], T]:
    results: WeakKeyDictionary[Owner, T] = WeakKeyDictionary()

    @wraps(function)
    def cached(owner: Owner) -> T:
        return results[owner] if owner in results else results.setdefault(owner, function(owner))

    return cached
