"""Parameters declared as data. Forms, validation and the docs' tables all come from these."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from separatrix.errors import SettingError
from separatrix.notation import listing

Settings = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Parameter:
    name: str
    label: str
    help: str
    default: Any
    rare: bool = False  # folded away in the form
    needs: tuple[str, ...] = ()  # (another parameter, *the values of it under which this applies)
    many_classes_only: bool = False
    two_sided_only: bool = False  # of no use to K joint functions

    def applies(self, settings: Settings) -> bool:
        return not self.needs or settings[self.needs[0]] in self.needs[1:]

    def matters(self, settings: Settings, classes: int) -> bool:
        if classes <= 2:
            return self.applies(settings) and not self.many_classes_only
        joint = settings["multiclass"] == "joint"
        return self.applies(settings) and not (self.two_sided_only and joint)

    def parse(self, value: Any) -> Any:
        """The canonical form of a Python value or of typed text."""
        try:
            return self._convert(value)
        except (TypeError, ValueError, LookupError, OverflowError):
            raise SettingError(f"{self.name} must be {self.accepts}, not {value!r}.") from None

    @property
    def accepts(self) -> str:
        raise NotImplementedError

    def _convert(self, value: Any) -> Any:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Choice(Parameter):
    options: Mapping[str, str]  # value -> title

    @property
    def accepts(self) -> str:
        return f"one of {listing(self.options)}"

    def _convert(self, value: Any) -> str:
        if value not in self.options:
            raise ValueError(value)
        return str(value)


@dataclass(frozen=True, kw_only=True)
class Switch(Parameter):
    @property
    def accepts(self) -> str:
        return "true or false"

    def _convert(self, value: Any) -> bool:
        return bool(["false", "true", "no", "yes", "0", "1"].index(str(value).lower()) % 2)


@dataclass(frozen=True, kw_only=True)
class Whole(Parameter):
    """A whole number. A default of None stands for "auto"."""

    low: int
    high: int

    @property
    def accepts(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def _convert(self, value: Any) -> int | None:
        if self.default is None and value in (None, "auto", ""):
            return None
        amount = to_float(value)
        if not (amount.is_integer() and self.low <= amount <= self.high):
            raise ValueError(value)
        return int(amount)


@dataclass(frozen=True, kw_only=True)
class Real(Parameter):
    """A real number. A default of None stands for "auto"."""

    allowed: Callable[[float], bool] = lambda amount: 0 < amount < math.inf
    described: str = "a positive number"

    @property
    def accepts(self) -> str:
        return self.described + (", or auto" if self.default is None else "")

    def _convert(self, value: Any) -> float | None:
        if self.default is None and value in (None, "auto", ""):
            return None
        amount = to_float(value)
        if not self.allowed(amount):
            raise ValueError(value)
        return amount


@dataclass(frozen=True, kw_only=True)
class Start(Parameter):
    """A named start, or the weights followed by the bias."""

    @property
    def accepts(self) -> str:
        return "zero, random, or the weights and then the bias, as in 1,-2,0.5"

    def _convert(self, value: Any) -> str | tuple[float, ...]:
        if isinstance(value, str):
            if value in ("zero", "random"):
                return value
            value = value.strip("()[] ").replace(",", " ").split()
        numbers = tuple(to_float(item) for item in value)
        if len(numbers) < 2 or not (np.abs(numbers) <= 1e100).all():
            raise ValueError(value)
        return numbers


def to_float(value: Any) -> float:
    """Read a number, also with the minus and infinity signs that the product prints."""
    if isinstance(value, str):
        value = value.replace("−", "-").replace("∞", "inf")
    return float(value)


def show(value: Any) -> str:
    """A setting as the user would type it."""
    if isinstance(value, tuple):
        return ", ".join(map(show, value))
    if isinstance(value, float):
        return f"{value:.12g}"
    return "auto" if value is None else str(value).lower()


def resolve(parameters: Sequence[Parameter], given: Settings, owner: str) -> dict[str, Any]:
    """Check the given settings and fill in the defaults."""
    settings = {parameter.name: parameter.default for parameter in parameters}
    for name in given:
        if name not in settings:
            raise SettingError(
                f"{owner} has no parameter {name!r}. Its parameters: {listing(settings, 99)}."
            )
    settings.update({p.name: p.parse(given[p.name]) for p in parameters if p.name in given})
    return settings
