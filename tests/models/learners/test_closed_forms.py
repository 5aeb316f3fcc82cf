import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal, norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import NearestCentroid
from sklearn.preprocessing import PolynomialFeatures

from examples import blobs, published
from separatrix import train
from separatrix.geometry.discriminants import discriminants
from separatrix.moments import Moments

seeds = st.integers(0, 10_000)
UNIT_FREE = ["least-squares", "fisher", "lda", "qda", "logistic"]


def outputs(run, X):
    return run.setup.learner.outputs(run.frame.classifier.scores(np.array(X, float))).T


@pytest.mark.parametrize("solver", ["exact", "gradient-descent"])
@pytest.mark.parametrize("classes", [2, 4])
def test_least_squares_matches_scikit_learn(solver, classes):
    X, y = blobs(features=3, classes=classes)
    oracle = LinearRegression().fit(X, np.eye(classes)[y] if classes > 2 else 2 * y[:, None] - 1)
    run = train(X, y, "least-squares", solver=solver)
    assert run.status == "converged"
    assert run.weights == pytest.approx(oracle.coef_, abs=1e-7)
    assert run.bias == pytest.approx(oracle.intercept_, abs=1e-7)


@given(seeds, st.integers(2, 6))
def test_least_squares_outputs_sum_to_one(seed, classes):
    run = train(*blobs(classes=classes, seed=seed), "least-squares")
    assert outputs(run, [(50, -20), (0, 0)]).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("name", ["least-squares", "logistic"])
def test_too_large_a_rate_diverges_and_says_so(name):
    run = train(*blobs(apart=0.5), name, solver="gradient-descent", rate=1000)
    assert run.status == "diverged" and np.isfinite(run.weights).all()
    assert "rate is too large" in run.frame.outcome


def test_polynomial_weights_are_for_the_plain_monomials():
    X, y = blobs()
    X = X * (3, 0.5) + (10, -4)
    oracle = LinearRegression().fit(
        PolynomialFeatures(3, include_bias=False).fit_transform(X), 2 * y - 1
    )
    run = train(X, y, "least-squares", basis="polynomial", degree=3)
    assert run.weights[0] == pytest.approx(oracle.coef_, rel=1e-4)
    assert run.setup.feature_names[2:5] == ("x₁²", "x₁·x₂", "x₂²")


def test_fishers_own_numbers_for_setosa_against_versicolor():
    X, y = published("iris")
    weights = train(X[:100], y[:100], "fisher").weights[0]
    assert weights == pytest.approx([-0.0311511, -0.1839075, 0.2221044, 0.3147370], abs=1e-6)


def test_the_discriminants_of_iris_are_those_of_r():
    run = train(*published("iris"), "fisher")
    found = discriminants(run.setup.problem.moments)
    assert np.abs(found.directions[0]) == pytest.approx(
        [0.8293776, 1.5344731, 2.2012117, 2.8104603]
    )
    assert found.eigenvalues == pytest.approx([32.191929, 0.285391], abs=1e-5)
    assert run.frame.train_errors == 3
    assert train(*published("iris"), "least-squares").frame.train_errors == 23


@given(seeds)
def test_no_direction_beats_fishers(seed):
    X, y = blobs(features=3, seed=seed)

    def criterion(w):
        low, high = X[y == 0] @ w, X[y == 1] @ w
        return (high.mean() - low.mean()) ** 2 / (low.var() * len(low) + high.var() * len(high))

    best = train(X, y, "fisher").weights[0]
    nudges = np.random.default_rng(seed).normal(size=(20, 3)) * np.geomspace(1e-4, 1, 20)[:, None]
    assert all(criterion(best + nudge) <= criterion(best) * (1 + 1e-12) for nudge in nudges)


def test_a_singular_scatter_keeps_the_direction_that_separates():
    run = train([(0, 0), (0, 2), (1, 0), (1, 2)], list("AABB"), "fisher")
    assert run.frame.coefficients[0] / run.weights[0, 0] == pytest.approx([1, 0, -0.5])
    assert "ridge" in run.notes[0]
    assert not train(*blobs(), "fisher").notes


def test_thresholds():
    random = np.random.default_rng(0)
    x = np.append(random.normal(0, 1, 60), random.normal(4, 3, 30))
    y = np.arange(90) >= 60

    def cut(**settings):
        run = train(x, y, "fisher", **settings)
        return -run.bias[0] / run.weights[0, 0]

    low, high = x[:60], x[60:]
    assert cut() == pytest.approx((low.mean() + high.mean()) / 2)
    assert cut(threshold="by-hand", cut=1) == pytest.approx(high.mean())
    crossing = cut(threshold="gaussian")
    heights = [len(c) * norm.pdf(crossing, c.mean(), c.std(ddof=1)) for c in (low, high)]
    assert heights[0] == pytest.approx(heights[1]) and low.mean() < crossing < high.mean()
    fewest = min(np.count_nonzero((x >= each) != y) for each in x)
    assert np.count_nonzero((x >= cut(threshold="fewest-errors")) != y) == fewest


@pytest.mark.parametrize("classes", [2, 5])
def test_class_means_and_gaussian_models_match_their_oracles(classes):
    X, y = blobs(150, features=3, classes=classes)
    assert np.array_equal(
        train(X, y, "class-means").predict(X), NearestCentroid().fit(X, y).predict(X)
    )
    lda = LinearDiscriminantAnalysis().fit(X, y)
    assert np.array_equal(train(X, y, "lda").predict(X), lda.predict(X))
    groups = [X[y == label] for label in range(classes)]
    pooled = sum(np.cov(g.T) * (len(g) - 1) for g in groups) / (len(X) - classes)
    for name, shape in (("lda", lambda group: pooled), ("qda", lambda group: np.cov(group.T))):
        joint = np.array(
            [len(g) * multivariate_normal.pdf(X, g.mean(axis=0), shape(g)) for g in groups]
        )
        assert outputs(train(X, y, name), X) == pytest.approx((joint / joint.sum(axis=0)).T)


@pytest.mark.parametrize("name", UNIT_FREE)
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "disguise",
    [
        lambda X: X * (1e-6, 1e7),
        lambda X: X + 1e9,
        lambda X: np.column_stack([X, np.full(len(X), 0.1)]),
        lambda X: np.column_stack([X, X[:, 0], 3 * X[:, 1] - X[:, 0]]),
    ],
    ids=["units", "offset", "constant", "repeated"],
)
def test_results_do_not_depend_on_luck_in_the_units(name, classes, disguise):
    X, y = blobs(90, classes=classes, apart=0.7)
    plain, disguised = train(X, y, name), train(disguise(X), y, name)
    assert disguised.status == plain.status
    assert disguised.frame.training_scores == pytest.approx(plain.frame.training_scores, abs=1e-4)


@pytest.mark.parametrize("name", [*UNIT_FREE, "svm"])
def test_more_features_than_points_are_fitted_without_error(name):
    assert train(*blobs(12, features=40, classes=3, apart=0.1), name).frame.train_errors == 0


def test_points_at_the_edge_of_double_precision_are_still_told_apart():
    X, y = blobs(30, classes=3, apart=9)
    run = train(X * 1e-5 + 1e9, y, "lda")
    assert run.frame.train_errors == 0 and "lose their digits" in run.notes[0]


def test_a_feature_too_faint_to_square_its_inverse_still_gets_its_ridge():
    features = np.array([(0, 0), (1, 0), (2, 1e-156), (3, 1e-156)])
    root, ridged = Moments.of(features, np.array([0, 0, 1, 1]), 2).within_root
    assert ridged and np.isfinite(root).all()
