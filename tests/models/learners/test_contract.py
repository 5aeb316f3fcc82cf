"""What every registered learner must do."""

from contextlib import suppress

import numpy as np
import pytest

from examples import blobs, finished
from separatrix import SeparatrixError, train
from separatrix.dataset import Dataset
from separatrix.geometry.contours import Grid
from separatrix.geometry.plane import column_plane
from separatrix.geometry.regions import Territory
from separatrix.learners import LEARNERS
from separatrix.notation import number, vector
from separatrix.parameters import Choice, Switch, show
from separatrix.readings.verdict import judge
from separatrix.run import Run
from separatrix.samples import make_sample
from separatrix.scene import Method, Scene
from separatrix.typesetting import typeset


def variants():
    """Each learner as it comes, and with each other value of each of its choices."""
    for name, learner in LEARNERS.items():
        yield name, {}
        for parameter in learner.all_parameters():
            options = parameter.options if isinstance(parameter, Choice) else ()
            for value in (True, False) if isinstance(parameter, Switch) else options:
                if value != parameter.default:
                    needed = dict([parameter.needs[:2]]) if parameter.needs else {}
                    yield name, {parameter.name: value, **needed}


every_variant = pytest.mark.parametrize(("name", "settings"), list(variants()), ids=str)
every_learner = pytest.mark.parametrize("name", LEARNERS)
DEGENERATE = {
    "one point each": ([(0, 0), (2, 1)], [0, 1]),
    "coincident": ([(1, 1)] * 4, [0, 1, 0, 1]),
    "all at the origin": ([(0, 0)] * 3, [0, 1, 2]),
    "collinear": ([(k, 2 * k) for k in range(6)], [0, 0, 1, 1, 2, 2]),
    "equal means": ([(1, 0), (-1, 0), (0, 1), (0, -1)], [0, 0, 1, 1]),
    "more features than points": (np.random.default_rng(0).normal(size=(5, 9)), [0, 1, 0, 1, 2]),
    "a crowd and two strays": (
        [(0, k / 9) for k in range(7)] + [(90, 0), (-90, 5)],
        [0, 1] * 4 + [1],
    ),
    "huge": ([(1e99, 0), (-1e99, 1), (3, 1e-90), (5e98, 4)], [0, 1, 1, 0]),
}


def scores(frame):
    return frame.classifier and frame.classifier.scores(frame.dataset.points).tolist()


