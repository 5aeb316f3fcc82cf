import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from examples import blobs
from separatrix import edits, history, train
from separatrix.edits import EditHistory
from separatrix.run import Run
from separatrix.samples import make_sample
from separatrix.scene import Method, Scene


def test_a_long_run_keeps_few_states_yet_seeks_exactly(monkeypatch):
    X, y = blobs(apart=0.3)
    monkeypatch.setattr(history, "MOST_CHECKPOINTS", 20)
    run = train(X, y, order="random", steps=3000)
    assert len(run.frame.history._checkpoints) <= 20
    for step in (2999, 1, 1234):
        assert np.array_equal(run[step].weights, train(X, y, order="random", steps=step).weights)


def test_undo_and_redo_retrace_random_edits():
    random, scenes, past = np.random.default_rng(0), [Scene(make_sample("three"))], EditHistory()
    for _ in range(60):
        data = scenes[-1].dataset
        edited = [
            data.with_points(random.normal(size=(3, 2)), 1),
            data.with_point_moved(random.integers(len(data)), (1, 2)),
            data.keeping(random.random(len(data)) < 0.97),
            data.with_classes(random.permutation(3).tolist()),
            data.with_split(0.3, 1),
        ][random.integers(5)]
        scenes.append(scenes[-1].with_dataset(edited))
        past.record("Edit", *scenes[-2:])
    current = scenes[-1]
    for travel, expected in ((past.undo, scenes[-2::-1]), (past.redo, scenes[1:])):
        for scene in expected:
            current = travel(current)
            assert current.matches(scene)


def test_small_edits_of_large_data_are_all_kept_and_large_ones_are_bounded(monkeypatch):
    monkeypatch.setattr(edits, "MOST_BYTES", 500_000)
    scene, past = Scene(make_sample("rings", 10_000)), EditHistory()

    def depth_after(edit):
        nonlocal scene
        for index in range(20):
            before, scene = scene, scene.with_dataset(edit(index))
            past.record("Edit", before, scene)
        depth = 0
        while past.undo_title:
            scene, depth = past.undo(scene), depth + 1
        return depth

    assert depth_after(lambda index: scene.dataset.with_point_moved(5000, (index, 0))) == 20
    assert depth_after(lambda index: make_sample("rings", 10_000, seed=index + 1)) == 3


def test_a_split_is_seeded_and_takes_its_share_of_each_class():
    data = make_sample("three", 90)
    split = data.with_split(0.3, seed=4)
    assert np.bincount(split.labels[split.held_out]).tolist() == [9, 9, 9]
    assert split.matches(data.with_split(0.3, 4)) and not split.matches(data.with_split(0.3, 5))


def test_threads_that_read_one_run_at_once_all_get_the_true_steps(monkeypatch):
    monkeypatch.setattr(history, "MOST_CHECKPOINTS", 8)
    scene = Scene(make_sample("overlapping", 9), Method("perceptron", {"order": "random"}))
    alone, shared = Run(scene), Run(scene)
    expected = [alone.look_at(step).coefficients.tolist() for step in range(400)]

    def read(seed):
        steps = np.random.default_rng(seed).permutation(400)[:60].tolist()
        found = [shared.look_at(step, reader=str(seed)).coefficients.tolist() for step in steps]
        return found == [expected[step] for step in steps]

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(4) as pool:
        agreed = list(pool.map(read, range(4)))
    sys.setswitchinterval(usual)
    assert all(agreed)
