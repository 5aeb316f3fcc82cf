"""One moment of a run. Its figures are computed when first asked for."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from separatrix.arrays import Floats, Integers, Mask, take_rows
from separatrix.cached import cached_property
from separatrix.classifier import Classifier
from separatrix.coordinates import as_points, unusable_coordinate
from separatrix.dataset import Dataset
from separatrix.errors import DataError
from separatrix.history import History
from separatrix.labels import label_array
from separatrix.learners.base import Ability, Explanation, Learner, Scored, Status
from separatrix.learners.committee import CommitteeLearner
from separatrix.learners.member import Members
from separatrix.notation import count, linear_form
from separatrix.problem import LOST_DIGITS, Problem
from separatrix.rules import UNDECIDED
from separatrix.scene import Scene


@dataclass(frozen=True, eq=False)
class Setup:
    """What all the frames of one run share."""

    scene: Scene
    problem: Problem
    classes: Integers  # the dataset's classes that have training points
    learner: Learner[Any]

    @classmethod
    def of(cls, scene: Scene, known: Members) -> "Setup":
        kind, settings = scene.method.learner, scene.method.settings
        problem, classes = Problem.of(scene.dataset, settings, kind.standardises(settings))
        if problem.is_binary or settings["multiclass"] == "joint":
            return cls(scene, problem, classes, kind(problem, settings, scene.picks))
        return cls(scene, problem, classes, CommitteeLearner(kind, problem, settings, known))

    @property
    def reusable(self) -> Members:
        """The work that the run after an edit may not have to do again."""
        return self.learner.kept if isinstance(self.learner, CommitteeLearner) else {}

    def can(self, ability: Ability) -> bool:
        return ability in self.learner.abilities

    @cached_property
    def plain_problem(self) -> Problem:
        """The training points themselves, whatever features the learner uses."""
        if self.problem.feature_map.is_identity:
            return self.problem
        return Problem.of(self.scene.dataset, {"basis": "linear"}, standardise=False)[0]

    @cached_property
    def feature_names(self) -> tuple[str, ...]:
        return self.problem.feature_map.names(self.scene.dataset.feature_names)

    @cached_property
    def function_names(self) -> tuple[str, ...]:
        if isinstance(self.learner, CommitteeLearner):
            return self.learner.member_names
        names = self.problem.class_names
        return (f"{names[1]} against {names[0]}",) if self.problem.is_binary else names


@dataclass(frozen=True, eq=False, repr=False)
class Frame:
    setup: Setup
    history: History[Any]
    step: int
    state: Any
    _decided: list[Integers] = field(default_factory=list, init=False)

    def __repr__(self) -> str:
        return f"<Frame at step {self.step}: {self.status}>"

    @property
    def dataset(self) -> Dataset:
        return self.setup.scene.dataset

    @property
    def learner(self) -> Learner[Any]:
        return self.setup.learner

    @property
    def status(self) -> Status:
        status: Status = self.state.status
        at_limit = self.step >= self.setup.scene.method.settings["steps"]
        return Status.STEP_LIMIT if status is Status.RUNNING and at_limit else status

    @cached_property
    def previous(self) -> "Frame | None":
        if not self.step:
            return None
        return Frame(self.setup, self.history, *self.history.approach(self.step - 1, reader="back"))

    @cached_property
    def classifier(self) -> Classifier | None:
        """None while the method has not got as far as a decision rule."""
        rule = self.learner.rule(self.state)
        feature_map = self.setup.problem.feature_map
        return None if rule is None else Classifier(rule, feature_map, self.setup.classes)

    @cached_property
    def working_classifier(self) -> Classifier | None:
        """The one being trained, which differs from the one reported only with a pocket."""
        rule = self.learner.working_rule(self.state)
        if rule is None:
            return self.classifier
        return Classifier(rule, self.setup.problem.feature_map, self.setup.classes)

    @property
    def coefficients(self) -> Floats | None:
        return None if self.classifier is None else self.classifier.coefficients

    @property
    def weights(self) -> Floats | None:
        return None if self.coefficients is None else self.coefficients[:, :-1].copy()

    @property
    def bias(self) -> Floats | None:
        if self.coefficients is None:
            return self.learner.bias(self.state)
        return self.coefficients[:, -1].copy()

    @cached_property
    def alpha(self) -> Floats | None:
        """Dual weights: one row for each function, one column for each of the dataset's points."""
        alpha, rows = self.learner.alpha(self.state), self.setup.problem.rows
        return alpha if alpha is None else _spread(alpha, rows, len(self.dataset))

    @property
    def point(self) -> int | None:
        """The dataset row that this step learnt from."""
        point = getattr(self.state, "point", None)
        return None if point is None else self.setup.problem.dataset_row(point)

    @cached_property
    def training_scores(self) -> Floats | None:
        if self.classifier is None:
            return None
        with np.errstate(over="ignore", invalid="ignore"):
            return self.learner.training_scores(self.state, self.classifier.rule, slice(None))

    def _scored(self, classifier: Classifier) -> Scored:
        """Whoever goes through all the scores leaves the decisions behind, to save a pass."""
        decisions = np.empty(len(self.setup.problem), np.int8)
        for points, scores in self.learner.scored(self.state, classifier.rule):
            decisions[points] = classifier.decide(scores)
            yield points, scores
        self._decided.append(decisions)

    @cached_property
    def decisions(self) -> Integers:
        """Each point's predicted class, or UNDECIDED."""
        dataset, rows = self.dataset, self.setup.problem.rows
        if self.classifier is None:
            return np.full(len(dataset), UNDECIDED, np.int8)
        if not self._decided:
            with np.errstate(over="ignore", invalid="ignore"):
                deque(self._scored(self.classifier), maxlen=0)
        decisions = _spread(self._decided[0], rows, len(dataset))
        if rows is not None:
            held_out = np.flatnonzero(dataset.held_out)
            decisions[held_out] = self.classifier.predict(take_rows(dataset.points, held_out))
        return decisions

    @cached_property
    def wrong(self) -> Mask:
        wrong: Mask = self.decisions != self.dataset.labels
        return wrong

    @cached_property
    def test_errors(self) -> int | None:
        if not self.dataset.held_out_count:
            return None
        return int(np.count_nonzero(self.wrong & self.dataset.held_out))

    @cached_property
    def train_errors(self) -> int:
        return int(np.count_nonzero(self.wrong)) - (self.test_errors or 0)

    @cached_property
    def loss(self) -> float | None:
        if (classifier := self.classifier) is None:
            return None
        with np.errstate(over="ignore", invalid="ignore"):
            return self.learner.loss(self.state, classifier.rule, self._scored(classifier))

    @cached_property
    def explanation(self) -> Explanation:
        before = None if self.previous is None else self.previous.state
        with np.errstate(all="ignore"):
            return self.learner.explain(before, self.state)

    @property
    def equation(self) -> str | None:
        """y = w·φ + b written out, where there is one function with weights."""
        if self.coefficients is None or len(self.coefficients) > 1:
            return None
        row = self.coefficients[0]
        return "y = " + linear_form(row[:-1], float(row[-1]), self.setup.feature_names)

    @property
    def outcome(self) -> str:
        """Why training ended, in a sentence; empty while it runs."""
        if self.status is Status.RUNNING:
            return ""
        if self.status is Status.STEP_LIMIT:
            return f"Stopped at the limit of {count(self.step, 'step')}."
        if self.status is Status.DIVERGED:
            return "Diverged: the rate is too large. This is the last finite step."
        return self.learner.outcome(self.state)

    @property
    def notes(self) -> list[str]:
        """Whatever was assumed, left out or regularised."""
        return self.setup.scene.method.idle_settings + self.data_notes

    @property
    def data_notes(self) -> list[str]:
        """The notes that the points gave rise to."""
        notes = [
            f"Class {name} has no training points and is left out."
            for name in self.dataset.class_names
            if name not in self.setup.problem.class_names
        ]
        notes += [LOST_DIGITS] * self.setup.problem.has_lost_digits
        return notes + self.learner.notes(self.state)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The caller's own labels for these points; None where the classifier is undecided."""
        points, dimension = as_points(X), self.dataset.dimension
        if np.ndim(X) == 1 and dimension > 1:
            points = points.T
        if points.shape[1] != dimension:
            raise DataError(f"X has {count(points.shape[1], 'feature')}; expected {dimension}.")
        columns = list(getattr(X, "columns", ()))
        if set(columns) == set(self.dataset.feature_names):
            points = points[:, [columns.index(name) for name in self.dataset.feature_names]]
        if not np.isfinite(points).all():
            raise unusable_coordinate(points)
        if self.classifier is None:
            return np.full(len(points), None)
        decisions = self.classifier.predict(points)
        labels = [kind.label for kind in self.dataset.classes]
        return label_array([*labels, None] if UNDECIDED in decisions else labels)[decisions]


def _spread(values: NDArray[Any], rows: Integers | None, length: int) -> NDArray[Any]:
    """Place values for the training points at their rows in the dataset."""
    if rows is None:
        return values
    spread = np.zeros((*values.shape[:-1], length), values.dtype)
    spread[..., rows] = values
    return spread
