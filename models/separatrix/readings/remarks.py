"""Sentences for the states in which a picture alone would puzzle."""

from functools import lru_cache

from separatrix.dataset import Dataset
from separatrix.frame import Frame
from separatrix.geometry.separability import first_clash
from separatrix.learners.base import Ability
from separatrix.notation import number

# Coincident points are a trap among clicked points, not among many measured ones.
MOST_CHECKED = 100


def remarks(frame: Frame) -> list[str]:
    sentences = frame.data_notes
    rows = frame.coefficients
    if rows is not None and not rows[:, :-1].any():
        scores = f"b = {number(rows[0, -1])}" if len(rows) == 1 else "the same"
        if not any("w = 0" in sentence for sentence in sentences):
            sentences.insert(0, f"w = 0, so there is no boundary: every point scores {scores}.")
    small, setup = len(frame.dataset) <= MOST_CHECKED, frame.setup
    perceptron = setup.can(Ability.MISTAKE_DRIVEN) and setup.problem.is_binary
    if (
        small
        and perceptron
        and frame.training_scores is not None
        and not frame.training_scores.all()
    ):
        sentences.append("A score of 0 predicts +1, yet is a mistake for either class.")
    if small and _has_clash(frame.dataset):
        sentences.append("Points of different classes coincide, so one of them must be wrong.")
    return sentences


@lru_cache(maxsize=1)
def _has_clash(dataset: Dataset) -> bool:
    return first_clash(dataset.points, dataset.labels) is not None
