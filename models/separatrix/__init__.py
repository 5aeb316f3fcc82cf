"""Linear classifiers that can be trained one step at a time."""

from separatrix.errors import SeparatrixError
from separatrix.frame import Frame
from separatrix.run import Run, train

__all__ = ["Frame", "Run", "SeparatrixError", "train"]
