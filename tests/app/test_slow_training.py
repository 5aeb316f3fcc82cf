"""A step that takes longer than a blink. Here it takes as long as the test holds it up."""

import gc
import weakref
from threading import Event, Timer

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from separatrix.learners.fisher import Fisher
from separatrix.learners.least_squares import LeastSquares
from separatrix.learners.perceptron import Perceptron
from separatrix.teaching.lessons import find_lesson
from separatrix_app.documents import documents, import_dialog
from separatrix_app.jobs import Job
from separatrix_app.panels import data_menu
from separatrix_app.training import bookkeeper


@pytest.fixture
def hold_up(monkeypatch, patience, open_window):
    """Makes a learner's steps wait for the event that it returns."""
    gate = Event()

    def hold(learner, name="step"):
        step = getattr(learner, name)
        monkeypatch.setattr(learner, name, lambda *given: gate.wait(30) and step(*given))
        patience(0)
        return gate

    yield hold
    gate.set()


def place(user, *points):
    for point in points:
        user.session.edit_dataset("Place point", user.session.dataset.with_points(point, 0))
        QApplication.processEvents()


def test_the_window_answers_and_shows_no_stale_figure_until_the_refit_lands(open_window, hold_up):
    user = open_window(classifier="least-squares")
    window, old = user.window, user.run.frame.classifier
    gate = hold_up(LeastSquares)
    place(user, (0, 2), (2, 0))
    assert window.classes.chips[0].text().endswith(" 3") and window.transport.errors.text() == ""
    assert (
        window.status_line.activity.isVisible() and "Space stops" in window.status_line.text.text()
    )
    assert user.canvas.motion.trail == [old] and window.side_panel.ticks["regions"].isVisible()
    gate.set()
    user.settle()
    assert window.transport.errors.text() == "0 of 5 wrong" and not user.canvas.motion.trail
    assert not window.status_line.activity.isVisible()


def test_space_stops_a_slow_refit_and_starts_it_again(open_window, hold_up):
    user = open_window(classifier="least-squares")
    gate = hold_up(LeastSquares)
    place(user, (0, 2))
    user.press("Space")
    gate.set()
    user.qtbot.waitUntil(lambda: not Job.under(user.window))
    assert user.session.frame is None and "was stopped" in user.session.timeline.refusal
    user.press("Space")
    assert user.session.frame.status == "converged" and len(user.session.frame.dataset) == 4


def test_a_slow_step_leaves_the_last_frame_up_and_can_be_stopped(open_window, hold_up):
    user = open_window()
    user.press("Right")
    gate = hold_up(Perceptron, "plan")
    user.window.commands["finish"].trigger()
    QApplication.processEvents()
    assert user.window.transport.step_text.text() == "step 1"
    user.press("Space")
    gate.set()
    user.qtbot.waitUntil(lambda: not Job.under(user.window))
    assert user.run.steps == 1 and not user.session.timeline.busy


def test_a_caller_gets_the_run_of_a_window_closed_in_mid_refit(open_window, hold_up):
    user = open_window(classifier="least-squares")
    user.window.documents.caller_keeps_work = True
    gate = hold_up(LeastSquares)
    place(user, (0, 2))
    Timer(0.1, gate.set).start()
    assert user.window.close() and gc.isenabled()
    assert user.window.run.status == "converged" and len(user.window.run.points) == 4


def test_a_replaced_run_is_freed_without_the_collector(open_window):
    user = open_window("five", "svm")
    user.click((0, 0))
    earlier = weakref.ref(user.run)
    gc.disable()
    user.click((0, 1))
    user.qtbot.waitUntil(lambda: earlier() is None)
    gc.enable()


def test_a_fault_in_training_is_raised_once_and_undo_recovers(open_window, monkeypatch):
    user = open_window(classifier="least-squares")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(LeastSquares, "step", lambda *given: 1 / 0)
        place(user, (0, 2))
    user.settle()
    assert "went wrong" in user.session.timeline.refusal and len(user.points) == 4
    user.command("undo")
    assert user.run.status == "converged"


def test_step_keys_add_up_while_a_step_is_slow(open_window, hold_up):
    user = open_window()
    gate = hold_up(Perceptron, "plan")
    for name in ("step", "step", "step", "step", "step_back"):
        user.window.commands[name].trigger()
    gate.set()
    user.settle()
    assert user.run.steps == 3