@every_variant
@pytest.mark.parametrize("classes", [2, 3])
def test_seeking_equals_replaying_with_the_same_seed(name, settings, classes):
    X, y = blobs(30, classes=classes, apart=0.8)
    run = train(X, y, name, seed=3, steps=12, **settings)
    for step in (run.steps, 0, run.steps // 2):
        replayed = train(X, y, name, seed=3, steps=step, **settings)
        assert scores(run[step]) == scores(replayed.frame)
        assert run[step].explanation == replayed.frame.explanation
    assert run.frame.outcome


@every_variant
def test_degenerate_data_gives_a_result_or_a_named_refusal(name, settings):
    results = 0
    for X, y in DEGENERATE.values():
        with suppress(SeparatrixError):
            frame = train(X, y, name, steps=25, **settings).frame
            assert frame.coefficients is None or np.isfinite(frame.coefficients).all()
            assert 0 <= frame.train_errors <= len(y)
            assert "nan" not in " ".join([*frame.explanation.lines, *frame.notes])
            results += 1
    assert results >= len(DEGENERATE) - 1


@pytest.mark.parametrize("data", DEGENERATE)
def test_degenerate_data_gets_a_verdict(data):
    expected = data not in (
        "coincident",
        "all at the origin",
        "equal means",
        "a crowd and two strays",
    )
    assert judge(train(*DEGENERATE[data], "lda").setup).separable is expected


def is_inside(rings, points):
    """The even-odd rule, by casting a ray to the right."""
    crossings, x, y = 0, points[:, :1], points[:, 1:]
    for ring in rings:
        (x0, y0), (x1, y1) = ring.T, np.roll(ring, -1, axis=0).T
        left_of_edge = ((x1 - x0) * (y - y0) - (x - x0) * (y1 - y0)) * (y1 - y0) > 0
        crossings = crossings + (((y0 > y) != (y1 > y)) & left_of_edge).sum(axis=1)
    return crossings % 2 == 1


@every_variant
@pytest.mark.parametrize("classes", [2, 4])
def test_predictions_agree_with_the_drawn_regions(name, settings, classes):
    dataset = Dataset.from_arrays(*blobs(40, classes=classes, apart=2, seed=1))
    classifier = finished(dataset, name, steps=40, **settings).frame.classifier
    territory = Territory(classifier, column_plane(dataset, (0, 1)), (-6, 6, -6, 6))
    places = Grid.over((-5.913, 5.871, -5.837, 5.929), 16).points
    drawn = np.full(len(places), -2)
    for label, rings in territory.regions.items():
        drawn[is_inside(rings, places)] = label
    agreement = np.mean(drawn == classifier.predict(places))
    assert agreement == 1 if territory.lines is not None else agreement > 0.98


@every_learner
def test_held_out_points_take_no_part_in_training(name):
    X, y = blobs(50)
    split = Dataset.from_arrays(X, y).with_split(0.4, seed=0)
    frame, kept = finished(split, name, steps=50).frame, ~split.held_out
    alone = train(X[kept], y[kept], name, steps=50)
    assert frame.train_errors == alone.frame.train_errors
    assert frame.test_errors == np.count_nonzero(alone.predict(X[~kept]) != y[~kept])


@every_learner
def test_an_emptied_class_is_left_out_and_said_to_be(name):
    X, y = blobs(30, apart=9)
    run = finished(Dataset.from_codes(X, 2 * y, ("A", "B", "C")), name)
    assert run.frame.train_errors == 0
    assert "Class B has no training points" in run.notes[0]


@every_learner
def test_the_declaration_is_complete(name):
    learner = LEARNERS[name]
    assert learner.title and learner.summary.endswith(".")
    for parameter in learner.all_parameters():
        assert parameter.parse(show(parameter.default)) == parameter.default
    for classes in (2, 3):
        for frame in train(*blobs(20, classes=classes), name, steps=5):
            assert "<svg" in typeset(frame.explanation.formula)


@pytest.mark.parametrize("basis", ["linear", "quadratic", "gaussian"])
@pytest.mark.parametrize("classifier", ["svm", "perceptron", "fisher"])
def test_a_vote_that_reuses_members_after_an_edit_gives_the_fresh_answer(classifier, basis):
    method = Method(classifier, {"multiclass": "one-vs-one", "basis": basis, "steps": 80})
    dataset = make_sample("five", 40)
    earlier = Run(Scene(dataset, method))
    earlier.seek()
    for edited in (dataset.with_point_moved(0, (0.1, 0.2)), dataset.keeping(np.arange(40) > 0)):
        reusing, fresh = (
            Run(Scene(edited, method), earlier.setup.reusable),
            Run(Scene(edited, method)),
        )
        reusing.seek()
        fresh.seek()
        assert reusing.steps == fresh.steps and reusing.status == fresh.status != "running"
        assert np.array_equal(reusing.frame.coefficients, fresh.frame.coefficients)
        assert reusing[1].explanation == fresh[1].explanation


def test_moving_a_point_retrains_only_the_duels_of_its_class():
    dataset, method = make_sample("twelve", 120), Method("svm")
    earlier = Run(Scene(dataset, method)).setup
    later = Run(Scene(dataset.with_point_moved(5, (9, 0)), method), earlier.reusable).setup
    assert (
        sum(a is not b for a, b in zip(earlier.learner.members, later.learner.members, strict=True))
        == 11
    )


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("classifier", ["perceptron", "least-squares", "lda"])
def test_figures_summed_in_blocks_match_the_whole(classifier, classes):
    random = np.random.default_rng(0)
    y = np.arange(70_001) % classes
    X = random.normal(size=(len(y), 2)) + y[:, None]
    frame = train(X, y, classifier, steps=40).frame
    scores = X @ frame.weights.T + frame.bias
    if classes == 2:
        scores = np.hstack([0 * scores, scores])
    own = np.eye(classes, dtype=bool)[y]
    lead = scores[own] - np.where(own, -np.inf, scores).max(axis=1)
    expected = {
        "perceptron": np.maximum(-lead, 0).sum(),
        "least-squares": 0.5 * ((1 - lead if classes == 2 else scores - own) ** 2).sum(),
        "lda": (np.log(np.exp(scores).sum(axis=1)) - scores[own]).sum(),
    }
    assert frame.loss == pytest.approx(expected[classifier])
    assert frame.train_errors == np.count_nonzero(lead < 0)


@pytest.mark.parametrize("classifier", [name for name in LEARNERS if name != "qda"])
@pytest.mark.parametrize("scheme", ["one-vs-one", "one-vs-rest-k"])
def test_a_vote_lists_the_weights_of_the_members_that_it_does_not_explain(classifier, scheme):
    X, y = blobs(classes=4)
    run = train(X * 7 + 30, y, classifier, multiclass=scheme, steps=40)
    lines = run.frame.explanation.lines
    members = zip(run.frame.learner.member_names, run.weights, run.bias, strict=True)
    others = [
        f"{n}: w = {vector(w)},  b = {number(b)}" for n, w, b in members if lines[0] != f"{n}:"
    ]
    assert len(others) == len(run.weights) - 1 and lines[-len(others) :] == others


def test_a_large_vote_counts_the_members_that_it_does_not_list():
    run = train(*blobs(classes=6), "least-squares", multiclass="one-vs-one")
    assert run.frame.explanation.lines[-1] == "and 9 more"
