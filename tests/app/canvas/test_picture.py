import numpy as np
import pytest
from PySide6.QtGui import QColor

from examples import blobs
from separatrix.files.bundled import bundled_dataset
from separatrix.readings.probe import probe, probe_lines
from separatrix.readings.remarks import remarks
from separatrix_app.canvas.layers import LAYERS, chosen_layers
from separatrix_app.canvas.layers.weights import weight_arrow


def is_bluish(colour):
    return colour.blue() > colour.red()


@pytest.mark.parametrize("classifier", ["perceptron", "fisher", "least-squares"])
def test_every_step_changes_the_picture(open_window, classifier):
    user = open_window("elongated" if classifier == "fisher" else "textbook", classifier)
    user.session.timeline.go(0)
    while user.run.status == "running":
        before = user.picture()
        user.press("Right")
        assert user.picture() != before


def test_the_boundary_is_exact_at_any_zoom(open_window):
    user = open_window(classifier="svm", C="inf")
    for reach in (1, 1e-7):
        user.session.set_view(
            box=(2.5 - reach, 2.5 + reach, 1.5 - reach, 1.5 + reach), layers={"weights": False}
        )
        on_line = np.array([2.5 - 0.31 * reach, 1.5 + 0.31 * reach])
        assert user.colour_at(on_line).lightness() < 110
        assert is_bluish(user.colour_at(on_line - 0.07 * reach))
        assert not is_bluish(user.colour_at(on_line + 0.07 * reach))


def test_a_single_step_glides_and_leaves_a_trail(open_window, qtbot):
    user = open_window("separable", start=(1, -1, 0))
    motion = user.canvas.motion
    user.window.commands["step"].trigger()
    assert not np.array_equal(motion.gliding.coefficients, user.run.frame.coefficients)
    qtbot.waitUntil(lambda: motion.gliding is None)
    assert motion.trail[0].coefficients.tolist() == [[1, -1, 0]]


def test_columns_in_unlike_units_stay_readable_and_w_stays_perpendicular(open_window):
    user = open_window(
        bundled_dataset("penguins").with_classes([0, 2]).with_features([0, 3]), "lda"
    )
    viewport, classifier = user.canvas.mapping(), user.run.frame.classifier
    assert np.ptp(viewport.to_pixels(user.points), axis=0).min() > 250
    arrow = weight_arrow(user.session, viewport, classifier, 1)
    drawn = (arrow.tip - arrow.tail) * viewport.scale
    along = user.run.weights[0, ::-1] * (1, -1) * viewport.scale
    assert drawn @ along / np.hypot(*drawn) / np.hypot(*along) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("X", "y", "classifier", "sentence"),
    [
        ([(1, 1), (1, 1)], [0, 1], "least-squares", "coincide"),
        ([(0, 0), (1, 1), (2, 2), (3, 3)], [0, 0, 1, 1], "fisher", "vary in only 1 of 2"),
        ([(1, 1), (-1, -1), (1, -1), (-1, 1)], [0, 0, 1, 1], "logistic", "w = 0"),
        ([(0, 0), (0, 2), (1, 0), (1, 2)], [0, 0, 1, 1], "fisher", "ridge"),
    ],
)
def test_degenerate_points_are_drawn_with_a_sentence(open_window, X, y, classifier, sentence):
    user = open_window((X, y), classifier)
    user.session.set_view(layers=dict.fromkeys(LAYERS, True))
    assert not user.picture().isNull() and sentence in " ".join(remarks(user.run.frame))


def test_no_stale_line_is_left_when_a_class_is_emptied(open_window):
    user = open_window(classifier="svm")
    assert is_bluish(user.colour_at((0.3, 0.7)))
    user.press("E")
    user.click((1, 1))
    assert user.run is None and user.colour_at((0.3, 0.7)) == QColor("white")


@pytest.mark.parametrize("classifier", ["perceptron", "dual-perceptron", "svm", "lda", "logistic"])
def test_every_offered_layer_changes_the_picture(open_window, classifier):
    user = open_window(
        "overlapping", classifier, **({"steps": 9} if "perceptron" in classifier else {})
    )
    user.session.timeline.go(99)
    for name, tick in user.window.side_panel.ticks.items():
        if tick.isVisible():
            before, was_on = user.picture(), tick.isChecked()
            user.tap(tick)
            assert (name in chosen_layers(user.run.frame, user.session.view)) != was_on
            assert user.picture() != before, name


