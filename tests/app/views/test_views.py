import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDockWidget

from examples import blobs
from separatrix import train
from separatrix.samples import make_sample
from separatrix_app.canvas.layers.projection import axis_line
from separatrix_app.views import VIEWS


def test_this_step_gives_the_arithmetic_and_a_row_seeks(open_window):
    user = open_window()
    user.press("Right", "Right")
    view = user.view("explanation")
    assert "w ← (3, 3) − (1, 1) = (2, 2)" in view.lines.text()
    assert [view.steps.steps.text(2, column) for column in range(5)] == [
        "2",
        "x₃",
        "(2, 2)",
        "0",
        "1",
    ]
    user.qtbot.waitUntil(lambda: "2 of at most (R/γ)² = 117" in view.verdict.text())
    user.tap_cell(view.steps, 1, 2)
    assert user.run.weights.tolist() == [[3, 3]]


def test_curves_hold_the_models_figures_and_a_click_seeks(open_window):
    user = open_window(make_sample("overlapping").with_split(0.3, 0), "logistic")
    view = user.view("curves")
    expected = [(frame.loss, frame.train_errors, frame.test_errors) for frame in user.run]
    assert [
        (entry.loss, entry.train_errors, entry.test_errors) for entry in view.entries
    ] == expected
    user.drag_in(view, "loss", (2, 1))
    assert user.run.steps == 2


def test_weight_space_is_the_loss_at_the_current_bias_and_a_click_sets_the_start(open_window):
    user = open_window()
    user.press("End")
    view = user.view("weight_space")
    assert view.landscape.bias == -3 and view.path.tolist() == [
        f.weights[0].tolist() for f in user.run
    ]
    trials = np.array([(0.0, 0), (1, 1), (2, 2)])
    assert view.landscape.losses(trials).tolist() == [6, 0, 1]
    assert view.landscape.losses(trials, count_errors=True).tolist() == [2, 0, 1]
    inside = np.mean(view.landscape.solutions, axis=0)
    assert train(user.points, user.run.labels, start=[*inside, -3]).steps == 0
    criterion = view.grab().toImage()
    user.tap(view.counts)
    assert user.session.view.count_errors and view.grab().toImage() != criterion
    user.drag_in(view, "weights", (-2, 1))
    assert user.run.steps == 0 and user.run.frame.coefficients[0] == pytest.approx(
        [-2, 1, -3], abs=0.1
    )


@pytest.mark.parametrize("classifier", ["least-squares", "logistic", "svm"])
def test_the_landscape_passes_through_the_runs_own_loss(open_window, classifier):
    user = open_window("overlapping", classifier)
    assert user.view("weight_space").landscape.losses(user.run.weights)[0] == pytest.approx(
        user.run.frame.loss
    )


def test_the_gram_matrix(open_window):
    user = open_window(classifier="dual-perceptron")
    assert user.view("gram").matrix.tolist() == [[18, 21, 6], [21, 25, 7], [6, 7, 2]]


def test_a_large_gram_matrix_is_sampled_but_keeps_the_active_row(open_window):
    user = open_window(blobs(5000, apart=0.5), "dual-perceptron")
    user.session.timeline.go(33)
    view = user.view("gram")
    assert view.matrix.shape == (40, 40) and user.run.frame.point in view.rows


def test_the_projection_turns_and_its_threshold_drags(open_window):
    user = open_window("elongated", "fisher")
    view, x, labels = user.view("projection"), user.points[:, 1], user.session.dataset.labels
    best = view.projection.axis.criterion
    user.drag_in(view, "histogram", (0, 1), (0.9, 1))
    assert -user.run.bias[0] / np.linalg.norm(user.run.weights) == pytest.approx(0.9, abs=0.03)
    assert view.projection.errors == user.run.frame.train_errors > 0
    user.drag_in(view, "angle", (30, 0.1), (90, 0.1))
    low, high = x[labels == 0], x[labels == 1]
    within = low.var() * len(low) + high.var() * len(high)
    assert view.projection.axis.criterion_parts == pytest.approx(
        ((high.mean() - low.mean()) ** 2, within), abs=0.03, rel=0.03
    )
    assert view.projection.axis.histogram[1].sum(axis=1).tolist() == [20, 20]
    user.tap(view.back)
    assert view.projection.axis.criterion == best
    line = axis_line(user.session, user.canvas.mapping())
    user.drag(line.knob, line.centre + np.array([2, 1]), line.centre + np.array([2, 2]))
    assert user.session.view.angle == pytest.approx(45, abs=1)


def test_the_profile_places_points_at_their_signed_distances(open_window):
    user = open_window(classifier="svm", C="inf")
    assert user.view("profile").places[:, 0] == pytest.approx(np.array([2, 3, -2]) / np.sqrt(2))


