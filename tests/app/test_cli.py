import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from separatrix_app.cli import main

MAIN = Path(__file__).parents[2] / "main.py"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("x1,x2,y\n3,3,1\n4,3,1.0\n1,NA,1\n1,1,-1\n")

    def run(line):
        return main(line.split()), *capsys.readouterr()

    return run


def without_display(*arguments):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    return subprocess.run(
        [sys.executable, MAIN, *arguments], env=environment, capture_output=True, text=True
    )


def test_the_json_report(run):
    code, out, _ = run(
        "fit t.csv --classifier dual-perceptron --classes -1,1 --test t.csv --trace --json"
    )
    report = json.loads(out)
    expected = {
        "classes": ["-1", "1"],
        "class_counts": [1, 2],
        "features": ["x1", "x2"],
        "skipped_rows": [4],
        "status": "converged",
        "steps": 7,
        "weights": [[1, 1]],
        "bias": [-3],
        "alpha": [[2, 0, 5]],
        "train_errors": 0,
        "test_errors": 0,
        "separable": True,
        "mistake_bound": pytest.approx(117),
    }
    assert code == 0 and {key: report[key] for key in expected} == expected
    assert report["trace"][1] == {"point": 3, "weights": [[2, 2]], "bias": [0]}
    assert report["projection"]["explained"] == [1]


def test_the_readable_report(run):
    _, out, _ = run("fit t.csv --steps 4")
    assert "step-limit after 4 steps" in out and "y = −2" in out and "2 of 3" in out


def test_a_scene_is_exported_and_fitted_again(run, qapp):
    assert run("export t.csv --classifier svm --set C=inf -o s.separatrix")[0] == 0
    assert json.loads(run("fit s.separatrix --json")[1])["bias"] == [pytest.approx(-2)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit none.csv", "No such file"),
        ("fit t.csv --classifier tree", "perceptron, dual-perceptron"),
        ("fit t.csv --set rat=1", "rate"),
        ("fit t.csv --set rate", "NAME=VALUE"),
        ("fit t.csv --steps many", "whole number"),
        ("fit t.csv --label species", "x1, x2, y"),
        ("fit t.csv --classes 1", "Two classes"),
        ("fit t.csv --classes 1,7", "-1, 1"),
        ("fit", "FILE"),
        ("export t.csv -o t.csv", "is the input"),
        ("export t.csv -o out.jpg", ".png"),
        ("export t.csv -o no/out.csv", "Cannot write"),
        ("export t.csv -o out.png --view gram", "curves"),
        ("lesson knitting", "hyperplane"),
        ("exercise svm -o a.html", "least-squares"),
        ("fitt", "The commands are fit"),
    ],
)
def test_bad_input_exits_2_with_one_plain_line(run, qapp, line, cause):
    code, out, error = run(line)
    assert (code, out, error.count("\n")) == (2, "", 1) and cause in error


def test_lessons_are_listed_one_a_line(run):
    assert len(run("lesson --list")[1].splitlines()) == 15


def test_export_needs_no_display(run):
    done = without_display("export", "t.csv", "-o", "a.svg")
    assert (done.returncode, done.stderr) == (0, "") and "y = x1 + x2 − 3" in Path(
        "a.svg"
    ).read_text("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_the_window_says_when_there_is_no_display():
    done = without_display()
    assert done.returncode == 2 and "DISPLAY" in done.stderr


def test_a_test_file_follows_the_training_files_columns_and_decimal_mark(run):
    rows = "1.200;9;a\n1.100;8;a\n8;2;b\n"
    Path("train.csv").write_text(f"x;y;class\n{rows}2,5;1,5;b\n")
    Path("test.csv").write_text(rows)
    report = json.loads(
        run("fit train.csv --classifier class-means --features y,x --test test.csv --json")[1]
    )
    assert report["test_errors"] == 0
