import numpy as np
import pytest

from examples import TEXTBOOK, blobs
from separatrix import SeparatrixError, train


def test_a_run_gives_every_step():
    run = train(*TEXTBOOK, "perceptron", order="first-mistake")
    assert (run.status, run.steps) == ("converged", 7)
    assert run.weights.tolist() == [[1, 1]] and run.bias.tolist() == [-3]
    assert run[3].weights.tolist() == [[1, 1]] and run[3].bias.tolist() == [-1]
    assert run[0].status == "running" and run[-1].step == 7
    with pytest.raises(IndexError):
        run[8]


@pytest.mark.parametrize(
    ("labels", "order"),
    [
        (["b", "b", "a"], ["a", "b"]),
        (["10", "10", "9"], ["9", "10"]),
        ([True, True, False], [False, True]),
        ([2.5, 2.5, -1.0], [-1.0, 2.5]),
        (["x", "x", 3], [3, "x"]),
    ],
)
def test_labels_come_back_as_given_and_the_second_is_positive(labels, order):
    run = train(TEXTBOOK[0], labels)
    assert run.classes.tolist() == order
    assert run.predict(TEXTBOOK[0]).tolist() == run.labels.tolist() == labels
    assert run.weights.tolist() == [[1, 1]]


def test_a_rare_class_is_found_among_many_points():
    labels = np.zeros(100_000, int)
    labels[[777, 54_321]] = 5, 2
    assert train(np.arange(100_000), labels, "class-means").classes.tolist() == [0, 2, 5]


def test_the_callers_arrays_are_neither_changed_nor_shared():
    X, y = blobs()
    run = train(X, y, "lda")
    first = X[0].copy()
    X[0] = 99
    assert run.points[0].tolist() == first.tolist()


def test_an_undecided_point_has_no_label():
    run = train([(0, 5), (-5, 0), (5, -5)], list("abc"), "svm", multiclass="one-vs-rest")
    assert run.predict([(0, 5), (-30, 30)]).tolist() == ["a", None]


@pytest.mark.parametrize(
    ("X", "y", "options", "cause"),
    [
        ([(0, np.nan), (1, 1)], [0, 1], {}, "Point 1 has NaN in column 2"),
        ([(0, 0), (np.inf, 1)], [0, 1], {}, "Point 2 has infinity"),
        ([(0, 0), (1e200, 1)], [0, 1], {}, "no larger than 1e100"),
        ([(0, 0), (1, 1)], [0, 1, 1], {}, "2 points but 3 labels"),
        ([(0, 0), (1,)], [0, 1], {}, "table of real numbers"),
        ([(0, 0), (1, 1)], ["a", float("nan")], {}, "label of point 2 is missing"),
        ([(0, 0), (1, 1)], [0, None], {}, "label of point 2 is missing"),
        ([(0, 0), (1, 1)], [1, 1], {}, "Two classes"),
        ([], [], {}, "no points"),
        (range(40), range(40), {}, "limit is 32 classes"),
        (*TEXTBOOK, {"rat": 1}, "no parameter 'rat'.*rate"),
        (*TEXTBOOK, {"rate": 0}, "rate must be a positive number"),
        (*TEXTBOOK, {"order": "up"}, "one of cycle"),
        (*TEXTBOOK, {"start": [1, 2]}, "needs 3"),
        (*TEXTBOOK, {"classifier": "tree"}, "Choose from perceptron"),
        (np.eye(60), np.arange(60) % 2, {"basis": "quadratic"}, "1,890 features"),
    ],
)
def test_bad_input_is_refused_by_its_cause(X, y, options, cause):
    with pytest.raises(SeparatrixError, match=cause):
        train(X, y, **options)


def test_predict_checks_its_points():
    run = train(*TEXTBOOK)
    with pytest.raises(SeparatrixError, match="3 features; expected 2"):
        run.predict([(1, 2, 3)])
    with pytest.raises(SeparatrixError, match="NaN"):
        run.predict([(1, np.nan)])


def test_a_setting_without_effect_is_noted():
    assert "rate has no effect" in train(*blobs(), "logistic", rate=0.1).notes[0]
