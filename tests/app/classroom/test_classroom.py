import pytest
from PySide6.QtWidgets import QDialog, QTextBrowser

from separatrix.teaching.lessons import bundled_lessons

LESSONS = bundled_lessons()


@pytest.mark.parametrize("presenting", [False, True])
def test_every_page_fits_and_notices_its_answer(open_window, presenting):
    user = open_window()
    classroom = user.window.classroom
    classroom.begin(LESSONS["classes"])
    if presenting:
        classroom.toggle_presenting()
        user.window.showNormal()
        user.window.resize(1024, 768)
        user.session.set_look(type(user.session.look)(zoom=1.4))
    for lesson in LESSONS.values():
        for page in lesson.pages:
            user.settle()
            assert classroom.panel.title.text() == page.title and not classroom.done
            assert not classroom.panel.page.verticalScrollBar().maximum(), page.title
            user.tap(classroom.panel.show_me)
            assert classroom.done and classroom.panel.success.isVisible(), page.title
            assert user.window.width() == (1024 if presenting else 1280)
            user.press("PgDown")


def test_a_try_is_noticed_when_done_by_hand(open_window):
    user = open_window()
    user.window.classroom.begin(LESSONS["least-squares"], 1)
    user.settle()
    user.drag((2, -0.6), (4, -2))
    assert not user.window.classroom.done
    user.drag((4, -2), (10, -8))
    assert user.window.classroom.done


def test_a_drag_that_goes_past_the_answer_is_not_done(open_window):
    user = open_window()
    classroom = user.window.classroom
    classroom.begin(LESSONS["least-squares"], 1)
    user.settle()
    user.drag((2, -0.6), (10, -8), (4, -2))
    assert not classroom.done and classroom.panel.task.isVisible()
    user.drag((4, -2), (10, -8))
    user.drag((10, -8), (4, -2))
    assert classroom.done


def test_a_try_done_another_way_claims_nothing_untrue(open_window):
    user = open_window()
    user.window.classroom.begin(LESSONS["perceptron"])
    user.settle()
    user.click((4, 3))
    assert user.window.classroom.done and "(3," not in user.window.classroom.panel.success.text()


def test_space_runs_after_the_focused_control_has_gone(open_window):
    user = open_window()
    user.tap_cell(user.view("points").table, 0, 0)
    user.window.classroom.begin(LESSONS["convergence"])
    user.press("Space")
    assert user.session.timeline.playing


def test_leaving_a_lesson_gives_the_users_scene_and_history_back(open_window):
    user = open_window()
    user.click((0, 2))
    user.session.timeline.go(2)
    scene, picture = user.session.scene, user.picture()
    user.window.classroom.begin(LESSONS["fisher"])
    user.click((0, 4))
    assert user.window.isWindowModified()
    user.tap(user.window.classroom.panel.leave)
    user.session.set_hover(None)
    assert user.session.scene is scene and user.picture() == picture
    user.command("undo")
    assert len(user.points) == 3 and not user.window.isWindowModified()


def test_presenting_shows_only_the_canvas_the_lesson_and_the_transport(open_window):
    user = open_window()
    window = user.window
    window.classroom.begin(LESSONS["perceptron"])
    user.press("F5")
    assert window.isFullScreen() and user.session.look.zoom > 1
    assert not window.toolbar.isVisible() and not window.docks.slots["explanation"].dock.isVisible()
    user.press("Right", "PgDown", "Left", "]")
    assert (window.classroom.index, user.run.steps) == (1, 2)
    user.press("V")
    assert window.docks.slots["predict"].on_screen and not window.side_dock.isVisible()
    assert window.status_line.text.text() == "The ] key takes a step.  V brings the text back."
    user.press("Esc")
    assert not window.isFullScreen() and window.toolbar.isVisible() and user.session.look.zoom == 1


def test_a_lecturers_own_lesson_opens_and_wrong_names_are_refused(open_window, tmp_path):
    path, user = tmp_path / "mine.toml", open_window()
    text = 'title = "Mine"\n[[pages]]\ntitle = "<i>"\ntext = "<img>"\ndata.sample = "xor"\n'
    path.write_text(text + 'views = ["curve"]')
    user.window.documents.open(path)
    assert "no view 'curve'" in user.answer("OK")
    path.write_text(text)
    user.window.documents.open(path)
    assert len(user.points) == 40 and "&lt;img" in user.window.classroom.panel.text.text()


def test_an_exercise_is_made_from_the_menu(open_window, tmp_path):
    user = open_window()
    user.command("exercise")
    user.dialog(QDialog).accept()
    user.choose_file(tmp_path / "week3.html")
    assert {path.name for path in tmp_path.glob("*.html")} == {"week3.html", "week3-solution.html"}


@pytest.mark.parametrize(
    ("name", "words"),
    [("shortcuts", "Run or pause"), ("glossary", "Gram matrix"), ("about", "CC0")],
)
def test_help(open_window, name, words):
    user = open_window()
    user.command(name)
    assert words in user.dialog(QTextBrowser).toPlainText()
