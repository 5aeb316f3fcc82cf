import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from examples import TEXTBOOK, XOR, blobs, published
from separatrix import train


@pytest.mark.parametrize(
    ("size", "solver"), [(80, "newton"), (80, "gradient-descent"), (20_000, "newton")]
)
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("C", [np.inf, 0.1])
def test_logistic_regression_matches_scikit_learn(size, solver, classes, C):
    X, y = blobs(size, features=3, classes=classes, apart=0.5)
    run = train(X, y, "logistic", solver=solver, C=C)
    oracle = LogisticRegression(C=C, tol=1e-12, solver="newton-cg").fit(X, y)
    assert run.status == "converged"
    assert run.weights == pytest.approx(oracle.coef_, abs=1e-5)
    assert run.bias == pytest.approx(oracle.intercept_, abs=1e-5)


def test_logistic_regression_recovers_the_log_odds():
    run = train([0] * 4 + [1] * 4, [0, 0, 0, 1, 0, 1, 1, 1], "logistic")
    assert run.frame.coefficients[0] == pytest.approx([np.log(9), -np.log(3)], abs=1e-8)


@pytest.mark.parametrize(
    ("data", "errors"), [(TEXTBOOK, 0), (published("iris"), 2), (([0, 1, 1, 2], [0, 0, 1, 1]), 1)]
)
def test_wholly_or_partly_separable_points_have_no_optimum(data, errors):
    run = train(*data, "logistic")
    assert (run.status, run.frame.train_errors) == ("no-optimum", errors)


@pytest.mark.parametrize("start", [(30, -30, 10), (-900, -2000, 500), (1e6, 0, 0)])
def test_newton_reaches_the_optimum_from_a_wild_start(start):
    X, y = blobs(apart=0.5)
    run = train(X, y, "logistic", start=start)
    assert run.status == "converged"
    assert run.weights == pytest.approx(train(X, y, "logistic").weights, abs=1e-6)


def test_li_hang_example_7_1():
    run = train(*TEXTBOOK, "svm", C="inf")
    assert run.frame.coefficients[0] == pytest.approx([0.5, 0.5, -2], abs=1e-12)
    assert run.alpha[0] == pytest.approx([0.25, 0, 0.25], abs=1e-12) and run.alpha[0, 1] == 0


@pytest.mark.parametrize("C", [0.001, 1, 100])
@pytest.mark.parametrize("seed", range(3))
def test_the_soft_margin_matches_scikit_learn(C, seed):
    X, y = blobs(70, features=3, seed=seed, apart=0.8)
    run, oracle = train(X, y, "svm", C=C), SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)
    assert run.weights == pytest.approx(oracle.coef_, abs=2e-3)
    assert run.bias == pytest.approx(oracle.intercept_, abs=2e-3)
    assert np.flatnonzero(run.alpha[0]).tolist() == sorted(oracle.support_)
    assert (run.alpha[0] * (2 * y - 1)) @ X == pytest.approx(run.weights[0], abs=1e-7)


@pytest.mark.parametrize(("scale", "offset"), [(1e-6, 0), (1e7, 0), (1, 1e9)])
def test_the_hard_margin_follows_the_units(scale, offset):
    run = train(np.array(TEXTBOOK[0]) * scale + offset, TEXTBOOK[1], "svm", C="inf")
    assert run.weights[0] * scale == pytest.approx([0.5, 0.5]) and run.frame.train_errors == 0


def test_a_hard_margin_on_overlapping_classes_has_no_optimum():
    run = train(*XOR, "svm", C="inf")
    assert run.status == "no-optimum" and run.weights is None


def test_voting_matches_scikit_learn():
    X, y = blobs(120, classes=4, apart=1.5)
    pairs = train(X, y, "svm").predict(X)
    decided = np.array([label is not None for label in pairs])
    assert decided.mean() > 0.9
    assert np.array_equal(
        pairs[decided], SVC(kernel="linear", tol=1e-8).fit(X, y).predict(X)[decided]
    )
    by_score = train(X, y, "logistic", C=1, multiclass="one-vs-rest-k", ties="score")
    oracle = OneVsRestClassifier(LogisticRegression(tol=1e-9)).fit(X, y)
    assert np.array_equal(by_score.predict(X), oracle.predict(X))


def test_with_k_minus_one_classifiers_the_last_class_is_the_remainder():
    X, y = blobs(90, classes=3, apart=3)
    run, places = train(X, y, "lda", multiclass="one-vs-rest"), 9 * blobs(300)[0]
    first, second = (places @ run.weights.T + run.bias >= 0).T
    expected = np.select([first & second, first, second], [None, 0, 1], 2)
    assert run.predict(places).tolist() == expected.tolist() and set(expected) == {None, 0, 1, 2}


