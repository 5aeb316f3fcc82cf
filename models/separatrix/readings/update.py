"""What one perceptron update did to the weights and to the other points."""

from dataclasses import dataclass

import numpy as np

from separatrix.arrays import Integers, Mask
from separatrix.frame import Frame
from separatrix.learners.mistake_driven import MistakeDriven


@dataclass(frozen=True, eq=False)
class Effect:
    mended: Integers  # dataset rows that were mistakes and no longer are
    broken: Integers
    counted_ties: bool  # some of the earlier mistakes were predicted rightly, by a score of 0


def mistakes(frame: Frame) -> Mask:
    """The dataset rows that would trigger an update now. A +1 point on the boundary is one."""
    found = np.zeros(len(frame.dataset), bool)
    if isinstance(frame.learner, MistakeDriven):
        rows = frame.setup.problem.rows
        found[slice(None) if rows is None else rows] = frame.learner.mistakes(frame.state)
    return found


def effect(frame: Frame) -> Effect | None:
    if frame.point is None or frame.previous is None:
        return None
    before, after = mistakes(frame.previous), mistakes(frame)
    # With a pocket, the predictions are not those of the weights that made the mistakes.
    is_plain = frame.setup.problem.is_binary and frame.working_classifier is frame.classifier
    counted_ties = is_plain and bool((before > frame.previous.wrong).any())
    return Effect(np.flatnonzero(before > after), np.flatnonzero(after > before), counted_ties)
