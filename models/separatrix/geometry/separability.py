"""Whether a hyperplane parts two classes, decided by linear programming, with the evidence."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from separatrix.arrays import Floats, Integers, even_sample
from separatrix.errors import LimitError
from separatrix.features import FeatureMap, standardisation
from separatrix.progress import stop_if_asked
from separatrix.rules import margins

_EPSILON = float(np.finfo(float).eps)


class Separation(NamedTuple):
    """Exactly one of the two is present."""

    planes: Floats | None = None  # rows (w, b) under which every margin is at least 1
    mixture: tuple[Integers, Floats] | None = None  # points, and weights that mix to a shared one


def separating_plane(features: Floats, labels: Integers) -> Floats | None:
    planes = separate(features, labels, 2).planes
    return None if planes is None else planes[0]


def separate(features: Floats, labels: Integers, classes: int) -> Separation:
    """Find linear functions that give every point its own class, or proof that there are none."""
    centre, scale = standardisation(features)
    coordinates = FeatureMap(features.shape[1], centre, scale)
    points = coordinates(features)
    # The points themselves are only known to within their last digit.
    blur = np.append(np.abs(centre) * points.any(axis=0) / scale + 4, 4)
    noise = np.tile(8 * _EPSILON * blur, 1 if classes == 2 else classes)
    found = _by_working_set(points, labels, classes, lambda rows: _widest_direction(rows, noise), 0)
    if found.planes is None:
        return found
    lead = margins(_scores(found.planes, points), labels).min()
    return Separation(coordinates.to_data_units(found.planes / lead))


def mistake_bound(features: Floats, labels: Integers, classes: int) -> float | None:
    """Novikoff's (R/γ)² for separable points; None if double precision cannot find γ."""
    planes = _by_working_set(features, labels, classes, _shortest_weights, 1 - 1e-9).planes
    if planes is None or not (lead := margins(_scores(planes, features), labels).min()) > 0.5:
        return None
    radius_squared = np.einsum("ij,ij->i", features, features).max() + 1
    # With K functions an update changes two of them, which doubles its squared length.
    return float(min(classes - 1, 2) * radius_squared * (planes**2).sum() / lead**2)


def first_clash(points: Floats, labels: Integers) -> int | None:
    """A point that lies exactly on one of another class, if there is any."""
    order = np.lexsort(points.T)
    twins = (points[order[1:]] == points[order[:-1]]).all(axis=1)
    clashes = np.flatnonzero(twins & (labels[order[1:]] != labels[order[:-1]]))
    return int(order[clashes[0]]) if len(clashes) else None


def _by_working_set(
    points: Floats,
    labels: Integers,
    classes: int,
    solve: Callable[[Floats], tuple[Floats | None, Floats]],
    enough: float,
) -> Separation:
    """Solve for a few points, add those that the answer fails worst, and repeat."""
    functions = 1 if classes == 2 else classes
    batch = 50 + 4 * functions * (points.shape[1] + 1)
    chosen = even_sample(len(labels), batch)
    rivals = (labels[chosen] + 1) % classes
    while True:
        stop_if_asked()
        solution, mixture = solve(_constraints(points[chosen], labels[chosen], rivals, functions))
        if solution is None:
            return Separation(mixture=(chosen, mixture))
        planes = solution.reshape(functions, -1)
        scores = _scores(planes, points)
        leads = margins(scores, labels)
        failed = np.flatnonzero(leads <= enough)
        failed = failed[np.argsort(leads[failed])[:batch]]
        others = np.arange(functions)[:, None] != labels[failed]
        beaten_by = (
            np.where(others, scores[:, failed], -np.inf).argmax(axis=0)
            if classes > 2
            else 1 - labels[failed]
        )
        new = ~np.isin(failed * classes + beaten_by, chosen * classes + rivals)
        if not new.any():
            return Separation(planes)
        chosen, rivals = np.append(chosen, failed[new]), np.append(rivals, beaten_by[new])


def _scores(planes: Floats, points: Floats) -> Floats:
    return planes[:, :-1] @ points.T + planes[:, -1:]


