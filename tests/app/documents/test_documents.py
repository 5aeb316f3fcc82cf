import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QMenu

from examples import blobs
from separatrix.files.scenes import open_scene
from separatrix_app.documents import autosave
from separatrix_app.documents.import_dialog import ImportDialog
from separatrix_app.documents.recent import list_recent

TABLE = """id,x,y,sex,site
1,0.5,1,m,a
2,1.5,NA,f,a
3,2.5,4,m,b
4,3.5,5,f,b
5,4.5,2,f,c
6,NA,1,m,a
"""


def ok(dialog):
    return dialog.buttons.button(QDialogButtonBox.StandardButton.Ok)


def test_a_saved_scene_opens_as_the_same_picture(open_window, tmp_path):
    user, path = open_window("separable"), tmp_path / "work.separatrix"
    user.click((0, -2))
    user.window.side_panel.pin("svm")
    user.tap(user.window.side_panel.ticks["levels"])
    user.press("+")
    user.session.timeline.go(3)
    assert user.window.isWindowModified()
    user.press("Ctrl+S")
    user.choose_file(path)
    assert not user.window.isWindowModified() and "work.separatrix" in user.window.windowTitle()

    other, recent = open_window(), QMenu(user.window)
    list_recent(recent, other.window.documents.open)
    recent.actions()[0].trigger()
    other.qtbot.waitUntil(lambda: len(other.points) == 41)
    other.settle()
    assert other.picture() == user.picture()


def test_unsaved_work_is_not_dropped_without_asking(open_window, tmp_path):
    user, path = open_window(), tmp_path / "a.separatrix"
    user.window.documents.save_to(path)
    user.click((0, 2))
    assert not user.window.close()
    assert "a.separatrix" in user.answer("Cancel") and user.window.isVisible()
    user.command("undo")
    assert not user.window.isWindowModified()
    user.command("redo")
    user.command("new")
    user.answer("Save")
    assert len(user.points) == 0 and len(open_scene(path).scene.dataset) == 4


def test_a_failed_save_keeps_the_window_and_the_work(open_window, tmp_path):
    user = open_window()
    user.click((0, 2))
    user.window.documents.path = tmp_path / "gone" / "a.separatrix"
    user.window.close()
    user.answer("Save")
    assert "Cannot write" in user.answer("OK")
    assert user.window.isVisible() and user.window.isWindowModified()


@pytest.mark.parametrize(
    ("name", "cause"), [("a.separatrix", "damaged"), ("a.csv", "No data rows")]
)
def test_a_failed_load_leaves_the_scene_as_it_was(open_window, tmp_path, name, cause):
    (tmp_path / name).write_text("{oops")
    user = open_window()
    scene = user.session.scene
    user.window.documents.open(tmp_path / name)
    assert cause in user.answer("OK") and user.session.scene is scene


def test_the_preview_lets_the_user_choose_label_features_and_classes(open_window):
    user = open_window(classifier="class-means")
    QApplication.clipboard().setText(TABLE)
    user.press("Ctrl+V")
    dialog = user.dialog(ImportDialog)
    assert "any of these columns: sex, site" in dialog.summary.text() and not ok(dialog).isEnabled()
    user.choose(dialog.label_column, "site")
    assert dialog.summary.text() == "4 points, 2 features, 3 classes; 2 rows skipped"
    assert (
        "line 3" in dialog.notes.toPlainText()
        and "Column id is left out" in dialog.notes.toPlainText()
    )
    for choices in (dialog.features, dialog.classes):
        choices.item(2).setCheckState(Qt.CheckState.Unchecked)
    user.tap(ok(dialog))
    assert user.points.tolist() == [[0.5], [1.5], [2.5], [3.5]] and user.run.weights.tolist() == [
        [2]
    ]


def test_a_dropped_file_is_previewed_and_a_test_file_is_held_out(open_window, tmp_path):
    (path := tmp_path / "t.csv").write_text("x;y;c\n1,5;2;a\n3,5;4;b\n")
    user, content = open_window(classifier="class-means"), QMimeData()
    content.setUrls([QUrl.fromLocalFile(path)])
    user.window.dropEvent(
        QDropEvent(
            QPointF(9, 9),
            Qt.DropAction.CopyAction,
            content,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    user.tap(ok(user.dialog(ImportDialog)))
    assert user.points.tolist() == [[1.5, 2], [3.5, 4]]
    path.write_text("y,x,c\n0,0,b\n")
    user.window.documents.add_test_file(path)
    user.qtbot.waitUntil(lambda: user.run.frame.test_errors == 1)


def test_work_comes_back_after_a_kill_but_a_living_windows_is_left_alone(open_window, monkeypatch):
    program = """
from separatrix_app.documents import autosave
from separatrix_app.launch import open_window, application
autosave.DELAY_MS = 0
window = open_window()
window.session.edit_dataset("Place", window.session.dataset.with_points((7, 7), 0))
while not ((copy := window.documents.autosave.copy) and copy.path.exists()):
    application().processEvents()
print(flush=True); input()
"""
    monkeypatch.setattr(autosave, "DELAY_MS", 0)
    living = open_window()
    living.click((0, 2))
    living.qtbot.waitUntil(
        lambda: bool((copy := living.window.documents.autosave.copy) and copy.path.exists())
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as doomed:
        doomed.stdout.readline()
        assert list(autosave.orphans()) == []
        doomed.kill()
    user = open_window()
    user.window.documents.offer_recovery()
    user.answer("Recover")
    user.qtbot.waitUntil(lambda: user.points[-1].tolist() == [7, 7])
    assert user.window.isWindowModified() and list(autosave.orphans()) == []
    recovered = user.window.documents.autosave.copy.path
    user.window.close()
    user.answer("Discard")
    assert not recovered.exists() and living.window.documents.autosave.copy.path.exists()


@pytest.mark.parametrize("command", ["new", "quit"])
def test_nothing_overtakes_a_long_save(open_window, tmp_path, command):
    user, path = open_window(blobs(20_000, 12), "class-means"), tmp_path / "big.separatrix"
    user.window.documents.save_to(path)
    user.window.commands[command].trigger()
    assert len(open_scene(path).scene.dataset) == 20_000
    assert user.window.documents.path == (None if command == "new" else path)


def test_a_sample_hides_neither_unsaved_settings_nor_the_files_to_protect(open_window, tmp_path):
    user = open_window()
    user.type(user.field("rate"), "0.37")
    user.window.data_menu.load_sample("xor")
    assert user.window.isWindowModified()
    user.window.documents.save_to(tmp_path / "a.separatrix")
    user.window.data_menu.load_sample("rings")
    assert user.window.documents.sources == [tmp_path / "a.separatrix"]


def test_a_new_scene_keeps_the_classifier_but_not_the_pins(open_window):
    user = open_window(classifier="lda")
    user.window.side_panel.pin("svm")
    user.command("new")
    user.answer("Discard")
    assert (user.session.scene.method.classifier, user.session.scene.pinned) == ("lda", ())
