"""The separability verdict on a run's training points, in the features it uses."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from separatrix.arrays import Floats
from separatrix.cached import cached_on_argument
from separatrix.classifier import Classifier
from separatrix.errors import LimitError
from separatrix.features import Polynomial, build_feature_map
from separatrix.frame import Setup
from separatrix.geometry.separability import first_clash, mistake_bound, separate
from separatrix.notation import number
from separatrix.problem import Problem
from separatrix.rules import LinearRule

# The linear programs take seconds beyond this many unknowns.
MOST_UNKNOWNS = 250


@dataclass(frozen=True, eq=False)
class Verdict:
    separable: bool | None  # None where it was not computed
    sentence: str
    bound: float | None = None  # (R/γ)²
    separator: Classifier | None = None
    shared_point: Floats | None = None  # inside two classes' hulls, in the data's units


@cached_on_argument
def judge(setup: Setup) -> Verdict:
    try:
        return _judge(setup)
    except LimitError as error:
        return Verdict(None, str(error))


def _judge(setup: Setup) -> Verdict:
    problem, settings = setup.problem, setup.scene.method.settings
    if isinstance(problem.feature_map, Polynomial):  # the same functions, with all their digits
        problem = Problem.of(setup.scene.dataset, settings, standardise=True)[0]
    features, labels, classes = problem.features, problem.labels, problem.class_count
    kernel = settings.get("kernel", "linear")
    if kernel == "gaussian":
        return _judge_distinctness(setup)
    too_large = Verdict(None, f"Separability is decided for up to {MOST_UNKNOWNS} weights.")
    if kernel == "polynomial":
        basis = {"basis": "polynomial", "degree": settings["power"]}
        try:
            features = build_feature_map(features, basis, standardise=True)(features)
        except LimitError:
            return too_large
    if min(features.shape) > MOST_UNKNOWNS:
        return too_large
    straight = kernel == "linear" and problem.feature_map.is_linear
    where = "" if straight else " in these features"

    # K functions part every pair of classes, so one overlapping pair settles the matter.
    for first, second in combinations(range(classes), 2):
        pair = np.flatnonzero((labels == first) | (labels == second))
        sides = (labels[pair] == second).view(np.int8)
        found = separate(features if classes == 2 else features[pair], sides, 2)
        if found.mixture is not None:
            chosen, weights = found.mixture
            points = setup.scene.dataset.points[[problem.dataset_row(p) for p in pair[chosen]]]
            names = f"{problem.class_names[first]} and {problem.class_names[second]}"
            return Verdict(
                False,
                f"Not separable{where}: the convex hulls of {names} share a point.",
                shared_point=np.average(points, axis=0, weights=weights) if straight else None,
            )
    if classes > 2:
        if classes * min(features.shape) > MOST_UNKNOWNS:
            return too_large
        found = separate(features, labels, classes)
    if found.planes is None:
        return Verdict(
            False, f"Each pair is separable{where}, but no {classes} functions part all."
        )
    if kernel != "linear":
        return Verdict(True, f"Separable{where}.")
    separator = Classifier(LinearRule(found.planes), problem.feature_map, setup.classes)
    return Verdict(
        True,
        f"Separable{where}.",
        mistake_bound(setup.problem.features, labels, classes),
        separator,
    )


def bound_sentence(verdict: Verdict, setup: Setup, updates: int) -> str:
    """The updates so far against Novikoff's bound, which holds from a zero start."""
    if verdict.bound is None or setup.scene.method.settings.get("start", "zero") != "zero":
        return ""
    return f"{updates:,} of at most (R/γ)² = {number(verdict.bound, 4)} updates."


def _judge_distinctness(setup: Setup) -> Verdict:
    """A Gaussian kernel parts any classes, unless two of them have a point in the same place."""
    clash = first_clash(setup.problem.features, setup.problem.labels)
    if clash is None:
        return Verdict(True, "Separable: a Gaussian kernel parts any distinct points.")
    point = setup.scene.dataset.points[setup.problem.dataset_row(clash)]
    return Verdict(False, "Not separable: two classes share a point.", shared_point=point)
