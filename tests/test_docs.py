"""The manual's examples run, and its tables name everything there is."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

from examples import blobs
from separatrix import train
from separatrix.learners import LEARNERS
from separatrix.samples import SAMPLES
from separatrix.teaching.facts import FACTS
from separatrix.teaching.lessons import bundled_lessons, read_lesson
from separatrix.view import View
from separatrix_app.canvas.layers import LAYERS
from separatrix_app.cli import main
from separatrix_app.views import VIEWS

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def block(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_python_examples(open_window):
    result = doctest.testfile(str(ROOT / "docs" / "command-line.md"), False, encoding="utf-8")
    assert result.attempted > 5 and not result.failed


def test_the_command_line_examples(qapp, capsys):
    Path("points.csv").write_text(block("command-line.md", "csv"))
    for example in block("command-line.md", "console").split("$ separatrix ")[1:]:
        command, _, printed = example.partition("\n")
        assert main(command.split()) == 0 and capsys.readouterr().out == printed


def test_the_example_lesson(open_window):
    Path("mine.toml").write_text(block("lessons.md", "toml"), encoding="utf-8")
    classroom = open_window().window.classroom
    classroom.begin(read_lesson(Path("mine.toml")))
    assert not classroom.done
    classroom.answer()
    assert classroom.done


def test_the_example_classifier(monkeypatch, open_window):
    monkeypatch.setitem(LEARNERS, "hebb", None)  # so that it is removed afterwards
    exec(block("architecture.md", "python"), {"__name__": __name__})
    assert train(*blobs(classes=3), "hebb", rate=2).weights.shape == (3, 2)
    assert open_window(classifier="hebb").run.weights.tolist() == [[6, 5]]


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        (
            "methods.md",
            [*LEARNERS, *(p.name for each in LEARNERS.values() for p in each.all_parameters())],
        ),
        (
            "files.md",
            [*View.__struct_fields__, *(name for name, layer in LAYERS.items() if layer.title)],
        ),
        ("lessons.md", [*FACTS, *SAMPLES, *VIEWS, *bundled_lessons()]),
    ],
    ids=["methods", "files", "lessons"],
)
def test_nothing_is_left_out(name, terms):
    assert [term for term in terms if f"`{term}`" not in page(name)] == []


def test_links_lead_somewhere():
    for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\(([^)#]+)", path.read_text(encoding="utf-8")):
            assert (path.parent / target).exists(), target


def test_training_loads_neither_qt_nor_scipy():
    program = "import sys, separatrix; separatrix.train([0, 1], [0, 1], 'lda'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True
    ).stdout.split()
    assert "numpy" in loaded and "PySide6" not in loaded and "scipy" not in loaded
