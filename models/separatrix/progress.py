"""How long work says how far it has got, and is stopped."""

from collections.abc import Callable
from contextvars import ContextVar
from threading import Event

Progress = Callable[[float], None]  # takes the share done; may raise Cancelled

# Whoever may want the work in this context stopped puts an event here.
STOP: ContextVar[Event | None] = ContextVar("stop", default=None)


class Cancelled(Exception):
    """Raised within work that is no longer wanted."""


def stop_if_asked() -> None:
    if (stop := STOP.get()) and stop.is_set():
        raise Cancelled