def test_abandoned_refits_hold_up_neither_saving_nor_another_classifier(
    open_window, hold_up, tmp_path
):
    user = open_window(classifier="fisher")
    hold_up(Fisher, "solve")
    place(user, (0, 2))
    user.session.choose_classifier("lda")
    user.qtbot.waitUntil(lambda: user.session.frame is not None)
    user.session.choose_classifier("fisher")
    place(user, *((0, index) for index in range(30)))
    user.qtbot.waitUntil(lambda: len(Job.under(user.window)) <= 3)
    user.window.documents.save_to(tmp_path / "kept.separatrix")
    assert (tmp_path / "kept.separatrix").exists() and user.session.timeline.loading


def test_a_drag_in_a_view_goes_on_during_a_slow_refit(open_window, hold_up):
    user = open_window("overlapping", "fisher")
    view = user.view("projection")
    low, high = (
        user.pixel((mean, 1), view.plots["histogram"]) for mean in view.projection.axis.means
    )
    gate = hold_up(Fisher, "solve")
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=low)
    QApplication.processEvents()
    QTest.mouseMove(view, high)
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=high)
    gate.set()
    assert user.session.scene.method.settings["cut"] == pytest.approx(1, abs=0.02)


def test_a_slow_sample_does_not_replace_what_was_loaded_after_it(open_window, hold_up):
    user = open_window()
    gate = hold_up(data_menu, "make_sample")
    user.window.data_menu.load_sample("rings")
    user.window.classroom.begin(find_lesson("1"))
    scene = user.session.scene
    gate.set()
    user.qtbot.waitUntil(lambda: not Job.under(user.window))
    assert user.session.scene is scene


def test_a_fault_in_the_table_of_steps_is_met_only_once(open_window, monkeypatch, qtbot):
    user = open_window()
    monkeypatch.setattr(bookkeeper, "entries_of", lambda *given: 1 / 0)
    with qtbot.captureExceptions() as raised:
        user.press("End", "Left", "Left")
    assert len(raised) == 1 and not user.session.ledger.busy and user.run.steps == 5


def test_slow_figures_wait_for_a_pause_in_the_edits_and_then_all_arrive(open_window, monkeypatch):
    user, asked, entries_of = open_window("overlapping", "logistic"), [], bookkeeper.entries_of

    def one_at_a_time(run, steps, *rest):
        asked.append(run)
        return entries_of(run, steps[:1], *rest)

    user.view("curves")
    monkeypatch.setattr(bookkeeper, "entries_of", one_at_a_time)
    place(user, (0, 2))
    user.qtbot.waitUntil(lambda: len(asked) > 0)
    user.session.ledger.wait(30)
    for x in (1, 2, 3):
        user.session.edit_dataset("Place point", user.session.dataset.with_points((x, 2), 0))
    assert set(asked) == {asked[0]}
    assert [entry.step for entry in user.view("curves").entries] == [*range(user.run.steps + 1)]


@pytest.mark.parametrize("stage", ["guess_label", "classes_in", "select"])
def test_a_slow_preview_accepts_nothing_until_it_shows_the_latest_choice(
    open_window, hold_up, stage
):
    user = open_window()
    gate = hold_up(import_dialog, stage)
    QApplication.clipboard().setText("x,y,class\n1,2,a\n3,4,b\n5,7,b\n")
    user.command("paste")
    dialog = user.dialog(import_dialog.ImportDialog)
    if stage == "select":
        user.qtbot.waitUntil(lambda: dialog.features.count() == 2)
        dialog.features.item(0).setCheckState(Qt.CheckState.Unchecked)
    assert dialog.summary.text() == "Reading…" and dialog.imported is None
    gate.set()
    user.qtbot.waitUntil(lambda: dialog.imported is not None)
    assert dialog.imported.dataset.feature_names == (("y",) if stage == "select" else ("x", "y"))


def test_a_point_placed_while_a_test_file_is_read_is_kept(open_window, hold_up, tmp_path):
    (path := tmp_path / "test.csv").write_text("0,0,a\n5,5,b\n")
    user = open_window(([[1, 1], [3, 3]], ["a", "b"]))
    gate = hold_up(documents, "with_test_points")
    user.window.documents.add_test_file(path)
    place(user, (0, 2))
    gate.set()
    user.qtbot.waitUntil(lambda: user.session.dataset.held_out_count == 2)
    assert user.points.tolist() == [[1, 1], [3, 3], [0, 2], [0, 0], [5, 5]]
