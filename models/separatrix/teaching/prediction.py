"""Marking a student's prediction of the perceptron's next update."""

import re
import unicodedata

import numpy as np

from separatrix.errors import DataError
from separatrix.frame import Frame
from separatrix.learners.base import Ability
from separatrix.notation import count, number, subscript, vector
from separatrix.parameters import to_float
from separatrix.readings.update import mistakes

_ORDERS = {
    "cycle": "The search goes on {after}, and round to the start.",
    "first-mistake": "The search starts at the first point.",
}


def can_predict(frame: Frame) -> bool:
    setup = frame.setup
    plain = setup.problem.is_binary and setup.problem.feature_map.is_identity
    fixed_order = setup.scene.method.settings.get("order") in _ORDERS
    return setup.can(Ability.MISTAKE_DRIVEN) and plain and fixed_order and frame.learner.has_weights


def question(frame: Frame) -> str:
    assert frame.working_classifier is not None and frame.working_classifier.hyperplane is not None
    row, settings = frame.working_classifier.hyperplane, frame.setup.scene.method.settings
    after = (
        "from the first point" if frame.point is None else f"after x{subscript(frame.point + 1)}"
    )
    return (
        f"Now w = {vector(row[:-1])}, b = {number(row[-1])} and η = {number(settings['rate'])}. "
        f"A mistake has t·y ≤ 0. {_ORDERS[settings['order']].format(after=after)}"
    )


def mark_prediction(after: Frame, point: str, weights: str, bias: str) -> tuple[bool, list[str]]:
    """Compare typed answers with the step that follows; say what was right."""
    assert after.working_classifier and after.previous and after.point is not None
    truth = after.working_classifier.hyperplane
    assert truth is not None
    row = _numbers(unicodedata.normalize("NFKC", point).lstrip("xX "), 1, "The next mistake")[0] - 1
    if row not in range(len(after.dataset)):
        raise DataError(f"The points are numbered from 1 to {len(after.dataset)}.")
    guess = np.array(_numbers(weights, len(truth) - 1, "New w") + _numbers(bias, 1, "New b"))
    close = np.isclose(guess, truth, rtol=1e-3, atol=1e-9)

    name = f"x{subscript(after.point + 1)}"
    why = "is a mistake, but comes later" if mistakes(after.previous)[int(row)] else "is no mistake"
    parts = (
        (row == after.point, f"The next mistake is {name}", f"; x{subscript(int(row) + 1)} {why}"),
        (close[:-1].all(), f"w = {vector(truth[:-1])}", f", not {vector(guess[:-1])}"),
        (close[-1], f"b = {number(truth[-1])}", f", not {number(guess[-1])}"),
    )
    sentences = [f"✓ {fact}." if right else f"✗ {fact}{fault}." for right, fact, fault in parts]
    return all(right for right, _, _ in parts), sentences


def _numbers(text: str, wanted: int, name: str) -> list[float]:
    try:
        values = [to_float(part) for part in re.findall(r"[^\s,;()]+", text)]
    except ValueError:
        values = []
    if len(values) != wanted or not np.isfinite(values).all():
        raise DataError(f"{name} needs {count(wanted, 'number')}.")
    return values
