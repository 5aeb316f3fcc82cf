import math
import sys

import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDockWidget,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSlider,
    QTabBar,
    QWidget,
)

from examples import TEXTBOOK, XOR, blobs
from hands import Hands
from separatrix.learners import LEARNERS
from separatrix.samples import SAMPLES
from separatrix.teaching.lessons import find_lesson
from separatrix_app import show
from separatrix_app.canvas.layers import LAYERS
from separatrix_app.faults import reporting_faults


def test_show_gives_a_window_with_the_documented_names(qtbot, open_window):
    window = show(*TEXTBOOK, classifier="fisher", block=False)
    assert window.findChild(QWidget, "canvas") is window.canvas
    for name in ("reset", "step_back", "step", "run", "finish", "undo", "redo"):
        assert window.findChild(QAction, name)
    for name in ("explanation", "projection", "curves", "weight_space", "gram"):
        assert window.findChild(QDockWidget, name)
    Hands(qtbot, window).click((0, 2))
    window.classroom.begin(find_lesson("fisher"))
    assert window.close() and window.run.labels.tolist() == [1, 1, -1, -1]


def test_the_transport_keys(open_window):
    user = open_window()
    for key, step in (("Right", 1), ("Right", 2), ("Left", 1), ("End", 7), ("Home", 0)):
        user.press(key)
        assert user.run.steps == step
    user.press(*">>>>", "Space")
    user.qtbot.waitUntil(lambda: user.run.status == "converged")
    assert user.window.status_line.text.text() == "Converged: no point is a mistake."
    assert user.window.commands["run"].text() == "Run"


def test_the_timeline_scrubs(open_window):
    user = open_window()
    user.press("End")
    slider = user.window.transport.timeline
    middle = slider.height() // 2
    user.drag_pixels(
        slider, [QPoint(slider.width() - 6, middle), QPoint(slider.width() * 3 // 7, middle)]
    )
    assert user.run.steps == 3
    user.drag_pixels(slider, [QPoint(slider.width() * 6 // 7, middle)])
    assert user.run.steps == 6


def test_end_leaves_a_list_alone_after_it_was_clicked(open_window):
    user = open_window(classifier="fisher")
    user.tap(box := user.window.side_panel.classifier)
    box.hidePopup()
    user.press("End")
    assert user.session.scene.method.classifier == "fisher"


@pytest.mark.parametrize("key", ["Space", "End"])
def test_the_window_answers_while_it_trains_flat_out(open_window, key):
    user = open_window(XOR, steps=10**9)
    user.session.timeline.set_speed(math.inf)
    user.window.commands["run" if key == "Space" else "finish"].trigger()
    user.qtbot.waitUntil(lambda: user.run.steps > 2000)
    user.press("Space")
    assert not user.session.timeline.busy and user.run.status == "running"


def test_closing_in_mid_run_stops_everything(open_window):
    user = open_window(XOR, steps=10**9)
    user.window.commands["finish"].trigger()
    assert user.window.close()
    assert not any(timer.isActive() for timer in user.session.findChildren(QTimer))


def test_settings_come_from_the_declaration_and_bad_ones_are_refused(open_window):
    user = open_window()
    form = user.window.side_panel.form
    assert not user.field("seed").isVisible() and not user.field("degree").isVisible()
    user.tap(form.more)
    user.choose(user.field("basis"), "Polynomial")
    assert user.field("seed").isVisible() and user.field("degree").isVisible()
    user.type(user.field("rate"), "-1")
    assert "positive number" in form.problem.text() and user.field("rate").text() == "1"
    user.type(user.field("rate"), "0,5")
    user.press("Home", "Right")
    assert user.run.bias.tolist() == [0.5] and user.run.weights.shape == (1, 9)


def test_every_sample_loads_and_fits_the_view(open_window):
    user = open_window(classifier="least-squares")
    for name, sample in SAMPLES.items():
        user.window.data_menu.load_sample(name)
        assert len(user.run.classes) == sample.classes
        assert user.canvas.mapping().shows(user.points).all()
    assert not user.window.isWindowModified()


@pytest.mark.parametrize("classes", [2, 12])
def test_every_classifier_fits_1280_by_720_with_named_controls(open_window, classes):
    user = open_window(blobs(60, classes=classes), steps=20)
    window = user.window
    for learner in LEARNERS.values():
        user.choose(window.side_panel.classifier, learner.title)
        assert user.session.scene.method.learner is learner
        assert window.size().toTuple() == (1280, 720) and user.canvas.width() > 640
        assert not window.side.findChild(QScrollArea).verticalScrollBar().maximum()
        assert window.transport.errors.isVisible() and window.transport.timeline.width() > 400
        for control in window.findChildren(QWidget):
            if isinstance(control, QLabel) and control.isVisible() and not control.wordWrap():
                assert control.width() >= control.sizeHint().width(), control.text()
            if (
                isinstance(control, QAbstractButton | QComboBox | QLineEdit | QSlider)
                and control.isVisible()
            ):
                assert isinstance(control.parent(), QTabBar) or (
                    control.toolTip() and control.accessibleName()
                )


def test_the_layout_and_theme_are_remembered_and_the_layout_resets(open_window):
    user = open_window()
    user.window.docks.slots["curves"].action.trigger()
    user.press("Ctrl+T")
    user.window.close()
    user = open_window()
    assert (
        user.window.docks.slots["curves"].dock.isHidden() and user.session.look.theme.name == "dark"
    )
    user.command("reset_layout")
    assert user.window.docks.slots["curves"].on_screen


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_shown_once(open_window, monkeypatch, home, capsys):
    user, hook = open_window(), sys.excepthook
    with reporting_faults(user.window), monkeypatch.context() as patch:
        patch.setitem(LAYERS, "regions", LAYERS["regions"]._replace(draw=lambda *_: 1 / 0))
        user.click((0, 2))
        user.click((0, 3))
        assert "ZeroDivisionError" in user.answer("OK")
    assert (home / "faults.log").read_text().count("Traceback") == 1 and sys.excepthook is hook
    user.press("End")
    assert len(user.points) == 5 and user.run.status == "converged"
