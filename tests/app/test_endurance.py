"""Random actions on the real window. After each, the picture, the counts and the model agree.

SEPARATRIX_ACTIONS and SEPARATRIX_SEED choose a longer or another run.
"""

import math
import os
import random
from contextlib import suppress

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QMessageBox

from examples import blobs
from hands import LEFT, RIGHT
from separatrix import SeparatrixError
from separatrix.dataset import Dataset
from separatrix.files.bundled import bundled_dataset
from separatrix.files.scenes import save_scene
from separatrix.learners import LEARNERS
from separatrix.parameters import Choice, Switch
from separatrix.run import Run
from separatrix.samples import SAMPLES
from separatrix.teaching.lessons import bundled_lessons
from separatrix_app.canvas.layers import chosen_layers
from separatrix_app.export.pictures import Drawing, subjects
from separatrix_app.jobs import Job
from separatrix_app.panels.transport import error_count
from separatrix_app.views.base import Chart

COMMANDS = [
    *["undo", "point", "step"] * 3, *["finish", "run", "leave_lesson"] * 2, "redo", "clear", "snap",
    "add_class", "next_class", "remove_class", "swap_classes", "brush", "erase", "probe", "reset",
    "step_back", "faster", "fit", "zoom_in", "zoom_out", "equal_axes", "reset_layout",
    "previous_page", "next_page",
]  # fmt: skip
TYPED = [
    "1",
    "0.1",
    "2",
    "3",
    "50",
    "inf",
    "auto",
    "1e-9",
    "1e12",
    "-1",
    "x",
    "random",
    "1, -1, 0",
    "0 0 0",
]


