import errno
import json
import os
import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from examples import blobs, mangled
from separatrix import SeparatrixError
from separatrix.dataset import Dataset
from separatrix.files.scenes import Document, open_scene, save_scene
from separatrix.run import Run
from separatrix.scene import Method, Scene
from separatrix.view import View

VERSION_1 = Path(__file__).parents[2] / "fixtures" / "version-1.separatrix"


@pytest.fixture
def document():
    X, y = blobs(classes=3)
    dataset = Dataset.from_arrays(X * (1e-7, 1e9), np.array(["<b>", "=1+1", "茶"])[y]).with_split(
        0.2, 1
    )
    method = Method("perceptron", {"start": (0.1, 2, 3), "order": "random", "seed": 7})
    scene = Scene(dataset.with_classes([2, 0, 1]), method, (Method("svm", {"C": "inf"}),), {3: 5})
    return Document(scene, 4, View(layers={"levels": True}, box=(0, 1, 2, 3), angle=30.0))


def test_a_scene_comes_back_exactly(tmp_path, document):
    save_scene(tmp_path / "a.separatrix", document)
    opened = open_scene(tmp_path / "a.separatrix")
    assert opened.scene.matches(document.scene) and opened[1:] == document[1:]


def test_a_version_1_file_opens_whole():
    scene, step, view = open_scene(VERSION_1)
    run = Run(scene)
    run.seek(step)
    assert scene.dataset.points.tolist() == [[3, 3], [4, 3], [1, 1], [0.1, 2.5]]
    assert scene.dataset.class_names == ("no", "yes") and scene.dataset.held_out.tolist() == [
        0,
        0,
        0,
        1,
    ]
    assert (run.steps, run.weights.tolist(), run.bias.tolist()) == (2, [[1.5, 1]], [0])
    assert scene.pinned[0].settings["C"] == np.inf
    assert view.box == (-1, 5, -1, 4) and view.layers == {"levels": True}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "needs a newer Separatrix"),
        ({"format": "other"}, "not a scene"),
        ({"labels": [0, 1]}, "4 values for 2 labels"),
        ({"labels": [0, 1, 0, 9]}, "class that is not listed"),
        ({"held_out": [4]}, "held-out point"),
        ({"method": {"classifier": "__import__('os')"}}, "no classifier"),
        ({"step": -1}, r"\$.step"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_by_its_cause(tmp_path, change, cause):
    (tmp_path / "a").write_text(json.dumps(json.loads(VERSION_1.read_bytes()) | change))
    with pytest.raises(SeparatrixError, match=cause):
        open_scene(tmp_path / "a")


def test_fuzzed_scenes_run_or_are_refused_by_name(tmp_path):
    chance, content, opened = random.Random(0), VERSION_1.read_bytes(), 0
    oddities = [None, -1, 0, 1e300, 10**30, "", "x", [], {}, [[]], True, [1, 1, 1, 1]]

    def with_an_odd_value():
        record = holder = json.loads(content)
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or chance.random() < 0.2:
                holder[key] = chance.choice(oddities)
                return json.dumps(record).encode()
            holder = holder[key]

    for round in range(1500):
        (tmp_path / "a").write_bytes(with_an_odd_value() if round % 2 else mangled(content, chance))
        with suppress(SeparatrixError):
            Run(open_scene(tmp_path / "a").scene).seek(5)
            opened += 1
    assert 50 < opened < 1000


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch, document):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (path := tmp_path / "a.separatrix").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SeparatrixError, match="No space left"):
        save_scene(path, document)
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"old"


def test_a_kill_in_mid_save_leaves_the_old_file_whole(tmp_path, document):
    save_scene(path := tmp_path / "a.separatrix", document)
    program = """
import pathlib, sys
from separatrix.files.disk import replacing
with replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(b"half"); file.flush(); print(flush=True); sys.stdin.read()
"""
    with subprocess.Popen(
        [sys.executable, "-c", program, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as saver:
        saver.stdout.readline()
        saver.kill()
    assert open_scene(path).scene.matches(document.scene)


@pytest.mark.parametrize("size", [0, 20_000])
def test_an_empty_or_a_long_column_comes_back_exactly(tmp_path, size):
    points = np.random.default_rng(0).normal(size=(size, 2))
    scene = Scene(Dataset.from_codes(points, np.arange(size) % 2, ("A", "B")))
    save_scene(tmp_path / "a.separatrix", Document(scene))
    assert open_scene(tmp_path / "a.separatrix").scene.matches(scene)
