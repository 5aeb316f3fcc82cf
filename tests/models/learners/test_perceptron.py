from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron

from examples import TEXTBOOK, XOR, blobs
from separatrix import train
from separatrix.learners.visiting import ORDER
from separatrix.readings.update import effect
from separatrix.readings.verdict import judge
from separatrix.run import Run

small = st.integers(-5, 5)
labelled = st.lists(st.tuples(small, small, st.integers(0, 2)), min_size=3, max_size=9)
orders = st.sampled_from(list(ORDER.options))


def split(rows, classes=3):
    table = np.array(rows)
    assume(len(set(table[:, 2] % classes)) > 1)
    return table[:, :2], table[:, 2] % classes


def updated(run):
    return [frame.point + 1 for frame in run if frame.step]


def test_li_hang_examples_2_1_and_2_2():
    primal, dual = train(*TEXTBOOK), train(*TEXTBOOK, "dual-perceptron")
    assert updated(primal) == updated(dual) == [1, 3, 3, 3, 1, 3, 3]
    assert dual.alpha.tolist() == [[2, 0, 5]]
    assert dual.weights.tolist() == [[1, 1]] and dual.bias.tolist() == [-3]
    assert judge(primal.setup).bound == pytest.approx(117)


def test_the_orders_differ_as_they_should():
    X, y = [(-3, -1), (2, 0), (3, 3), (-2, 3)], [1, 1, -1, -1]
    assert updated(train(X, y, order="cycle")) == [1, 2, 4]
    assert updated(train(X, y, order="first-mistake")) == [1, 2, 2, 3, 2]
    for order in ("random", "random-mistake"):
        assert len({tuple(updated(train(X, y, order=order, seed=seed))) for seed in range(9)}) > 1


@pytest.mark.parametrize("form", ["perceptron", "dual-perceptron"])
@given(rows=labelled, rate=st.sampled_from(["1", "0.1", "0.3"]))
def test_decimal_ties_fall_as_they_do_on_paper(form, rows, rate):
    X, y = split(rows, 2)
    signed = [
        [Fraction(int(v) * (2 * int(t) - 1), 10) for v in (*x, 10)]
        for x, t in zip(X, y, strict=True)
    ]
    weights, expected = [0, 0, 0], []
    for visit in range(30 * len(y)):
        point = signed[visit % len(y)]
        if len(expected) < 30 and np.dot(weights, point) <= 0:
            weights = [w + Fraction(rate) * z for w, z in zip(weights, point, strict=True)]
            expected.append(visit % len(y) + 1)
    assert updated(train(X / 10, y, form, rate=rate, steps=30)) == expected


@given(labelled, orders)
def test_primal_equals_dual(rows, order):
    primal, dual = (
        train(*split(rows), form, order=order, steps=40)
        for form in ("perceptron", "dual-perceptron")
    )
    assert updated(primal) == updated(dual)
    assert np.array_equal(primal.frame.coefficients, dual.frame.coefficients)


@given(labelled, orders)
def test_updates_stay_within_the_bound_and_only_separable_points_converge(rows, order):
    run = train(*split(rows), order=order, steps=300)
    verdict = judge(run.setup)
    assert run.steps <= verdict.bound + 1e-6 if verdict.separable else run.status == "step-limit"


def test_cycling_matches_scikit_learn():
    X, y = blobs(2000, features=4, apart=4, seed=2)
    run, oracle = train(X, y), Perceptron(shuffle=False, tol=None, max_iter=200).fit(X, y)
    assert run.status == "converged"
    assert run.weights == pytest.approx(oracle.coef_) and run.bias == pytest.approx(
        oracle.intercept_
    )


def test_the_pocket_holds_the_best_weights_so_far():
    X, y = blobs(apart=0.5)
    errors = [frame.train_errors for frame in train(X, y, steps=80)]
    pocketed = [frame.train_errors for frame in train(X, y, steps=80, pocket=True)]
    assert pocketed == np.minimum.accumulate(errors).tolist() != errors


@pytest.mark.parametrize(
    "settings", [{"kernel": "gaussian"}, {"kernel": "polynomial"}, {"basis": "quadratic"}]
)
def test_xor_yields_to_kernels_and_features(settings):
    run = train(*XOR, "dual-perceptron", **settings)
    assert run.status == "converged" and run.predict(XOR[0]).tolist() == XOR[1]


def test_far_from_a_gaussian_kernels_points_the_nearer_still_wins():
    run = train([(0, 0), (1, 0)], [-1, 1], "dual-perceptron", kernel="gaussian", width=0.2)
    assert run.bias.tolist() == [0]
    assert run.predict([(-3, 0), (4, 0)]).tolist() == [-1, 1]


def test_standardising_rescues_bad_units_and_reports_in_the_datas_own():
    X, y = blobs(apart=6, seed=2)
    awkward = X * (1e-6, 1e7) + (0, 1e9)
    run = train(awkward, y, standardise=True)
    assert run.status == "converged"
    assert np.array_equal(awkward @ run.weights[0] + run.bias[0] > 0, y)


def test_a_picked_mistake_is_learnt_next():
    run = Run(train(*TEXTBOOK).scene.with_pick(0, 1))
    run.seek(1)
    assert run.weights.tolist() == [[4, 3]]


def test_the_effect_of_an_update():
    done = effect(train(*TEXTBOOK)[4])
    assert (done.mended.tolist(), done.broken.tolist()) == ([2], [0, 1])
    assert not done.counted_ties and effect(train(*TEXTBOOK)[1]).counted_ties


def test_a_rate_that_overflows_stops_at_a_finite_step():
    run = train(*TEXTBOOK, rate=1e308)
    assert run.status == "diverged" and np.isfinite(run.weights).all()


def test_a_weight_that_cancels_exactly_leaves_no_doubt_about_a_tiny_one():
    run = train([(1e-6, 1e7), (-1e-6, 1e7)], [1, 0])
    assert (run.status, run.steps) == ("converged", 2)


def test_the_verdict_in_a_polynomial_basis_survives_an_offset():
    run = train(np.array(XOR[0]) + 1e9, XOR[1], basis="quadratic", steps=5)
    assert judge(run.setup).separable is True and "lose their digits" in run.notes[0]
