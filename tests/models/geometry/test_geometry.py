import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull

from examples import XOR, blobs, finished, published
from separatrix import train
from separatrix.files.bundled import bundled_dataset
from separatrix.geometry.contours import Grid
from separatrix.geometry.plane import column_plane
from separatrix.geometry.polygons import convex_hull, segment
from separatrix.geometry.regions import Territory
from separatrix.geometry.separability import separate
from separatrix.readings.verdict import judge
from separatrix.readings.viewpoint import choose_plane, plane_caption
from separatrix.samples import make_sample
from separatrix.view import View


def test_a_line_is_clipped_exactly_at_any_zoom():
    assert sorted(segment(np.array([1.0, 0, -2]), (0, 4, -1, 1)).tolist()) == [[2, -1], [2, 1]]
    ends = segment(np.array([1.0, 1, -3]), (1 - 1e-9, 1 + 1e-9, 2 - 1e-9, 2 + 1e-9))
    assert ends.sum(axis=1) == pytest.approx(3, abs=1e-14)
    assert segment(np.array([1.0, 0, -9]), (0, 4, -1, 1)) is None
    assert segment(np.array([0.0, 0, 1]), (0, 4, -1, 1)) is None


@given(st.integers(0, 999), st.sampled_from(["least-squares", "lda", "logistic", "fisher"]))
def test_joint_regions_are_convex_and_fill_the_view(seed, name):
    run = train(*blobs(classes=5, seed=seed), name)
    plane, area = choose_plane(run.scene.dataset, run.frame, View()), 0
    for (ring,) in Territory(run.frame.classifier, plane, (-5, 5, -5, 5)).regions.values():
        (x, y), (dx, dy) = ring.T, (np.roll(ring, -1, axis=0) - ring).T
        assert (dx * np.roll(dy, -1) - dy * np.roll(dx, -1) >= -1e-9).all()
        area += (x * dy - y * dx).sum() / 2
    assert area == pytest.approx(100)


@pytest.mark.parametrize(
    ("gap", "separable"), [(1e-3, True), (1e-11, True), (0, False), (-1e-11, False)]
)
def test_separability_is_decided_even_for_a_hairs_breadth(gap, separable):
    X = np.array([(0, 0), (0.3, 0.3), (0, 1), (0.1 + gap, 0.1), (1, 0)])
    assert (separate(X, np.array([0, 0, 0, 1, 1]), 2).planes is not None) is separable


def test_the_evidence_is_a_plane_or_a_shared_point():
    X, y = blobs(5000, features=5, apart=9)
    assert np.array_equal(judge(train(X, y, steps=0).setup).separator.predict(X), y)
    assert judge(train(*XOR, steps=0).setup).shared_point == pytest.approx([0, 0])


def test_one_wrong_label_among_many_is_found():
    X, y = blobs(50_000, apart=20)
    y[np.argmin(((X - X[y == 0].mean(axis=0)) ** 2).sum(axis=1))] = 1
    assert judge(train(X, y, steps=0).setup).separable is False


def test_the_verdict_is_in_the_features_used():
    for settings in ({"basis": "quadratic"}, {"kernel": "polynomial"}, {"kernel": "gaussian"}):
        assert judge(train(*XOR, "dual-perceptron", steps=0, **settings).setup).separable is True
    verdicts = [
        judge(train(*published(name), steps=0).setup).separable for name in ("iris", "wine")
    ]
    assert verdicts == [False, True]


@pytest.mark.parametrize("name", ["iris", "wine", "penguins"])
@pytest.mark.parametrize("classes", [[0, 1, 2], [1, 2]])
@pytest.mark.parametrize(("classifier", "kind"), [("least-squares", "decision"), ("lda", "fisher")])
def test_the_plane_keeps_every_decision(name, classes, classifier, kind):
    dataset = bundled_dataset(name).with_classes(classes)
    frame = finished(dataset, classifier).frame
    plane = choose_plane(dataset, frame, View(plane=kind))
    assert np.array_equal(
        frame.classifier.predict(plane.lift(plane.shadow(dataset))), frame.decisions
    )
    assert "keeps every decision" in plane_caption(plane, dataset, frame)


def test_a_slice_says_so_and_names_what_is_held_fixed():
    dataset = bundled_dataset("iris")
    frame = finished(dataset, "lda").frame
    caption = plane_caption(choose_plane(dataset, frame, View(plane="columns")), dataset, frame)
    assert "A slice, with petal length (cm) = 3.76, petal width (cm) = 1.2" in caption


def test_a_column_that_is_only_rounding_error_does_not_blur_the_verdict():
    X, y = blobs(12, apart=9)
    blurred = np.column_stack([X, 1e9 + 1e-7 * np.arange(12)])
    assert judge(train(blurred, y, steps=0).setup).separable is True


def test_nearly_dependent_features_get_their_verdict():
    labels = np.arange(20_000) % 2
    X = np.random.default_rng(0).normal(size=(20_000, 2)) + np.outer(2 * labels - 1, (1, 0.5))
    assert judge(train(X, labels, basis="gaussian", bumps=40, steps=0).setup).separable is False


@pytest.mark.parametrize("shape", [(1, 1), (1e-6, 1e7), (1, 0)])
def test_the_hull_of_many_points_has_the_corners_that_qhull_finds(shape):
    points = np.random.default_rng(1).standard_t(3, (30_000, 2))
    ends = [points[:, 0].argmin(), points[:, 0].argmax()]
    corners = ConvexHull(points).vertices if all(shape) else ends
    assert sorted(convex_hull(points * shape).tolist()) == sorted(
        (points * shape)[corners].tolist()
    )


@pytest.mark.parametrize("ties", ["undecided", "score"])
def test_a_votes_boundary_has_no_gaps(ties):
    data = make_sample("twelve", 240)
    classifier = train(data.points, data.labels, "svm", ties=ties).frame.classifier
    drawn = np.array(Territory(classifier, column_plane(data, (0, 1)), (-6, 6, -5, 5)).boundaries)
    places = Grid.over((-5.9, 5.9, -4.9, 4.9), 300).points
    changes = places[classifier.predict(places) != classifier.predict(places + 0.01)]
    starts, along = drawn[:, 0], drawn[:, 1] - drawn[:, 0]
    offsets = changes[:, None] - starts
    shares = ((offsets * along).sum(axis=2) / ((along**2).sum(axis=1) + 1e-30)).clip(0, 1)
    gaps = np.linalg.norm(offsets - shares[..., None] * along, axis=2).min(axis=1)
    assert len(changes) > 100 and gaps.max() < 0.03