class Monkey:
    def __init__(self, user, chance, folder):
        self.user, self.chance, self.folder = user, chance, folder
        self.window, self.session = user.window, user.session
        weights = {
            self.gesture: 12,
            self.command: 14,
            self.classifier: 3,
            self.setting: 5,
            self.layer: 2,
            self.view: 4,
            self.data: 1.2,
            self.pin: 0.3,
            self.plane: 1,
            self.lesson: 0.4,
            self.reopen: 0.5,
            self.restyle: 0.1,
            self.export: 0.1,
        }
        self.actions, self.weights = list(weights), list(weights.values())

    def act(self):
        for action in self.chance.choices(
            self.actions, self.weights, k=self.chance.choice([1, 1, 3])
        ):
            action()  # some come while the last is still being worked on
        timeline = self.session.timeline
        timeline.wait_for_run()
        if timeline.busy and timeline.run:  # a long run is cut short, as an impatient user would
            timeline.go(timeline.run.steps)
        self.user.settle()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def pixels(self, widget):
        count = self.chance.choice([1, 1, 1, 2, 3])
        return [
            QPoint(self.chance.randrange(widget.width()), self.chance.randrange(widget.height()))
            for _ in range(count)
        ]

    def gesture(self):
        pixels, points = self.pixels(self.user.canvas), self.session.coordinates
        shown = points[self.user.canvas.mapping().shows(points)]
        if len(shown) and self.chance.random() < 0.4:
            pixels[0] = self.user.pixel(self.chance.choice(list(shown)))
        self.user.drag_pixels(
            self.user.canvas.viewport(), pixels, self.chance.choice([LEFT, LEFT, RIGHT])
        )

    def command(self):
        self.window.commands[self.chance.choice(COMMANDS)].trigger()

    def classifier(self):
        self.session.choose_classifier(self.chance.choice(list(LEARNERS)))
        self.session.edit_settings("Limit", steps=self.chance.choice([3, 40]))

    def setting(self):
        parameter = self.chance.choice(self.session.scene.method.learner.all_parameters())
        options = list(parameter.options) if isinstance(parameter, Choice) else TYPED
        value = self.chance.choice([True, False] if isinstance(parameter, Switch) else options)
        with suppress(SeparatrixError):
            if parameter.name != "steps":
                self.session.edit_settings("Set", **{parameter.name: value})

    def layer(self):
        self.chance.choice(list(self.window.side_panel.ticks.values())).click()

    def view(self):
        slot = self.chance.choice(list(self.window.docks.slots.values()))
        self.window.docks.set_open(slot.kind.name, self.chance.random() < 0.85)
        self.user.settle()
        if slot.on_screen and isinstance(slot.view, Chart):
            self.user.drag_pixels(slot.view, self.pixels(slot.view))

    def data(self):
        kind = self.chance.random()
        if kind < 0.5:
            self.window.data_menu.load_sample(self.chance.choice([*SAMPLES, "textbook"]))
        elif kind < 0.6:
            self.session.replace_data(
                "Load", bundled_dataset(self.chance.choice(["iris", "penguins"]))
            )
        elif kind < 0.85:
            X, y = blobs(
                12,
                self.chance.choice([1, 2, 3, 5]),
                self.chance.choice([2, 3]),
                seed=self.chance.randrange(99),
            )
            units = np.array([self.chance.choice([1, 1, 1e-6, 1e7, 0]) for _ in X.T])
            self.session.replace_data(
                "Load", Dataset.from_arrays(X * units + self.chance.choice([0, 0, 1e9]), y)
            )
        else:
            self.session.edit_dataset(
                "Hold out", self.session.dataset.with_split(self.chance.choice([0, 0.5]), 0)
            )

    def pin(self):
        if len(self.session.scene.pinned) < 2 and self.session.scene.method.settings["steps"] < 99:
            self.window.side_panel.pin(None)
        else:
            self.session.edit(
                "Unpin", type(self.session.scene)(self.session.dataset, self.session.scene.method)
            )

    def plane(self):
        chooser = self.window.side_panel.plane
        box = self.chance.choice([chooser.kind, *chooser.columns])
        if box.isVisible():
            self.user.choose(box, box.itemText(self.chance.randrange(box.count())))

    def lesson(self):
        lesson = self.chance.choice(list(bundled_lessons().values()))
        self.window.classroom.begin(lesson, self.chance.randrange(len(lesson.pages)))
        if self.chance.random() < 0.5:
            self.window.classroom.answer()

    def reopen(self):
        self.user.qtbot.waitUntil(lambda: not Job.under(self.window.data_menu))  # a late sample
        path, saved = self.folder / "monkey.separatrix", self.window.classroom.own_document.scene
        self.window.documents.save_to(path)
        before = self.session.history
        self.window.documents.open(path)
        self.user.qtbot.waitUntil(lambda: self.session.history is not before)
        assert self.session.scene.matches(saved)

    def restyle(self):
        self.window.commands[self.chance.choice(["dark", "present"])].trigger()

    def export(self):
        assert Drawing(self.session, self.chance.choice(list(subjects(self.session)))).svg()

    def check(self):
        session, frame, dataset = self.session, self.session.frame, self.session.dataset
        assert not any(box.isVisible() for box in self.window.findChildren(QMessageBox))
        for chip, count in zip(self.window.classes.chips, dataset.class_counts, strict=False):
            assert chip.text().endswith(f" {count:,}")
        if frame is None:
            assert session.timeline.refusal and not self.window.transport.errors.text()
            return
        fresh = Run(session.scene)
        fresh.seek(frame.step)
        assert fresh.steps == frame.step and np.array_equal(fresh.frame.decisions, frame.decisions)
        assert self.window.transport.errors.text() == error_count(fresh.frame)
        self.check_picture(fresh.frame)

    def check_picture(self, frame):
        """Well inside a region, the commonest colour is that of the class predicted there."""
        session, canvas = self.session, self.user.canvas
        layers, viewport = chosen_layers(frame, session.view), canvas.mapping()
        overlaid = layers & {"probability", "separability", "densities"} or session.view.probe
        if frame.setup.plain_problem.has_lost_digits:  # a pixel is finer than the numbers are
            return
        if frame.classifier is None or canvas.motion.gliding or "regions" not in layers or overlaid:
            return
        centre, offsets = viewport.rect.center(), np.arange(-30, 31, 3)
        pixels = np.array([(centre.x() + x, centre.y() + y) for x in offsets for y in offsets])
        predicted = set(
            frame.classifier.predict(session.plane.lift(viewport.to_data(pixels))).tolist()
        )
        if len(predicted) > 1 or (label := predicted.pop()) < 0:
            return
        picture = self.user.picture()
        seen = np.array([picture.pixelColor(int(x), int(y)).getRgb()[:3] for x, y in pixels])
        ink = session.look.class_colour(session.dataset.classes[label].mark)
        paper = session.look.theme.paper
        expected = 0.11 * np.array(QColor(ink).getRgb()[:3]) + 0.89 * np.array(
            QColor(paper).getRgb()[:3]
        )
        crowded = viewport.shows(session.coordinates).sum() > 60
        assert crowded or (np.abs(seen - expected).max(axis=1) <= 2).mean() > 0.05


@pytest.mark.parametrize("seconds", [math.inf, 0], ids=["frames on time", "every frame late"])
def test_random_use(open_window, patience, tmp_path, seconds):
    patience(seconds)
    seed = int(os.environ.get("SEPARATRIX_SEED", 0))
    monkey = Monkey(open_window("separable", steps=40), random.Random(seed), tmp_path)
    for index in range(int(os.environ.get("SEPARATRIX_ACTIONS", 200))):
        try:
            monkey.act()
            monkey.check()
        except Exception as error:
            save_scene(tmp_path / "failed.separatrix", monkey.session.document)
            monkey.window.grab().save(str(tmp_path / "failed.png"))
            error.add_note(f"At action {index}. The scene and a picture are in {tmp_path}.")
            raise
