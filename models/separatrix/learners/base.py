"""What a learner declares and does."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from enum import Flag, StrEnum, auto
from functools import cache
from types import MappingProxyType
from typing import ClassVar, Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from separatrix.arrays import Floats, Integers, blocks
from separatrix.errors import SettingError
from separatrix.features import BASIS_PARAMETERS
from separatrix.learners.shared_settings import COMMON, START, multiclass_parameter
from separatrix.notation import count, first_lines, number, vector
from separatrix.parameters import Parameter, Settings
from separatrix.problem import Problem
from separatrix.rules import Rule, cross_entropy, margins


class Status(StrEnum):
    RUNNING = "running"
    CONVERGED = "converged"
    STEP_LIMIT = "step-limit"
    NO_OPTIMUM = "no-optimum"
    DIVERGED = "diverged"

    def __repr__(self) -> str:
        return repr(self.value)


class Family(StrEnum):
    DISCRIMINANT = "Discriminant functions"
    DISCRIMINATIVE = "Discriminative models"
    GENERATIVE = "Generative models"


class Ability(Flag):
    JOINT = auto()  # trains K functions at once
    MISTAKE_DRIVEN = auto()  # each step learns from one point, which the user may pick
    POINT_LOSS = auto()  # its loss is a sum over the points' margins, so it has a landscape
    START = auto()  # takes a guess at w and b as its step 0
    DUAL = auto()  # has a weight α for each point
    GRAM = auto()  # works through a Gram matrix
    MARGIN = auto()  # y = ±1 are margin lines
    PROBABILITIES = auto()  # the softmax of its scores is p(class | x)
    DENSITIES = auto()  # models each class as a Gaussian
    THRESHOLD = auto()  # finds a direction, then a threshold along it
    MEANS = auto()  # is built from the class means
    SCATTER = auto()  # and from the scatter about them


class Explanation(NamedTuple):
    title: str
    formula: str  # LaTeX; fixed text, never a user's
    lines: list[str]  # the same rule with this step's numbers, as plain text


class State(Protocol):
    """Any immutable value that determines the next step."""

    @property
    def status(self) -> Status: ...


StateT = TypeVar("StateT", bound=State)
# The training points' scores, a block at a time: all at once would outgrow the cache.
Scored = Iterator[tuple[slice, Floats]]


class Learner(ABC, Generic[StateT]):
    title: ClassVar[str]
    summary: ClassVar[str]
    family: ClassVar[Family] = Family.DISCRIMINANT
    parameters: ClassVar[tuple[Parameter, ...]] = ()
    abilities: Ability
    loss_name = ""
    stages: tuple[str, ...] = ()  # the names of its steps, if they are those of a derivation

    def __init__(
        self, problem: Problem, settings: Settings, picks: Mapping[int, int] = MappingProxyType({})
    ) -> None:
        self.problem = problem
        self.settings = settings
        self.picks = picks

    @classmethod
    @cache
    def all_parameters(cls) -> tuple[Parameter, ...]:
        multiclass = multiclass_parameter(Ability.JOINT in cls.abilities)
        start = (START,) if Ability.START in cls.abilities else ()
        return (*cls.parameters, *BASIS_PARAMETERS, multiclass, *start, *COMMON)

    @classmethod
    def standardises(cls, settings: Settings) -> bool:
        """Whether the inputs are standardised before the basis is applied."""
        return bool(settings.get("standardise"))

    @property
    def has_weights(self) -> bool:
        """Whether its scores are linear in the features."""
        return True

    @property
    def function_count(self) -> int:
        return self.problem.function_count

    @abstractmethod
    def start(self) -> StateT: ...

    @abstractmethod
    def step(self, state: StateT) -> StateT: ...

    @abstractmethod
    def rule(self, state: StateT) -> Rule | None: ...

    @abstractmethod
    def explain(self, before: StateT | None, state: StateT) -> Explanation: ...

    def outcome(self, state: StateT) -> str:
        """Why training converged, or has no optimum."""
        return "Solved in closed form." if self.stages else "Converged."

    def notes(self, state: StateT) -> list[str]:
        return []

    def working_rule(self, state: StateT) -> Rule | None:
        """The rule being trained, if it is not the one reported."""
        return None

    def alpha(self, state: StateT) -> Floats | None:
        return None

    def bias(self, state: StateT) -> Floats | None:
        """The bias of a rule that has no weights."""
        return None

    def training_scores(self, state: StateT, rule: Rule, points: slice) -> Floats:
        return rule.scores(self.problem.features[points])

    def scored(self, state: StateT, rule: Rule) -> Scored:
        for points in blocks(len(self.problem), 2 * self.function_count):
            yield points, self.training_scores(state, rule, points)

    def outputs(self, scores: Floats) -> Floats | None:
        """Each class's output or probability, one row a class."""
        return None

    def is_revealed(self, state: StateT, part: str) -> bool:
        """Whether the derivation has got as far as a part of the picture, such as "means"."""
        return True

    def point_loss(self, margins: Floats) -> Floats:
        """With the POINT_LOSS ability: each point's share of the loss."""
        raise NotImplementedError

    def penalty(self, weights: Floats) -> Floats:
        """The rest of the loss, for each row of weights."""
        return np.zeros(len(weights))

    def summed_loss(self, scores: Floats, labels: Integers) -> float:
        """Some points' share of the loss."""
        if Ability.PROBABILITIES in self.abilities:
            return cross_entropy(scores, labels)
        return float(self.point_loss(margins(scores, labels)).sum())

    def loss(self, state: StateT, rule: Rule, scored: Scored) -> float | None:
        if not self.loss_name:
            return None
        rows, labels = rule.linear(), self.problem.labels
        penalty = 0.0 if rows is None else float(self.penalty(rows[:, :-1]).sum())
        return penalty + sum(self.summed_loss(scores, labels[points]) for points, scores in scored)

    def guess(self) -> Floats:
        """The rows (w, b) that the `start` setting asks for."""
        start, problem = self.settings.get("start", "zero"), self.problem
        shape = (problem.function_count, problem.width + 1)
        if start == "zero":
            return np.zeros(shape)
        if start == "random":
            return np.random.default_rng(self.settings["seed"]).uniform(-1, 1, shape).round(2)
        self.check_start(start)
        return problem.feature_map.from_data_units(np.resize(start, shape))

    def check_start(self, start: Sequence[float]) -> None:
        width = self.problem.width
        if len(start) not in (width + 1, self.problem.function_count * (width + 1)):
            raise SettingError(
                f"start has {len(start)} numbers, but needs {width + 1}: "
                f"{count(width, 'weight')} and then the bias."
            )

    def describe(self, coefficients: Floats, most: int = 4) -> list[str]:
        """Lines that give rows (w, b) in the data's units."""
        rows = self.problem.feature_map.to_data_units(coefficients)
        digits = 5 if rows.size <= 9 else 3
        names = [""] if len(rows) == 1 else [f"{name}: " for name in self.problem.class_names]
        lines = (
            f"{name}w = {vector(row[:-1], digits)},  b = {number(row[-1], digits)}"
            for name, row in zip(names, rows, strict=True)
        )
        return first_lines(lines, len(rows), most)


class UnitFreeLearner(Learner[StateT]):
    """A learner whose answer is the same in any units."""

    @classmethod
    def standardises(cls, settings: Settings) -> bool:
        # Powers of inputs far from zero lose their digits; powers of centred ones do not.
        return bool(settings["basis"] != "linear")

    def redundancy_notes(self) -> list[str]:
        redundant = self.problem.moments.redundant
        if not redundant:
            return []
        return [
            f"The points vary in only {self.problem.width - redundant} of "
            f"{count(self.problem.width, 'dimension')}; the rest are given no weight."
        ]