@pytest.mark.parametrize("far", [1e5, 1e8])
def test_one_far_point_that_is_right_changes_nothing(far):
    x = [0, 1, 2, 3, 4, 5, far]
    assert train(x, [0, 0, 0, 1, 1, 1, 1], "svm", C="inf").frame.coefficients[0] == pytest.approx(
        [2, -5]
    )
    y = [0, 0, 1, 0, 1, 1, 1]
    assert train(x, y, "logistic").weights == pytest.approx(
        train(x[:-1], y[:-1], "logistic").weights
    )


def test_the_soft_margin_in_tiny_units():
    run = train(np.array([0, 1, 2, 3, 10]) * 1e-6, [0, 0, 1, 1, 1], "svm")
    assert run.weights[0, 0] == pytest.approx(4e-6, rel=1e-4)
    assert run.alpha[0] == pytest.approx([1, 1, 1, 1, 0], abs=1e-4)


def test_a_few_separable_points_among_thousands_leave_no_optimum():
    X, y = blobs(6000, apart=0.5)
    rare = np.isin(np.arange(6000), np.flatnonzero(y)[:10])
    assert train(np.column_stack([X, rare]), y, "logistic", steps=99).status == "no-optimum"


@pytest.mark.parametrize(("x", "y", "C"), [([0, 3e7], [0, 1], 1), ([0, -3e7, 0], [0, 1, 0], 1e3)])
def test_a_feeble_penalty_still_converges(x, y, C):
    run = train(x, y, "logistic", C=C, steps=99)
    assert run.status == "converged" and run.frame.train_errors == 0


def test_on_separable_points_an_outlier_does_not_drag_logistic_regression():
    X, y = blobs(apart=6, seed=2)
    far = X[y == 1].mean(axis=0) * 3 - X[y == 0].mean(axis=0) * 2 + (4, 4)
    near, dragged = train(X, y, "logistic"), train(np.vstack([X, far]), [*y, 1], "logistic")
    lines = [run.frame.coefficients[0] / np.linalg.norm(run.weights) for run in (near, dragged)]
    assert lines[0] == pytest.approx(lines[1], abs=0.1) and near.frame.loss < 0.1


@pytest.mark.parametrize("C", [np.inf, 0.1])
def test_softmax_from_a_random_start_reaches_the_same_weights(C):
    X, y = blobs(90, classes=3, apart=0.5)
    run = train(X, y, "logistic", C=C, start="random", steps=99)
    assert run.status == "converged"
    assert run.weights == pytest.approx(train(X, y, "logistic", C=C).weights, abs=1e-6)


@pytest.mark.parametrize("size", [1500, 70_000])
def test_the_leap_suits_skewed_features_and_a_rare_class(size):
    random = np.random.default_rng(size)
    X = np.column_stack([random.lognormal(0, 1.5, size), random.random(size) < 0.05])
    y = random.random(size) < 1 / (1 + np.exp(4 - 0.3 * X[:, 0].clip(0, 30) - X[:, 1]))
    run = train(X, y, "logistic")
    oracle = LogisticRegression(C=np.inf, tol=1e-12, solver="newton-cholesky").fit(X, y)
    assert run[1].explanation.title == "Leap to a close guess" and run.status == "converged"
    assert run.weights == pytest.approx(oracle.coef_, rel=1e-6)


@pytest.mark.parametrize("distance", [12, 100, 1e6])
def test_one_far_class_among_thousands_of_points_leaves_no_optimum(distance):
    X, y = blobs(3000, classes=3, apart=0.5)
    X[y == 2] += distance
    assert train(X, y, "logistic", steps=99).status == "no-optimum"


@pytest.mark.parametrize("size", [1e-120, 1e-160, 1e-310])
def test_a_feature_that_all_but_vanishes_in_one_duel_changes_nothing(size):
    X, y = blobs(60, classes=3, apart=0.8)
    X[y < 2, 1] *= size
    for classifier in ("svm", "logistic"):
        voted = train(X, y, classifier, multiclass="one-vs-one", C=1).frame
        alone = train(X[y < 2, :1], y[y < 2], classifier, C=1).frame
        assert voted.coefficients[0, [0, 2]] == pytest.approx(alone.coefficients[0], abs=1e-6)
    settings = {"multiclass": "one-vs-one", "solver": "gradient-descent", "C": 1, "steps": 9}
    assert np.isfinite(train(X, y, "logistic", **settings).frame.loss)
