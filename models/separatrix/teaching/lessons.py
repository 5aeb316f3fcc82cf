"""Lessons: TOML files of pages, each a scene with a short text and something to try."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct

from separatrix.dataset import Dataset
from separatrix.errors import FileError, SeparatrixError
from separatrix.files.bundled import BUNDLED, bundled_dataset
from separatrix.files.disk import read_bytes
from separatrix.files.scenes import Count, Document, MethodRecord
from separatrix.files.tables.selection import Selection
from separatrix.learners import LEARNERS
from separatrix.notation import listing
from separatrix.samples import DEFAULT_NOISE, DEFAULT_SIZE, make_sample
from separatrix.scene import MOST_PINNED, Method, Scene
from separatrix.teaching.facts import parse_condition
from separatrix.typesetting import check_formula
from separatrix.view import View
from separatrix_resources import FOLDER

USUAL_SUCCESS = "That is it."
MOST_LESSON_BYTES = 4 * 2**20


class Data(Struct, forbid_unknown_fields=True):
    """A sample or a published data set by name, or points with their labels."""

    sample: str | None = None
    size: Count = DEFAULT_SIZE
    noise: Annotated[float, Meta(ge=0, le=100)] = DEFAULT_NOISE
    seed: Count = 0
    features: list[str] | None = None
    classes: list[str] | None = None
    points: list[list[float]] = []
    labels: list[str | int] = []
    hold_out: float = 0

    def dataset(self) -> Dataset:
        if self.sample in BUNDLED:
            dataset = bundled_dataset(self.sample, Selection(None, self.features, self.classes))
        elif self.sample is not None:
            dataset = make_sample(self.sample, self.size, self.noise, self.seed)
        elif not self.points:
            raise FileError("data needs a sample, or points and labels.")
        elif self.features and len(self.features) != len(self.points[0]):
            raise FileError("data needs as many feature names as each point has numbers.")
        else:
            dataset = Dataset.from_arrays(self.points, self.labels, self.features)
        return dataset.with_split(self.hold_out, self.seed)


class Answer(Struct, forbid_unknown_fields=True):
    """What "Show me" changes on the page."""

    classifier: str | None = None
    settings: dict[str, Any] = {}
    add: list[tuple[float, float, str]] = []  # x₁, x₂, class
    move: list[tuple[Count, float, float]] = []  # the point's number, then its new place
    remove: list[Count] = []  # points' numbers
    step: Count | None = None
    view: dict[str, Any] = {}


class Task(Struct, forbid_unknown_fields=True):
    text: str
    done_when: Annotated[list[str], Meta(min_length=1)]
    success: str = USUAL_SUCCESS
    answer: Answer | None = None
    claims: list[str] = []  # true once the answer is given


class Page(Struct, forbid_unknown_fields=True):
    title: str
    text: str
    data: Data
    formula: str = ""
    classifier: str = "perceptron"
    settings: dict[str, Any] = {}
    pinned: Annotated[list[MethodRecord], Meta(max_length=MOST_PINNED)] = []
    step: Count | None = None
    view: View = View()
    views: list[str] = []
    controls: list[str] = []
    tool: str = "point"
    claims: list[str] = []
    task: Task | None = None

    def document(self) -> Document:
        pinned = tuple(record.method() for record in self.pinned)
        return Document(
            Scene(self.data.dataset(), Method(self.classifier, self.settings), pinned),
            self.step,
            self.view,
        )

    def answered(self) -> Document:
        document = self.document()
        if self.task is None or self.task.answer is None:
            return document
        scene, answer = document.scene, self.task.answer
        dataset, method = scene.dataset, scene.method
        for x, y, name in answer.add:
            if name not in dataset.class_names or dataset.dimension != 2:
                raise FileError(f"The answer cannot add a point of class {name!r}.")
            dataset = dataset.with_points((x, y), dataset.class_names.index(name))
        for point, x, y in answer.move:
            if not 1 <= point <= len(dataset) or dataset.dimension != 2:
                raise FileError(f"The answer cannot move point {point}.")
            dataset = dataset.with_point_moved(point - 1, (x, y))
        dataset = dataset.keeping(~np.isin(np.arange(len(dataset)) + 1, answer.remove))
        if answer.classifier:
            method = method.with_classifier(answer.classifier)
        scene = replace(scene, dataset=dataset, method=method.with_settings(**answer.settings))
        view = msgspec.convert(msgspec.structs.asdict(self.view) | answer.view, View)
        return Document(scene, answer.step, view)

    def check(self) -> None:
        self.answered()
        for condition in (
            *self.claims,
            *(self.task.done_when + self.task.claims if self.task else ()),
        ):
            parse_condition(condition)


class Lesson(Struct, forbid_unknown_fields=True):
    title: str
    pages: Annotated[list[Page], Meta(min_length=1, max_length=200)]

    def check_names(
        self, layers: Collection[str], views: Collection[str], tools: Collection[str]
    ) -> None:
        """Refuse names that only the window can know to be wrong."""
        controls = {p.name for learner in LEARNERS.values() for p in learner.all_parameters()}
        for number, page in enumerate(self.pages, start=1):
            for kind, used, known in (
                ("layer", page.view.layers, layers),
                ("view", page.views, views),
                ("tool", [page.tool], tools),
                ("control", page.controls, sorted({*controls, "classifier", "plane"})),
            ):
                for name in set(used) - set(known):
                    choices = listing(known, 99)
                    raise FileError(f"Page {number}: there is no {kind} {name!r}. Use {choices}.")


def read_lesson(path: Path) -> Lesson:
    """A lecturer's own lesson, with every page checked before the class sees the first."""
    lesson = _decode(path)
    for number, page in enumerate(lesson.pages, start=1):
        try:
            page.check()
            check_formula(page.formula)
        except (SeparatrixError, msgspec.ValidationError) as error:
            raise FileError(f"{path.name}, page {number}: {error}") from error
    return lesson


@cache
def bundled_lessons() -> dict[str, Lesson]:
    paths = sorted((FOLDER / "lessons").glob("*.toml"))
    return {path.stem.partition("-")[2]: _decode(path) for path in paths}


def find_lesson(name: str) -> Lesson:
    """By its name, its number, or the path of its file."""
    lessons = bundled_lessons()
    by_number = {str(number): lesson for number, lesson in enumerate(lessons.values(), start=1)}
    if found := lessons.get(name) or by_number.get(name):
        return found
    if Path(name).is_file():
        return read_lesson(Path(name))
    raise FileError(f"There is no lesson {name!r}. Give a file, or one of {listing(lessons, 99)}.")


def _decode(path: Path) -> Lesson:
    try:
        return msgspec.toml.decode(
            read_bytes(path, MOST_LESSON_BYTES).decode("utf-8-sig"), type=Lesson
        )
    except UnicodeDecodeError as error:
        raise FileError(f"{path.name} must be saved as UTF-8, as all TOML is.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise FileError(f"{path.name} is not a valid lesson: {error}") from error
