import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog

from hands import LEFT, RIGHT


def test_clicks_place_points_of_the_current_and_the_other_class(open_window):
    user = open_window()
    user.click((2, 0.5))
    user.click((0.5, 3), RIGHT)
    user.press("2")
    user.click((4, 0.5))
    assert user.points[3:] == pytest.approx(np.array([(2, 0.5), (0.5, 3), (4, 0.5)]), abs=0.02)
    assert user.run.labels[3:].tolist() == ["A", "B", "B"]


def test_a_drag_moves_the_trained_boundary_live_and_is_one_undo(open_window):
    user = open_window(classifier="svm", C="inf")
    seen = []
    user.session.changed.connect(lambda: seen.append((user.run.status, user.run.bias[0])))
    user.drag((1, 1), (1.2, 0.6), (0.5, 0.5), (0, 0))
    assert len({bias for status, bias in seen if status == "converged"}) == 3
    assert user.run.bias[0] == pytest.approx(-1, abs=0.02)
    user.press("Ctrl+Z")
    assert user.points[2].tolist() == [1, 1] and not user.window.commands["undo"].isEnabled()
    user.press("Ctrl+Shift+Z")
    assert user.points[2] == pytest.approx([0, 0], abs=0.02)


def test_an_edit_leaves_the_timeline_at_its_step(open_window):
    user = open_window()
    user.press("Right", "Right")
    user.click((0, 2))
    assert (user.run.steps, len(user.points)) == (2, 4)


def test_a_stroke_of_the_brush_or_the_eraser_is_one_undo(open_window):
    user, stroke = open_window(), [(0, 2), (0.5, 2), (1, 2), (1.5, 2)]
    user.press("B")
    user.drag(*stroke)
    painted = len(user.points)
    assert painted > 15 and np.abs(user.points[3:, 1] - 2).max() < 0.3
    user.press("E")
    user.drag((0, 2), (3, 3), (4, 3))
    assert len(user.points) < painted and [4, 3] not in user.points.tolist()
    user.press("Ctrl+Z")
    assert len(user.points) == painted
    user.press("Ctrl+Z")
    assert len(user.points) == 3


def test_snapping(open_window):
    user = open_window()
    user.press("G")
    user.click((2.1, 0.93))
    user.drag((3, 3), (2.4, 3.2), (1.94, 3.08))
    assert user.points[[3, 0]].tolist() == [[2, 1], [2, 3]]


def test_pan_zoom_and_fit_keep_the_axes_to_one_scale(open_window):
    user = open_window()
    fitted = user.canvas.mapping().box
    user.drag_pixels(user.canvas.viewport(), [user.pixel((2, 0)), user.pixel((3, 0))])
    assert user.canvas.mapping().box[0] == pytest.approx(fitted[0] - 1, abs=0.02)
    at, none = QPointF(user.pixel((1, 1))), Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(
        at,
        at,
        QPoint(),
        QPoint(0, 360),
        Qt.MouseButton.NoButton,
        none,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(user.canvas.viewport(), wheel)
    across, up = user.canvas.mapping().scale
    assert np.ptp(user.canvas.mapping().box[:2]) < 0.6 * np.ptp(fitted[:2])
    assert across == pytest.approx(-up)
    user.press("F")
    assert user.canvas.mapping().box == pytest.approx(fitted, abs=0.05) and len(user.points) == 3


def test_clear_takes_points_out_of_view_too(open_window):
    user = open_window()
    user.press(*"++++++", "Ctrl+Backspace")
    assert len(user.points) == 0 and user.run is None
    user.click(np.reshape(user.canvas.mapping().box, (2, 2)).mean(axis=1))
    assert "Two classes are needed" in user.session.timeline.refusal


def test_classes_are_added_renamed_removed_and_swapped(open_window):
    user = open_window(classifier="least-squares")
    user.press("N")
    user.click((0, 3))
    assert user.run.weights.shape == (3, 2)
    user.press("F2")
    dialog = user.dialog(QInputDialog)
    dialog.setTextValue("<b>R&D</b>")
    dialog.accept()
    assert user.window.classes.chips[2].text().startswith("<b>R&&D</b>")
    assert "&lt;b&gt;R&amp;D" in user.window.classes.chips[2].toolTip()
    user.command("remove_class")
    weights = user.run.weights
    user.command("swap_classes")
    assert user.run.weights == pytest.approx(-weights) and user.run.labels.tolist() == [
        "B",
        "B",
        "A",
    ]
    for _ in range(3):
        user.command("undo")
    assert user.session.dataset.class_names == ("A", "B", "C")


def test_the_keyboard_alone_places_a_point(open_window):
    user = open_window()
    user.press("Ctrl+Left", "Ctrl+Left", "Return", "Ctrl+Up", "Ctrl+Up", "Shift+Return")
    assert user.run.labels[3:].tolist() == ["A", "B"] and user.points[4, 1] > user.points[3, 1]


def test_a_click_on_a_mistake_learns_from_it(open_window):
    user = open_window()
    user.click((4, 3))
    assert (user.run.steps, user.run.weights.tolist(), len(user.points)) == (1, [[4, 3]], 3)


def test_the_boundary_and_the_tip_of_w_set_the_start(open_window):
    user = open_window(start=(2, 0, -4))
    user.drag((2, 1.5), (1.5, 1.5), (0.5, 1.5))
    assert user.run.bias[0] == pytest.approx(-1, abs=0.03) and user.run.frame.train_errors == 1
    user.drag((2, 0), (2, 1), (0, 2))
    assert user.run.steps == 0 and user.run.weights[0] == pytest.approx([0, 2], abs=0.02)
    start = user.run.frame.coefficients
    user.press("End")
    assert user.run.status == "converged" and np.array_equal(user.run[0].coefficients, start)


def test_typed_weights_are_checked_and_shown(open_window):
    user = open_window(classifier="logistic")
    user.type(user.field("start"), "1, 2")
    assert "needs 3" in user.window.side_panel.form.problem.text()
    user.type(user.field("start"), "1, 0, -3.5")
    assert user.run.frame.equation == "y = x₁ − 3.5"
    assert user.window.transport.errors.text() == "1 of 3 wrong"


def test_pyqtgraphs_own_mapping_is_the_one_drawn(open_window):
    user = open_window()
    at = user.canvas.plotItem.vb.mapViewToScene(QPointF(4, 3))
    assert at.toTuple() == pytest.approx(user.canvas.mapping().to_pixels((4, 3)), abs=0.6)


@pytest.mark.parametrize("tool", ["P", "E"])
def test_a_command_in_mid_drag_ends_the_drag(open_window, tool):
    user = open_window()
    user.click((2, 0))
    user.press(tool)
    viewport = user.canvas.viewport()
    QTest.mousePress(viewport, LEFT, pos=user.pixel((2, 0)))
    user.press("Ctrl+Z")
    points = user.points.tolist()
    QTest.mouseMove(viewport, user.pixel((3, 3)))
    QTest.mouseRelease(viewport, LEFT, pos=user.pixel((3, 3)))
    assert user.points.tolist() == points


def test_undo_survives_a_tiny_coordinate(open_window):
    X = [[1, 1], [2, 1e-150], [3, 3], [4, 0.5]]
    user = open_window((X, [0, 0, 1, 1]))
    user.press("E")
    user.click((2, 0))
    user.press("Ctrl+Z")
    assert user.points.tolist() == X
