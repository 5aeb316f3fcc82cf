"""Seeded sample data, each made to show one thing."""

from collections.abc import Callable
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from separatrix.arrays import Floats, Integers
from separatrix.dataset import Dataset
from separatrix.errors import SettingError
from separatrix.limits import check_size
from separatrix.notation import listing

DEFAULT_SIZE, DEFAULT_NOISE = 40, 1.0


class Sample(NamedTuple):
    title: str
    summary: str
    classes: int
    place: Callable[[Generator, Integers, float], Floats]  # (generator, labels, noise) -> points


def make_sample(
    name: str, size: int = DEFAULT_SIZE, noise: float = DEFAULT_NOISE, seed: int = 0
) -> Dataset:
    """Coordinates have two decimals, so that every step can be checked by hand."""
    if name == "textbook":
        return Dataset.from_codes([(3, 3), (4, 3), (1, 1)], [1, 1, 0], ("A", "B"))
    if name not in SAMPLES:
        raise SettingError(f"There is no sample {name!r}. Choose from {listing(SAMPLES, 99)}.")
    sample = SAMPLES[name]
    check_size(size, 2)
    labels = np.arange(max(size, sample.classes)) % sample.classes
    points = sample.place(np.random.default_rng(seed), labels, noise)
    decimals = 2 if size <= 2000 else 4
    return Dataset.from_codes(points.round(decimals), labels, ascii_uppercase[: sample.classes])


def _turned(across: Floats, along: Floats, degrees: float) -> Floats:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.column_stack([cos * across - sin * along, sin * across + cos * along])


def _blobs(centres: list[tuple[float, float]], spread: float) -> Callable[..., Floats]:
    def place(random: Generator, labels: Integers, noise: float) -> Floats:
        points: Floats = np.array(centres)[labels] + random.normal(
            0, spread * noise, (len(labels), 2)
        )
        return points

    return place


def _parted(gap: float, depth: float) -> Callable[..., Floats]:
    def place(random: Generator, labels: Integers, noise: float) -> Floats:
        across = (2 * labels - 1) * (gap + depth * noise * random.beta(1.3, 2.2, len(labels)))
        return _turned(across + 1.5, 7 * random.beta(2, 2, len(labels)) - 3.5, 35)

    return place


def _elongated(random: Generator, labels: Integers, noise: float) -> Floats:
    across, along = random.normal(size=(2, len(labels)))
    shift = np.outer(2 * labels - 1, (1.6, 0.2))
    return _turned(0.33 * noise * across, 1.9 * along, -52) + shift


def _outliers(random: Generator, labels: Integers, noise: float) -> Floats:
    points = _blobs([(-1.3, 1.3), (0.4, -0.4)], 0.42)(random, labels, noise)
    far = np.flatnonzero(labels)[-max(len(labels) // 8, 1) :]
    points[far] += (7.5, -3.5)
    return points


def _xor(random: Generator, labels: Integers, noise: float) -> Floats:
    corner = labels + 2 * (np.arange(len(labels)) // 2 % 2)
    return _blobs([(-2, 2), (2, 2), (2, -2), (-2, -2)], 0.6)(random, corner, noise)


def _rings(random: Generator, labels: Integers, noise: float) -> Floats:
    radius = np.where(labels, 1.3, 3.4) + random.normal(0, 0.25 * noise, len(labels))
    angle = 2 * np.pi * _evenly(random, len(labels))
    points: Floats = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return points


def _moons(random: Generator, labels: Integers, noise: float) -> Floats:
    angle = np.pi * _evenly(random, len(labels))
    arc = np.column_stack([3 * np.cos(angle) - 1.5, 3 * np.sin(angle) - 0.7])
    points: Floats = arc * (1 - 2 * labels)[:, None] + random.normal(0, 0.25 * noise, arc.shape)
    return points


def _evenly(random: Generator, count: int) -> Floats:
    """Numbers from 0 to 1 that leave no large gap, even when they are few."""
    return (np.arange(count) // 2 * 0.618034 + random.uniform(0, 0.04, count) + random.random()) % 1


def _circle(count: int, radius: float) -> list[tuple[float, float]]:
    angles = np.pi / 2 + 2 * np.pi * np.arange(count) / count
    return [(radius * np.cos(angle), radius * np.sin(angle)) for angle in angles]


_TWELVE = [(2.8 * (k % 4) - 4.2 + 0.7 * (k // 4 % 2), 2.6 - 2.6 * (k // 4)) for k in range(12)]
SAMPLES = {
    "separable": Sample("Separable", "Two classes with room between.", 2, _parted(0.35, 3.4)),
    "narrow": Sample("Narrow margin", "Separable, but only just.", 2, _parted(0.04, 1.7)),
    "overlapping": Sample(
        "Overlapping", "No line parts them.", 2, _blobs([(-1, -0.6), (1, 0.6)], 1.25)
    ),
    "elongated": Sample("Elongated", "The line through the means misleads.", 2, _elongated),
    "outliers": Sample("Outliers", "A few points far out on their own side.", 2, _outliers),
    "xor": Sample("XOR", "Opposite corners belong together.", 2, _xor),
    "rings": Sample("Rings", "One class surrounds the other.", 2, _rings),
    "moons": Sample("Moons", "Two arcs that interlock.", 2, _moons),
    "three-in-a-row": Sample(
        "Three in a row",
        "Least squares loses the middle class.",
        3,
        _blobs([(-3, -2.4), (0, 0), (3, 2.4)], 0.55),
    ),
    "three": Sample(
        "Three classes", "At the corners of a triangle.", 3, _blobs(_circle(3, 2.7), 0.65)
    ),
    "five": Sample("Five classes", "Around a circle.", 5, _blobs(_circle(5, 3.2), 0.6)),
    "twelve": Sample("Twelve classes", "In three rows.", 12, _blobs(_TWELVE, 0.42)),
}