def test_a_crowd_is_drawn_with_no_class_on_top(open_window):
    X, _ = blobs(60_000, apart=0)
    user = open_window((X, np.arange(len(X)) >= 30_000))
    user.session.set_view(layers={"errors": False, "regions": False})
    picture, centre = user.picture(), user.pixel((0, 0))
    blue = [
        is_bluish(picture.pixelColor(centre.x() + x, centre.y() + y))
        for x in range(-25, 25)
        for y in range(-25, 25)
    ]
    assert 0.35 < np.mean(blue) < 0.65


def test_the_probe_reads_the_score_distance_and_outputs(open_window):
    user = open_window(classifier="least-squares")
    user.press("I", "G")
    user.point_at((2, 3.5))
    assert user.session.view.probe == (2, 3.5)
    found = probe(user.run.frame, np.array(user.session.view.probe))
    assert found.foot == pytest.approx([2, 2])
    assert probe_lines(user.run.frame, found)[1:] == [
        "y(x) = 1.5",
        "distance y / ‖w‖ = 1.5",
        "output(A) = −0.25",
        "output(B) = 1.25",
        "sum = 1",
        "→ B",
    ]


def test_with_many_features_the_plane_can_be_chosen(open_window):
    user = open_window(bundled_dataset("iris"), "lda")
    chooser = user.window.side_panel.plane
    user.choose(chooser.kind, "Two columns")
    user.choose(chooser.columns[1], "petal width (cm)")
    assert user.canvas.mapping().shows(user.points[:, [0, 3]]).all() and user.run.weights.shape == (
        3,
        4,
    )
    user.tap(chooser.only_pair)
    assert user.session.dataset.feature_names == ("sepal length (cm)", "petal width (cm)")
    user.command("undo")
    assert user.run.weights.shape == (3, 4)


def test_one_feature_is_drawn_in_lanes_and_can_be_edited(open_window):
    user = open_window(([1, 2, 4, 5], list("aabb")), "least-squares")
    assert is_bluish(user.colour_at((2.6, 1.7))) and not is_bluish(user.colour_at((3.4, -0.7)))
    user.drag((5, 1), (4.8, 1.2), (4.5, 1.4))
    assert user.points[:, 0] == pytest.approx([1, 2, 4, 4.5], abs=0.02)


def test_the_canvas_does_not_remark_on_a_setting_that_the_form_has_hidden(open_window):
    user = open_window("separable", "lda", degree=5)
    assert user.run.notes == ["degree has no effect unless basis is polynomial."]
    assert not user.field("degree").isVisible() and remarks(user.run.frame) == []


def test_a_wrong_point_is_not_hidden_by_a_right_one(open_window):
    points = [[0, 0], [0, 1], [1, 0], [5, 5], [5, 5], [5, 6], [6, 5]]
    user = open_window((points, [0, 0, 0, 0, 1, 1, 1]), "least-squares")
    assert user.run.frame.wrong.tolist() == [False] * 3 + [True] + [False] * 3
    assert is_bluish(user.colour_at((5, 5)))


def test_the_scatter_matrices_move_off_the_points(open_window):
    user = open_window(
        ([[4, 4], [5, 3], [4, 5], [7, 6], [8, 7], [6, 8]], [0, 0, 0, 1, 1, 1]), "fisher"
    )
    user.session.set_view(box=(0, 10, 0, 10))
    left, right, _, top = user.canvas.mapping().box
    corner = (left + 0.1 * (right - left), top - 0.6)
    user.session.edit_dataset("Move", user.session.dataset.with_point_moved(5, corner))
    assert user.colour_at(corner) == QColor(user.session.look.class_colour(1))


def test_the_legend_moves_off_the_points(open_window):
    user = open_window(([[1, 1], [2, 1], [7, 8], [9.2, 9.5]], [0, 0, 1, 1]), "least-squares")
    user.session.set_view(box=(0, 10, 0, 10))
    left, right, _, top = user.canvas.mapping().box
    corner = (right - 0.08 * (right - left), top - 0.4)
    user.session.edit_dataset("Move", user.session.dataset.with_point_moved(3, corner))
    before = user.colour_at(corner)
    user.window.side_panel.pin("svm")
    assert user.colour_at(corner) == before == QColor(user.session.look.class_colour(1))
