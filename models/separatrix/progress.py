"""How long work says how far it has got, and is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]  # takes the share done; may raise Cancelled


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""
