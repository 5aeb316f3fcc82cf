"""`separatrix.train` beside the fastest of scikit-learn's solvers that is as accurate."""

import warnings
from functools import partial
from operator import itemgetter

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, LogisticRegression, Perceptron, Ridge
from sklearn.neighbors import NearestCentroid
from sklearn.svm import SVC

from benchmarks.timing import gaussians, heading, in_turns, ratio, row
from separatrix import train

SHAPES = [
    (size, features) for size in (200, 10_000, 100_000, 1_000_000) for features in (2, 10, 30)
]
# An iterative peer counts if its weights are within this share of the optimum's.
ACCURACY = 1e-5
_DISCRIMINANTS = {
    name: LinearDiscriminantAnalysis(solver=name) for name in ("lsqr", "eigen", "svd")
}
PEERS = {
    "least-squares": {"cholesky": Ridge(alpha=0, solver="cholesky"), "lstsq": LinearRegression()},
    "class-means": {"centroid": NearestCentroid()},
    "fisher": _DISCRIMINANTS,
    "lda": _DISCRIMINANTS,
    "qda": {name: QuadraticDiscriminantAnalysis(solver=name) for name in ("eigen", "svd")},
    "logistic": {
        f"{solver} {tolerance:g}": LogisticRegression(C=np.inf, solver=solver, tol=tolerance)
        for solver in ("lbfgs", "newton-cholesky")
        for tolerance in (1e-4, 1e-6, 1e-8)
    },
}


def report(options):
    warnings.simplefilter("ignore")
    shapes = [f"{size:,} × {features}" for size, features in SHAPES]
    heading(
        "Fitting: times faster than scikit-learn, and our ms (target 2×)",
        "Points × features",
        *PEERS,
    )
    for shape, name in zip(SHAPES, shapes, strict=True):
        X, y = gaussians(*shape)
        row(name, *(_against_fastest(X, y, method) for method in PEERS))

    heading("Iterative methods", "Work", "Separatrix (ms)", "scikit-learn (ms)", "Ratio")
    for size, features in ((10_000, 2), (10_000, 30), (30_000, 10)):
        X, y = gaussians(size, features)
        _compare(f"SVM, {size:,} × {features}", X, y, "svm", SVC(kernel="linear"), 2)
    X, y = gaussians(100_000, 10, classes=5)
    _compare(
        "Softmax, 5 classes, 100,000 × 10",
        X,
        y,
        "logistic",
        LogisticRegression(C=np.inf, tol=1e-7, max_iter=999),
        2,
    )
    for size, features, gap in (
        (100_000, 2, 0.1),
        (100_000, 10, 0.1),
        (100_000, 30, 0.1),
        (100_000, 5, 0.01),
        (1_000_000, 2, 0.1),
        (1_000_000, 10, 0.1),
        (1_000_000, 30, 0.1),
        (100_000, 2, None),
    ):
        X, y = gaussians(size, features)
        if gap is not None:
            X, y = _parted(X, gap)
        kind = "overlapping" if gap is None else f"gap {gap:g}"
        for method in ("perceptron", "dual-perceptron")[
            : 1 + ((size, features, gap) == (100_000, 2, 0.1))
        ]:
            run = train(X, y, method, steps=10_000 if gap else 50_000)
            visits = run.frame.previous.state.plan.visits
            passes = -(-visits // size) + (run.status == "converged")  # the last finds no mistake
            peer = Perceptron(max_iter=passes, tol=None, shuffle=False)
            work = (
                f"{method}, {kind}, {size:,} × {features}: {run.steps:,} updates, {passes} passes"
            )
            _compare(
                work,
                X,
                y,
                method,
                peer,
                2 if gap and method == "perceptron" else None,
                steps=run.steps,
            )


def _parted(X, gap):
    """The same cloud, labelled by a plane and pushed away from it."""
    normal = np.ones(X.shape[1]) / np.sqrt(X.shape[1])
    side = np.sign(X @ normal - 0.3)
    return X + gap * np.outer(side, normal), (side > 0).astype(int)


def _compare(work, X, y, method, peer, target, **settings):
    ours, theirs = in_turns(
        lambda: train(X, y, method, **settings),
        lambda: peer.fit(X, y),
        rounds=1 if method == "svm" else 5,
    )
    row(work, ours, theirs, ratio(theirs, ours, target))


def _against_fastest(X, y, method):
    peers = PEERS[method].values()
    trials = in_turns(*(partial(peer.fit, X, y) for peer in peers), rounds=1)
    exact = train(X, y, method).weights

    def is_accurate(peer):
        error = np.linalg.norm(peer.coef_ - exact) / np.linalg.norm(exact)
        return error < ACCURACY

    ranked = [peer for _, peer in sorted(zip(trials, peers, strict=True), key=itemgetter(0))]
    rivals = [peer for peer in ranked if method != "logistic" or is_accurate(peer)][:2]
    ours, *theirs = in_turns(
        partial(train, X, y, method), *(partial(peer.fit, X, y) for peer in rivals)
    )
    return f"{ratio(min(theirs), ours, 2)}, {ours:.3g}"
