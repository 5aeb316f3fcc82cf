"""The facts that a lesson can state or wait for, and conditions such as "train_errors == 0"."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from separatrix.cached import cached_property
from separatrix.errors import FileError
from separatrix.frame import Frame, Setup
from separatrix.geometry.contours import Grid
from separatrix.geometry.discriminants import discriminants
from separatrix.geometry.plane import Plane, fitting_box
from separatrix.notation import listing
from separatrix.parameters import show
from separatrix.readings.probe import Probe, geometric_margin, probe, unit_normal
from separatrix.readings.projection import Axis, Projection, fisher_axis, project
from separatrix.readings.update import effect, mistakes
from separatrix.readings.verdict import Verdict, judge
from separatrix.readings.viewpoint import choose_plane
from separatrix.rules import UNDECIDED
from separatrix.view import View


@dataclass(frozen=True)
class Situation:
    frame: Frame
    view: View
    pinned: Sequence[Frame]

    @cached_property
    def plane(self) -> Plane:
        return choose_plane(self.frame.dataset, self.frame, self.view)

    @cached_property
    def probed(self) -> Probe | None:
        place = self.view.probe
        return place and probe(self.frame, self.plane.lift(np.array(place)))

    @cached_property
    def projection(self) -> Projection | None:
        return project(self.frame, self.plane, self.view)


@lru_cache(maxsize=1)
def _verdict(setup: Setup) -> Verdict:
    return judge(setup)


def _coefficient(frame: Frame, index: int) -> float | None:
    return None if frame.coefficients is None else float(frame.coefficients[0, index])


def _undecided_share(now: Situation) -> float | None:
    if now.frame.classifier is None:
        return None
    box = now.view.box or fitting_box(now.plane.shadow(now.frame.dataset), now.plane)
    return float(
        np.mean(
            now.frame.classifier.predict(now.plane.lift(Grid.over(box, 80).points)) == UNDECIDED
        )
    )


def _worst_recall(now: Situation) -> float:
    dataset = now.frame.dataset
    return min(
        float(1 - now.frame.wrong[dataset.labels == label].mean())
        for label in now.frame.setup.classes
    )


def _criterion_share(now: Situation) -> float | None:
    if now.projection is None:
        return None
    axis = now.projection.axis
    return axis.criterion / Axis(axis.problem, fisher_axis(axis.problem)).criterion


def _origin_distance(now: Situation) -> float | None:
    row = now.frame.classifier.hyperplane if now.frame.classifier else None
    return unit_normal(row)[1] if row is not None and row[:-1].any() else None


def _loss_change(now: Situation) -> float | None:
    loss, before = now.frame.loss, now.frame.previous.loss if now.frame.previous else None
    return None if loss is None or before is None else loss - before


def _outputs(now: Situation) -> list[float]:
    return [] if now.probed is None or now.probed.outputs is None else list(now.probed.outputs)


FACTS: dict[str, Callable[[Situation], Any]] = {
    "classifier": lambda now: now.frame.setup.scene.method.classifier,
    "family": lambda now: now.frame.setup.scene.method.learner.family.name.lower(),
    "straight": lambda now: bool(
        now.frame.classifier and now.frame.classifier.hyperplanes is not None
    ),
    "status": lambda now: now.frame.status.value,
    "step": lambda now: now.frame.step,
    "points": lambda now: len(now.frame.dataset),
    "classes": lambda now: len(now.frame.setup.classes),
    "features": lambda now: now.frame.setup.problem.width,
    "functions": lambda now: len(now.frame.setup.function_names),
    "w1": lambda now: _coefficient(now.frame, 0),
    "w2": lambda now: _coefficient(now.frame, 1),
    "b": lambda now: _coefficient(now.frame, -1),
    "origin_distance": _origin_distance,
    "train_errors": lambda now: now.frame.train_errors,
    "test_errors": lambda now: now.frame.test_errors,
    "pinned_errors": lambda now: now.pinned[0].train_errors if now.pinned else None,
    "pinned_agreement": lambda now: (
        np.mean(now.pinned[0].decisions == now.frame.decisions) if now.pinned else None
    ),
    "worst_recall": _worst_recall,
    "undecided_share": _undecided_share,
    "loss": lambda now: now.frame.loss,
    "loss_change": _loss_change,
    "margin": lambda now: geometric_margin(now.frame),
    "pinned_margin": lambda now: geometric_margin(now.pinned[0]) if now.pinned else None,
    "point": lambda now: None if now.frame.point is None else now.frame.point + 1,
    "mistakes": lambda now: int(mistakes(now.frame).sum()),
    "broken": lambda now: (done := effect(now.frame)) and len(done.broken),
    "support": lambda now: (
        None if now.frame.alpha is None else int(now.frame.alpha.any(axis=0).sum())
    ),
    "largest_alpha": lambda now: None if now.frame.alpha is None else now.frame.alpha.max(),
    "separable": lambda now: _verdict(now.frame.setup).separable,
    "bound": lambda now: _verdict(now.frame.setup).bound,
    "criterion": lambda now: now.projection and now.projection.axis.criterion,
    "criterion_share": _criterion_share,
    "projection_errors": lambda now: now.projection and now.projection.errors,
    "first_share": lambda now: discriminants(now.frame.setup.problem.moments).explained[0],
    "plane": lambda now: now.view.plane,
    "counting_errors": lambda now: now.view.count_errors,
    "probe_score": lambda now: now.probed and now.probed.scores[0],
    "probe_distance": lambda now: now.probed and now.probed.distance,
    "probe_class": lambda now: (
        now.probed and (*now.frame.dataset.class_names, "undecided")[now.probed.decision]
    ),
    "probe_least_output": lambda now: min(_outputs(now), default=None),
    "probe_largest_output": lambda now: max(_outputs(now), default=None),
}
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_CONDITION = re.compile(r"\s*([\w.]+)\s*(==|!=|<=|>=|<|>|~)\s*(\S.*?)\s*")


def parse_condition(condition: str) -> tuple[str, str, str]:
    found = _CONDITION.fullmatch(condition)
    if found is None:
        raise FileError(f"{condition!r} is not a condition such as 'train_errors == 0'.")
    if found[1] not in FACTS and not found[1].startswith("settings."):
        raise FileError(f"There is no fact {found[1]!r}. The facts: {listing(FACTS, 99)}.")
    return found[1], found[2], found[3]


def fact(name: str, now: Situation) -> Any:
    if name.startswith("settings."):
        return now.frame.setup.scene.method.settings.get(name.removeprefix("settings."))
    return FACTS[name](now)


def holds(condition: str, now: Situation) -> bool:
    """Compare a fact with a number, a word or another fact. `~` rounds to the decimals given."""
    name, comparison, wanted = parse_condition(condition)
    left, right = fact(name, now), fact(wanted, now) if wanted in FACTS else wanted
    if left is None or right is None:
        return False
    if isinstance(left, str | bool | tuple):
        return comparison in ("==", "!=") and (show(left) == show(right)) == (comparison == "==")
    try:
        value = float(right)
    except (TypeError, ValueError):
        return False
    if comparison == "~":
        return round(float(left), len(wanted.partition(".")[2])) == value
    return bool(_COMPARISONS[comparison](round(float(left), 9), round(value, 9)))
