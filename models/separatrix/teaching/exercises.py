"""Problems with small whole-number points, drawn until one can be solved by hand."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np

from separatrix.errors import SettingError
from separatrix.notation import listing
from separatrix.run import Run, train

Points = list[tuple[int, int]]
MOST_UPDATES = 7


class Kind(NamedTuple):
    draw: Callable[[Random], tuple[Points, list[int]]]
    suits: Callable[[Run], bool]
    questions: tuple[str, ...]


def make_exercise(kind: str, seed: int) -> Run:
    """The solved run of a problem. Python guarantees `Random.random` for ever, so seeds keep."""
    if kind not in KINDS:
        raise SettingError(f"There is no exercise {kind!r}. Choose from {listing(KINDS)}.")
    random = Random(f"{kind} {seed}")
    while True:
        points, labels = KINDS[kind].draw(random)
        if len(set(points)) == len(points):
            run = train(points, labels, kind, steps=MOST_UPDATES)
            if run.status == "converged" and not run.notes and KINDS[kind].suits(run):
                return train(points, labels, kind)  # the solution should not mention the limit


def _point(random: Random, reach: int) -> tuple[int, int]:
    across, up = (int(random.random() * (2 * reach + 1)) - reach for _ in range(2))
    return across, up


def _balanced(random: Random, count: int, reach: int) -> Points:
    """Points that sum to zero, so that their mean is whole."""
    while True:
        points = [_point(random, reach) for _ in range(count - 1)]
        last = -sum(x for x, _ in points), -sum(y for _, y in points)
        if max(map(abs, last)) <= reach:
            return [*points, last]


def _scattered(random: Random) -> tuple[Points, list[int]]:
    return [_point(random, 4) for _ in range(4)], sorted(
        [1, 1, -1, -1], key=lambda _: random.random()
    )


def _two_groups(random: Random) -> tuple[Points, list[int]]:
    means = _point(random, 3), _point(random, 3)
    return [(x + a, y + b) for a, b in means for x, y in _balanced(random, 3, 2)], [-1] * 3 + [
        1
    ] * 3


def _centred(random: Random) -> tuple[Points, list[int]]:
    labels = [1, 1, -1, -1, 1 if random.random() < 0.5 else -1]
    return _balanced(random, 5, 4), sorted(labels, key=lambda _: random.random())


def _takes_a_few_updates(run: Run) -> bool:
    return run.steps >= 4 and len({frame.point for frame in run}) > 3


def _has_tidy_answer(run: Run) -> bool:
    """Weights of at most three decimals, neither of them zero, that get every point right."""
    rows = run.frame.coefficients
    assert rows is not None
    tidy = np.abs(rows - rows.round(3)).max() < 1e-9
    return bool(tidy and rows[0, :2].all() and not run.frame.train_errors)


_UPDATES = (
    "Start from zero with η = 1. Visit the points in order, going on after the last one used, and "
    "update on each mistake (t·y ≤ 0) until none is left."
)
_DRAW = "Draw the boundary and the weight vector."
KINDS = {
    "perceptron": Kind(
        _scattered,
        _takes_a_few_updates,
        (f"{_UPDATES} Give the point, w and b of each update.", _DRAW),
    ),
    "dual-perceptron": Kind(
        _scattered,
        _takes_a_few_updates,
        (
            "Write down the Gram matrix.",
            f"{_UPDATES} Give the point, α and b of each update.",
            "Recover w from α.",
            _DRAW,
        ),
    ),
    "fisher": Kind(
        _two_groups,
        _has_tidy_answer,
        (
            "Find the class means m₋ and m₊, and the within-class scatter S_W.",
            "Find Fisher's direction w = S_W⁻¹(m₊ − m₋), and J(w).",
            "Put the threshold midway between the projected means, and give b.",
            _DRAW,
        ),
    ),
    "least-squares": Kind(
        _centred,
        _has_tidy_answer,
        (
            "With rows x̃ = (1, x₁, x₂), write down X̃ᵀX̃ and X̃ᵀt.",
            "Solve the normal equations for b and w.",
            _DRAW,
        ),
    ),
}