def _constraints(points: Floats, labels: Integers, rivals: Integers, functions: int) -> Floats:
    """Rows z such that z·w̃ is a point's lead over its rival."""
    augmented = np.column_stack([points, np.ones(len(points))])
    if functions == 1:
        rows: Floats = augmented * (2.0 * labels - 1)[:, None]
        return rows
    signs = np.eye(functions)[labels] - np.eye(functions)[rivals]
    stacked: Floats = (signs[:, :, None] * augmented[:, None, :]).reshape(len(points), -1)
    return stacked


def _widest_direction(rows: Floats, noise: Floats) -> tuple[Floats | None, Floats]:
    """Find w with rows·w > 0, or else weights that mix the rows to zero. One always exists.

    The solver works to about 1e-9. Where its answer is not borne out in full precision, the gap
    is thinner than that: magnify the space across the rows that decide it, and ask again.
    """

    def balances(mixture: Floats) -> bool:
        return bool((np.abs(mixture @ rows) <= noise * np.sqrt(rows.shape[1] + 1)).all())

    # Where the classes plainly overlap, the simplex method is at its slowest and this is quick.
    axes, lengths, _ = np.linalg.svd(rows, full_matrices=False)
    quick = _nearest_mixture(axes[:, lengths > _EPSILON * len(rows) * lengths[0]])
    if quick is not None and quick.sum() > 0.5 and balances(quick):
        return None, quick
    mixture = np.full(len(rows), 1 / len(rows))
    narrow, answered = None, False
    for floor in (1.0, 1e-5, 1e-6, 1e-7):
        deciding = np.sqrt(mixture[mixture > 0])[:, None] * rows[mixture > 0]
        _, lengths, axes = np.linalg.svd(deciding, full_matrices=floor < 1)
        lengths = np.pad(lengths, (0, len(axes) - len(lengths)))
        lens = axes.T / np.maximum(lengths, floor * lengths[0])
        if (answer := _greatest_least_lead(rows @ lens)) is None:
            continue
        direction, mixture, answered = lens @ answer[0], answer[1], True
        if (rows @ direction).min() > noise @ np.abs(direction):
            return direction, mixture
        if (rows @ direction).min() > noise.min() * np.abs(direction).sum():
            narrow = direction  # it stands, unless the blur can close its gap
        used = np.flatnonzero(mixture)
        if (weights := _nearest_mixture(rows[used])) is not None:
            mixture[used] = weights
        if balances(mixture):
            return None, mixture
    if not answered:
        raise LimitError("These features are too nearly dependent to decide separability.")
    return narrow, mixture


def _greatest_least_lead(rows: Floats) -> tuple[Floats, Floats] | None:
    """The w in the unit cube with the largest min(rows·w), and the rows' shares in holding it."""
    from scipy.optimize import linprog

    # Where every row is tight at w = 0 the simplex method can circle for ever, so it is cut off.
    for method in ("highs-ds", "highs-ipm"):
        stop_if_asked()
        answer = linprog(
            np.append(np.zeros(rows.shape[1]), -1),
            A_ub=np.column_stack([-rows, np.ones(len(rows))]),
            b_ub=np.zeros(len(rows)),
            bounds=[(-1, 1)] * rows.shape[1] + [(None, None)],
            method=method,
            options={
                "primal_feasibility_tolerance": 1e-9,
                "dual_feasibility_tolerance": 1e-9,
                "maxiter": 200 + 25 * rows.shape[1],
            },
        )
        if answer.status == 0 and answer.x is not None:
            return answer.x[:-1], np.maximum(-answer.ineqlin.marginals, 0)
    return None


def _nearest_mixture(rows: Floats) -> Floats | None:
    """Weights of at least 0, and nearly of sum 1, that mix the rows to the shortest vector."""
    from scipy.optimize import nnls

    system = np.vstack([rows.T, np.ones(len(rows))])
    try:
        weights: Floats = nnls(system, np.eye(len(system))[-1], maxiter=50 * max(system.shape))[0]
    except RuntimeError:  # it did not settle
        return None
    return weights


def _shortest_weights(rows: Floats) -> tuple[Floats | None, Floats]:
    """The shortest w with rows·w ≥ 1, by Lawson and Hanson's least-distance programming."""
    if (weights := _nearest_mixture(rows)) is None:
        return None, np.zeros(len(rows))
    tight = rows[weights > 0]
    return np.asarray(np.linalg.lstsq(tight, np.ones(len(tight)), rcond=1e-30)[0], float), weights
