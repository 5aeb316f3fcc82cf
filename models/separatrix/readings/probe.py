"""What the classifier makes of one place."""

from dataclasses import dataclass

import numpy as np

from separatrix.arrays import Floats
from separatrix.frame import Frame
from separatrix.learners.base import Ability
from separatrix.notation import number, vector
from separatrix.rules import UNDECIDED

MOST_LINES = 6


@dataclass(frozen=True, eq=False)
class Probe:
    point: Floats
    scores: Floats
    decision: int
    outputs: Floats | None  # one for each trained class
    distance: float | None  # signed, from a single hyperplane
    foot: Floats | None


def probe(frame: Frame, point: Floats) -> Probe | None:
    classifier = frame.classifier
    if classifier is None:
        return None
    scores = classifier.scores(point[None])
    distance = foot = None
    if (row := classifier.hyperplane) is not None and row[:-1].any():
        normal, _ = unit_normal(row)
        distance = float(scores[0, 0] / (row[:-1] @ normal))
        foot = point - distance * normal
    with np.errstate(all="ignore"):
        outputs = frame.learner.outputs(scores)
    decision = int(classifier.decide(scores)[0])
    return Probe(
        point, scores[:, 0], decision, None if outputs is None else outputs[:, 0], distance, foot
    )


def unit_normal(row: Floats) -> tuple[Floats, float]:
    """For (w, b) with w ≠ 0: w/‖w‖, and the boundary's distance −b/‖w‖ from the origin."""
    scaled = row / np.abs(row[:-1]).max()
    length = np.linalg.norm(scaled[:-1])
    return scaled[:-1] / length, float(-scaled[-1] / length)


def probe_lines(frame: Frame, found: Probe) -> list[str]:
    lines = [f"x = {vector(found.point, 3)}"]
    if len(found.scores) == 1:
        lines.append(f"y(x) = {number(found.scores[0], 4)}")
    elif found.outputs is None:
        lines += _largest("y", frame.setup.function_names, found.scores)
    if found.distance is not None:
        lines.append(f"distance y / ‖w‖ = {number(found.distance, 4)}")
    if found.outputs is not None:
        symbol = "p" if frame.setup.can(Ability.PROBABILITIES) else "output"
        lines += _largest(symbol, frame.setup.problem.class_names, found.outputs)
        lines.append(f"sum = {number(found.outputs.sum(), 4)}")
    undecided = found.decision == UNDECIDED
    return [*lines, "undecided" if undecided else f"→ {frame.dataset.class_names[found.decision]}"]


def _largest(symbol: str, names: tuple[str, ...], values: Floats) -> list[str]:
    shown = np.sort(np.argsort(-values)[:MOST_LINES])
    lines = [f"{symbol}({names[index]}) = {number(values[index], 3)}" for index in shown]
    return lines + ([f"and {len(values) - len(shown)} lower"] if len(values) > len(shown) else [])


def geometric_margin(frame: Frame) -> float | None:
    """The least t·y/‖w‖ over the training points: negative if one is on the wrong side."""
    row = frame.classifier.hyperplane if frame.classifier else None
    if row is None or frame.training_scores is None or not row[:-1].any():
        return None
    least = (frame.training_scores[0] * frame.setup.problem.targets).min()
    return float(least / (row[:-1] @ unit_normal(row)[0])) + 0.0
