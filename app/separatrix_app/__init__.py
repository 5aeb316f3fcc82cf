"""The Separatrix window and command line."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from separatrix_app.window import MainWindow

__all__ = ["show"]


def show(
    X: "ArrayLike | None" = None,
    y: "ArrayLike | None" = None,
    classifier: str = "perceptron",
    *,
    block: bool = True,
    **settings: Any,
) -> "MainWindow":
    """Open the window on points X with labels y, or on the starting sample.

    With `block`, return when it is closed. Either way `window.run` is the run it last showed.
    """
    from separatrix_app.launch import show_arrays  # Qt loads only when a window is wanted

    return show_arrays(X, y, classifier, settings, block)
