"""The whole experiment as one value: the unit of undo, saving, lessons and the command line."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from separatrix.cached import cached_property
from separatrix.dataset import Dataset
from separatrix.learners import learner_named
from separatrix.learners.base import Learner
from separatrix.parameters import Settings, resolve, show

MOST_PINNED = 6
# These describe the problem more than the learner, so they survive a change of classifier.
_SHARED_SETTINGS = ("basis", "degree", "bumps", "seed")


@dataclass(frozen=True)
class Method:
    """A classifier and the settings that were given for it."""

    classifier: str = "perceptron"
    given: Settings = field(default_factory=dict)

    def __post_init__(self) -> None:
        checked = self.settings
        object.__setattr__(self, "given", {name: checked[name] for name in self.given})

    @property
    def learner(self) -> type[Learner[Any]]:
        return learner_named(self.classifier)

    @cached_property
    def settings(self) -> Settings:
        """Every setting, checked, with defaults filled in."""
        return resolve(self.learner.all_parameters(), self.given, self.classifier)

    @property
    def changed(self) -> Settings:
        """The settings that apply and differ from their defaults."""
        return {
            parameter.name: self.settings[parameter.name]
            for parameter in self.learner.all_parameters()
            if self.settings[parameter.name] != parameter.default
            and parameter.applies(self.settings)
        }

    @property
    def idle_settings(self) -> list[str]:
        """A sentence on each setting that was given but does not apply."""
        return [
            f"{p.name} has no effect unless {p.needs[0]} is {' or '.join(map(str, p.needs[1:]))}."
            for p in self.learner.all_parameters()
            if self.settings[p.name] != p.default and not p.applies(self.settings)
        ]

    @property
    def title(self) -> str:
        """The classifier's name, with the settings that tell it from its default."""
        changed = ", ".join(f"{name} = {show(value)}" for name, value in self.changed.items())
        return self.learner.title + (f" ({changed})" if changed else "")

    def with_settings(self, **settings: Any) -> Self:
        return type(self)(self.classifier, {**self.given, **settings})

    def with_classifier(self, classifier: str) -> Self:
        shared = {name: self.given[name] for name in _SHARED_SETTINGS if name in self.given}
        return type(self)(classifier, shared)


@dataclass(frozen=True, eq=False)
class Scene:
    dataset: Dataset
    method: Method = field(default_factory=Method)
    pinned: tuple[Method, ...] = ()  # other methods, trained beside it for comparison
    picks: Mapping[int, int] = field(default_factory=dict)  # step -> the row to learn from

    def with_dataset(self, dataset: Dataset) -> Self:
        """An edit of the points. Picks name rows, so they go when rows do."""
        picks = self.picks if len(dataset) >= len(self.dataset) else {}
        return replace(self, dataset=dataset, picks=picks)

    def with_method(self, method: Method) -> Self:
        """Typed weights belong to one basis, so they go when it changes."""
        same_start = method.settings.get("start") == self.method.settings.get("start")
        if same_start and any(
            method.settings[name] != self.method.settings[name]
            for name in ("basis", "degree", "bumps")
        ):
            method = _without_typed_start(method)
        return replace(self, method=method, picks={})

    def matches(self, other: "Scene") -> bool:
        """Whether saving either would keep the same work."""
        ours, theirs = self.dataset, other.dataset
        return (
            [(m.classifier, m.settings) for m in (self.method, *self.pinned)]
            == [(m.classifier, m.settings) for m in (other.method, *other.pinned)]
            and self.picks == other.picks
            and (ours is theirs or ours.matches(theirs))
        )

    def with_data(self, dataset: Dataset) -> Self:
        """Start afresh on other data, with the same classifiers."""
        pinned = tuple(map(_without_typed_start, self.pinned))
        return type(self)(dataset, _without_typed_start(self.method), pinned)

    def with_pick(self, step: int, row: int) -> Self:
        """Learn from this row after this step. Later picks belonged to another future."""
        earlier = {when: picked for when, picked in self.picks.items() if when < step}
        return replace(self, picks={**earlier, step: row})


def _without_typed_start(method: Method) -> Method:
    typed = isinstance(method.settings.get("start"), tuple)
    return method.with_settings(start="zero") if typed else method
