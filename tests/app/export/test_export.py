import csv
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication, QProgressDialog

from examples import TEXTBOOK, XOR
from separatrix_app.export.dialog import Export, ExportDialog
from separatrix_app.export.pictures import Drawing, subjects

HOSTILE = ["=cmd|' /C calc'!A0", "<script>&"]


def export(user, path, subject="canvas"):
    Export(user.window, user.session, [], subject, path)
    user.qtbot.waitUntil(path.exists, timeout=20_000)
    return path


@pytest.fixture
def hostile(open_window):
    user = open_window((TEXTBOOK[0], [HOSTILE[0], HOSTILE[0], HOSTILE[1]]))
    user.press("End")
    return user


def test_the_dialog_writes_a_slide(open_window, tmp_path):
    user = open_window(classifier="svm")
    user.press("Ctrl+E")
    user.tap(user.dialog(ExportDialog).save)
    user.choose_file(tmp_path / "slide")
    user.qtbot.waitUntil((tmp_path / "slide.png").exists)
    with Image.open(tmp_path / "slide.png") as image:
        assert image.size == (1920, 1080)
        (red, _, blue), (more_red, _, less_blue) = (
            image.getpixel((x, 700))[:3] for x in (333, 1777)
        )
    assert blue > red and more_red > less_blue


def test_copy_puts_the_picture_on_the_clipboard(open_window):
    open_window().press("Ctrl+C")
    assert QApplication.clipboard().image().width() == 1920


def test_every_view_is_true_vector(open_window):
    user = open_window(classifier="dual-perceptron")
    user.window.side_panel.pin("svm")
    user.press("End")
    assert len(subjects(user.session)) == 9
    for subject in subjects(user.session):
        drawing = Drawing(user.session, subject)
        tags = {node.tag.partition("}")[2] for node in ElementTree.fromstring(drawing.svg()).iter()}
        assert "text" in tags and "image" not in tags, subject
        assert drawing.pdf().startswith(b"%PDF")
    assert b"/Image" not in Drawing(user.session).pdf().replace(b"/ImageB", b"").replace(
        b"/ImageC", b""
    )


def test_a_gif_has_a_frame_for_each_step_and_leaves_the_window_alone(open_window, tmp_path):
    user = open_window()
    with Image.open(export(user, tmp_path / "run.gif")) as animation:
        assert animation.n_frames == 8
    assert user.run.steps == 0


@pytest.mark.parametrize("how", ["cancel", "close"])
def test_a_long_export_can_be_stopped(open_window, tmp_path, how):
    user = open_window(XOR, steps=10**9)
    Export(user.window, user.session, [], "training", tmp_path / "run.gif")
    progress = user.dialog(QProgressDialog)
    progress.close() if how == "cancel" else user.window.close()
    user.qtbot.waitUntil(lambda: not user.window.findChildren(Export))
    assert not list(tmp_path.glob("*.gif")) and not list(tmp_path.glob(".*.part"))


def test_tables_hold_the_numbers_and_names_stay_text(hostile, tmp_path):
    def rows(subject):
        text = export(hostile, tmp_path / f"{subject}.csv", subject).read_text(encoding="utf-8-sig")
        return list(csv.reader(text.splitlines()))

    assert rows("predictions")[1] == [
        "3.0",
        "3.0",
        f"'{HOSTILE[0]}",
        "training",
        "3.0",
        f"'{HOSTILE[0]}",
    ]
    assert rows("steps")[3] == ["2", "3", "2.0", "2.0", "0.0", "4.0", "1", ""]


def test_names_stay_text_in_pages_and_figures(hostile, tmp_path):
    page = export(hostile, tmp_path / "a.html").read_text(encoding="utf-8")
    assert "<script" not in page and "&lt;script&gt;&amp;" in page
    assert "w ← (3, 3) − (1, 1) = (2, 2)" in page and "Abridged" not in page
    assert page.count("src=") == page.count('src="data:') == 1
    assert HOSTILE[1] in "".join(ElementTree.fromstring(Drawing(hostile.session).svg()).itertext())


def test_a_long_solution_is_abridged_and_says_so(open_window, tmp_path):
    user = open_window(([(10, 0), (11, 0)], [-1, 1]))
    user.press("End")
    page = export(user, tmp_path / "a.html").read_text(encoding="utf-8")
    assert "Abridged: steps 51 to 435 are left out" in page and "Step 445" in page


def test_an_export_never_replaces_its_input(open_window, tmp_path):
    (path := tmp_path / "mine.csv").write_text("mine")
    user = open_window()
    Export(user.window, user.session, [path], "predictions", path)
    assert "is the input" in user.answer("OK") and path.read_text() == "mine"