def test_a_pinned_classifier_refits_while_an_outlier_is_dragged(open_window):
    user = open_window("outliers", "least-squares")
    next(
        a
        for a in user.window.side_panel.compare.menu().actions()
        if a.text().startswith("Logistic")
    ).trigger()
    table = user.view("compare").table
    assert [table.item(row, 1).text() for row in (0, 1)] == ["4", "0"]
    user.drag(user.points[-1], (6, -2), (-2, 2.5))
    pinned = user.session.timeline.pinned[0][1]
    assert pinned.weights == pytest.approx(train(user.points, user.run.labels, "logistic").weights)
    assert table.item(1, 1).text() == str(pinned.frame.train_errors) != "0"
    user.tap_cell(table, 1, 4)
    assert user.session.scene.pinned == ()


def test_exact_coordinates_are_typed_into_the_table(open_window):
    user = open_window()
    table = user.view("points").table

    def enter(row, column, text):
        user.tap_cell(table, row, column)
        QTest.keyClicks(table, text[0])
        user.type(user.window.focusWidget(), text)

    for cell in ((0, 1, "2.125"), (3, 0, "-7"), (3, 2, "B"), (1, 0, "four")):
        enter(*cell)
    assert (
        user.points.tolist() == [[3, 2.125], [4, 3], [1, 1], [-7, 0]] and user.run.labels[3] == "B"
    )
    assert "'four' is not a number" in user.window.status_line.text.text()
    user.tap_cell(table, 2, 0)
    user.press("Del")
    assert [1, 1] not in user.points.tolist()


def test_predict_then_reveal(open_window):
    user = open_window()
    view = user.view("predict")
    view.fields[0].setText("1")
    view.fields[1].setText("3, 3")
    user.type(view.fields[2], "0")
    assert view.feedback.text().splitlines()[1:] == ["✓ w = (3, 3).", "✗ b = 1, not 0."]
    assert user.run.steps == 1


@pytest.mark.parametrize(
    "name", ["projection", "curves", "weight_space", "gram", "profile", "points", "explanation"]
)
def test_pointing_at_a_point_on_the_canvas_lights_it_in_each_view(open_window, name):
    user = open_window(classifier="dual-perceptron")
    user.press("End")
    view = user.view(name)
    before = view.grab().toImage()
    user.point_at((1, 1))
    assert user.session.hover == 2 and view.grab().toImage() != before


def test_pointing_in_a_view_lights_the_point_on_the_canvas(open_window):
    user = open_window(classifier="dual-perceptron")
    user.press("End")
    before = user.picture()
    for name, plot, place, row in (
        ("gram", "matrix", (0.5, -1.5), 1),
        ("curves", "errors", (5, 1), 0),
        ("profile", "profile", (-(0.5**0.5), -1), 2),
        ("projection", "histogram", (1, 0.5), 2),
        ("weight_space", "weights", (3, -3), 1),
    ):
        user.point_in(user.view(name), plot, place)
        assert user.session.hover == row and user.picture() != before


def test_a_view_is_offered_only_where_it_applies_and_is_idle_while_hidden(open_window, monkeypatch):
    user = open_window()
    gram = user.window.findChild(QDockWidget, "gram")
    assert gram.isHidden()
    user.view("weight_space")
    user.view("curves")
    monkeypatch.setattr(VIEWS["weight_space"], "refresh", lambda view: pytest.fail("it was hidden"))
    user.press("Right")
    user.choose(user.window.side_panel.classifier, "Dual perceptron")
    assert not gram.isHidden() and user.window.docks.slots["gram"].on_screen


def test_the_curve_of_a_long_run_keeps_its_first_steps(open_window):
    user = open_window("overlapping", steps=1000)
    user.press("End")
    steps = [entry.step for entry in user.view("curves").entries]
    assert steps[:6] == [0, 1, 2, 4, 8, 16] and steps[-2:] == [992, 1000]


def test_the_table_of_steps_takes_the_room_that_the_text_leaves(open_window):
    user = open_window("separable", "logistic")
    view = user.view("explanation")
    tall = view.steps.height()
    user.session.choose_classifier("dual-perceptron")
    user.press("Right", "Right", "Right")
    user.qtbot.waitUntil(lambda: view.lines.visibleRegion().boundingRect() == view.lines.rect())
    short = view.steps.height()
    user.press("Home")
    assert view.steps.height() <= short < tall


def test_fishers_threshold_is_also_given_as_the_histogram_has_it(open_window):
    user = open_window("separable", "fisher")
    threshold = user.view("projection").projection.threshold
    assert f"y₀ / ‖w‖ = {threshold:.5g}." in " ".join(user.run.frame.explanation.lines)
