"""What has no peer: gestures, views, lessons and exports in the window."""

import os
import time
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication

from benchmarks.driver import Driver
from benchmarks.timing import gaussians, heading, median_ms, row
from separatrix.run import END
from separatrix.samples import make_sample
from separatrix.scene import Method
from separatrix.teaching.lessons import bundled_lessons
from separatrix_app.export.dialog import KINDS, Export
from separatrix_app.jobs import Job
from separatrix_app.views import VIEWS

SIZES = (200, 100_000, 1_000_000)


def report(options):
    columns = [f"{size:,} points" for size in SIZES]
    heading("Gestures, with least squares following them (ms a frame)", "Gesture", *columns)
    for name, *times in zip(
        ("Pan", "Zoom", "Drag a point", "Brush", "Undo"), *map(_gestures, SIZES), strict=True
    ):
        row(name, *times)
    heading("A step with one view open (ms)", "View", *columns)
    for name, *times in zip(("none", *VIEWS), *map(_views, SIZES), strict=True):
        row(name, *times)
    heading("Exports of a logistic fit: ms in all (longest freeze)", "Export", *columns)
    for kind, *times in zip(KINDS, *map(_exports, SIZES), strict=True):
        row(kind.title, *times)
    heading("Other work", "Work", "ms")
    _other_work()
    actions = ("Choose it", "Step back", "Place a point", "Undo")
    heading("Heavy work: ms in all (longest freeze)", "Classifier and data", *actions)
    _heavy_work()


def _drag_first_point(driver):
    place = driver.session.coordinates[np.argmax(driver.session.coordinates[:, 0])]
    milliseconds = median_ms(driver.drag(driver.canvas.mapping().to_pixels(place)), 9)
    driver.release()
    return milliseconds


def _gestures(size):
    with Driver(*gaussians(size), "least-squares") as driver:
        pan = median_ms(driver.drag((70, 30)), 9)
        driver.release()
        driver.command("fit")
        zoom = median_ms(lambda index: driver.command(("zoom_in", "zoom_out")[index % 2]), 10)
        move = _drag_first_point(driver)
        driver.command("brush")
        brush = median_ms(driver.drag((200, 200)), 9)
        driver.release()
        undo = median_ms(lambda index: driver.command(("undo", "redo")[index % 2]), 10)
    return pan, zoom, move, brush, undo


def _views(size):
    times = []
    with Driver(*gaussians(size), "perceptron", trained=False) as driver:
        for name in (None, *VIEWS):
            driver.session.choose_classifier("dual-perceptron" if name == "gram" else "perceptron")
            if name == "compare":
                driver.window.side_panel.pin("least-squares")
            driver.window.docks.restrict([name] if name else [])
            driver.idle(1)
            times.append(median_ms(lambda _: driver.command("step"), 11))
            if name == "compare":
                driver.command("undo")
    return times


def longest_freeze(is_busy, start=lambda: None):
    """Run the event loop while there is work; return the total and the longest turn, in ms."""
    marks = [time.perf_counter()]
    start()
    marks.append(time.perf_counter())
    while len(marks) == 2 or is_busy():
        QApplication.processEvents()
        time.sleep(0.001)
        marks.append(time.perf_counter())
    return f"{1000 * (marks[-1] - marks[0]):,.0f} ({1000 * np.diff(marks).max():,.0f})"


def _exports(size):
    with Driver(*gaussians(size), "logistic") as driver:
        times, window = [], driver.window
        for kind in KINDS:
            path = Path(os.environ["SEPARATRIX_HOME"], f"{size}-{kind.name}{kind.suffix}")
            Export(window, driver.session, [], kind.name or "canvas", path)
            times.append(longest_freeze(lambda path=path: not path.exists() or Job.under(window)))
    return times


def _other_work():
    with Driver(*gaussians(200), "perceptron", steps=1_000_000, trained=False) as driver:
        timeline = driver.session.timeline
        timeline.go(END)
        row(
            "Finish a million-step run: in all (longest freeze)",
            longest_freeze(lambda: timeline.busy),
        )
        steps = np.random.default_rng(0).integers(0, 10**6, 30).tolist()
        row(
            "Scrub it to a random step",
            median_ms(lambda index: (timeline.go(steps[index]), driver.settle()), 30),
        )
        pages = [
            (lesson, index)
            for lesson in bundled_lessons().values()
            for index in range(len(lesson.pages))
        ]
        times = [
            median_ms(
                lambda _, page=page: (driver.window.classroom.begin(*page), driver.settle()), 1
            )
            for page in pages
        ]
        row(
            f"Open a lesson page: median (slowest) of {len(pages)}",
            f"{np.median(times):.0f} ({max(times):.0f})",
        )
    for work, sample, size, classifier, settings in (
        ("Gaussian kernel", "moons", 200, "dual-perceptron", {"kernel": "gaussian"}),
        (
            "Twelve classes, one-vs-one, least squares",
            "twelve",
            240,
            "least-squares",
            {"multiclass": "one-vs-one"},
        ),
        ("Twelve classes, one-vs-one, SVM", "twelve", 240, "svm", {}),
        ("Five classes, softmax shading", "five", 200, "logistic", {"C": 1}),
    ):
        dataset = make_sample(sample, size)
        with Driver(dataset.points, dataset.labels, classifier, **settings) as driver:
            row(f"Drag a point: {work}, {size} points", _drag_first_point(driver))


def _heavy_work():
    for classifier, size, features, classes, settings in (
        ("logistic", 10**6, 2, 2, {}),
        ("svm", 10**6, 2, 2, {}),
        ("qda", 10**6, 30, 3, {}),
        ("lda", 49_000, 1000, 2, {}),
        ("fisher", 10**6, 2, 2, {"basis": "gaussian", "bumps": 40}),
        ("logistic", 3000, 2, 32, {"multiclass": "one-vs-one"}),
    ):
        method = Method(classifier, settings)
        with Driver(*gaussians(size, features, classes), "class-means") as driver:
            session = driver.session
            actions = (
                partial(session.edit, "Choose", session.scene.with_method(method), END),
                driver.window.commands["step_back"].trigger,
                partial(driver.press, 0),
                session.undo,
            )
            times = [longest_freeze(lambda s=session: s.timeline.busy, each) for each in actions]
        row(f"{method.title}: {size:,} × {features:,}, {classes} classes", *times)
